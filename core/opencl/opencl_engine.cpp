#include "core/basics/stored.h"
#include "core/opencl/opencl.h"
#include "core/opencl/tuning.h"
#include "core/training/training.h"

namespace breakeven::opencl {
namespace {

class OpenClEngine final : public Engine {
 public:
  Startup prepare(const Work& work, Control& control) override {
    const double start = steady_seconds();
    register_backend();
    std::vector<Tuning> tunings;
    tunings.reserve(work.plan.devices.size());
    for (const DeviceId& id : work.plan.devices) tunings.push_back(tune_products(id.index, control));
    const double tuned = steady_seconds();
    control.report({Note("Starting {contender}", to_string(work.plan.devices.front()))});
    Startup startup = inner_->prepare(work, control);
    startup.seconds += tuned - start;
    startup.facts["CLBlast parameters"] = tunings.front().choice;
    if (std::ranges::any_of(tunings, &Tuning::skipped)) {
      startup.warnings.push_back(coded("opencl:tuning-skipped"));
    } else if (std::ranges::any_of(tunings, &Tuning::searched)) {
      startup.warnings.push_back(coded("opencl:tuned-now"));
    }
    return startup;
  }

  Timings steps(const StepOrder& order, Control& control) override { return inner_->steps(order, control); }
  void rewind(std::int64_t step, Control& control) override { inner_->rewind(step, control); }
  void threads(std::int64_t count, Control& control) override { inner_->threads(count, control); }
  std::vector<double> matmul(std::int64_t size, std::int64_t count, Control& control) override {
    return inner_->matmul(size, count, control);
  }
  std::vector<double> tensor_cost(bool copied, std::int64_t count, Control& control) override {
    return inner_->tensor_cost(copied, count, control);
  }
  Startup status(Control& control) override { return inner_->status(control); }
  Evaluation evaluate(const EvaluationOrder& order, Control& control) override {
    return inner_->evaluate(order, control);
  }
  [[nodiscard]] Greeting greeting() const override { return inner_->greeting(); }
  std::unique_ptr<Engine> beside() override { return inner_->beside(); }
  void release() override { inner_->release(); }

 private:
  std::unique_ptr<Engine> inner_ = make_torch_engine();
};

}  // namespace

std::unique_ptr<Engine> make_engine() { return std::make_unique<OpenClEngine>(); }

}  // namespace breakeven::opencl
