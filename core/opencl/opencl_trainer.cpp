#include "core/opencl/opencl.h"
#include "core/opencl/tuning.h"
#include "core/training/training.h"

namespace breakeven::opencl {
namespace {

class OpenClTrainer final : public Trainer {
 public:
  Startup prepare(const Job& job, Control& control) override {
    const double start = steady_seconds();
    register_backend();
    std::vector<Tuning> tunings;
    tunings.reserve(job.contender.devices.size());
    for (const DeviceId id : job.contender.devices) tunings.push_back(tune_products(id.index, control));
    const double tuned = steady_seconds();
    control.report({"Starting " + to_string(job.contender.devices.front())});
    Startup startup = inner_->prepare(job, control);
    startup.seconds += tuned - start;
    startup.facts["CLBlast parameters"] = tunings.front().choice;
    if (std::ranges::any_of(tunings, &Tuning::skipped)) {
      startup.warnings.emplace_back(
          "Tuning was skipped, which may understate this device several times over.");
    } else if (std::ranges::any_of(tunings, &Tuning::searched)) {
      startup.warnings.emplace_back(
          "Start-up includes the tuning of matrix products, which later runs do not repeat.");
    }
    return startup;
  }

  Startup warm_up(Control& control) override { return inner_->warm_up(control); }
  Steps run(std::int64_t steps, Control& control) override { return inner_->run(steps, control); }
  Evaluation evaluate(Control& control) override { return inner_->evaluate(control); }
  Profile profile(Control& control) override { return inner_->profile(control); }
  void release() override { inner_->release(); }

 private:
  std::unique_ptr<Trainer> inner_ = make_torch_trainer();
};

}  // namespace

std::unique_ptr<Trainer> make_trainer() { return std::make_unique<OpenClTrainer>(); }

}  // namespace breakeven::opencl
