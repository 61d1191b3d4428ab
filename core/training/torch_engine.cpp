#include <set>

#include "core/basics/stored.h"
#include "core/platform/system.h"
#include "core/training/accelerator.h"
#include "core/training/cpu_libraries.h"
#include "core/training/evaluation.h"
#include "core/training/process_settings.h"
#include "core/training/training.h"

namespace breakeven {
namespace {

// A GPU's context, libraries and kernels are loaded once for each process. The CPU has next to none.
bool first_use(const Plan& plan) {
  static std::set<std::string> used;
  bool first = plan.type() == DeviceType::cpu;
  for (const DeviceId& device : plan.devices) first |= used.insert(to_string(device)).second;
  return first;
}

class TorchEngine final : public Engine {
 public:
  TorchEngine() { os::settle_allocator(); }
  ~TorchEngine() override { release(); }

  Startup prepare(const Work& work, Control& /*control*/) override {
    release();
    plan_ = work.plan;
    devices_ = torch_devices(plan_);
    threads_ = static_cast<int>(plan_.threads.value_or(default_threads()));
    memory_ = std::make_shared<CpuMemory>(plan_.keep_freed);
    Startup startup{.threads = threads_, .warm_device = !first_use(plan_), .parameters = 0};
    in_turn([&] {
      const double start = steady_seconds();
      rivals_bytes_ = device_bytes(false).value_or(0);
      // A replay allocates nothing, so a recorded step's peak is that of its recording.
      const bool recorded = plan_.step == Step::graph;
      if (recorded) std::ranges::for_each(devices_, reset_peak_memory);
      loop_ = std::make_unique<Loop>(work);
      loop_->timer().wait();
      startup.seconds = steady_seconds() - start;
      if (!recorded) std::ranges::for_each(devices_, reset_peak_memory);
      for (const at::Tensor& parameter : loop_->replicas().front()) *startup.parameters += parameter.numel();
      if (devices_.front().is_cpu()) startup.facts = cpu_library_facts(*loop_, threads_);
      startup.fell_back = loop_->fell_back();
      if (startup.fell_back) startup.warnings.push_back(coded("plan:as-tuned", coded("plan:no-graphs")));
    });
    return startup;
  }

  Timings steps(const StepOrder& order, Control& control) override {
    Timings timings;
    in_turn([&] {
      for (std::int64_t i = 0; i < order.count; ++i) {
        if (order.aside) {
          burst_aside(order, control, timings);
        } else if (order.split) {
          split_burst(order, control, timings);
        } else {
          burst(order, control, timings);
        }
        if (!order.learn) control.throw_if_stopping();
      }
    });
    if (order.learn) wait_out_spinning();
    return timings;
  }

  void rewind(std::int64_t step, Control& /*control*/) override {
    in_turn([&] {
      prepared().rewind(step);
      prepared().timer().wait();
    });
  }

  void threads(std::int64_t count, Control& /*control*/) override { threads_ = static_cast<int>(count); }

  std::vector<double> matmul(std::int64_t size, std::int64_t count, Control& control) override {
    const auto type = plan_.precision == Precision::bf16   ? at::kBFloat16
                      : plan_.precision == Precision::fp16 ? at::kHalf
                                                           : at::kFloat;
    std::vector<double> seconds;
    in_turn([&] {
      Tensors inputs;
      Tensors outputs;
      for (const at::Device device : devices_) {
        inputs.push_back(at::full({size, size}, 0.5, at::TensorOptions(device).dtype(type)));
        outputs.push_back(at::empty_like(inputs.back()));
      }
      const bool planned = plan_.step == Step::planned && devices_.front().is_cpu();
      seconds = time_each(
          prepared().timer(), count, control, planned ? planned::square_product(inputs[0], outputs[0]) : [&] {
            for (std::size_t i = 0; i < inputs.size(); ++i) at::mm_out(outputs[i], inputs[i], inputs[i]);
          });
    });
    return seconds;
  }

  std::vector<double> tensor_cost(bool copied, std::int64_t count, Control& control) override {
    constexpr std::int64_t million = 1'000'000;
    std::vector<double> seconds;
    in_turn([&] {
      seconds = time_each(prepared().timer(), count, control, [&] {
        at::ones({million}, copied ? at::kCPU : devices_.front()).to(devices_.front());
      });
    });
    return seconds;
  }

  Startup status(Control& /*control*/) override {
    Startup startup{.threads = threads_};
    in_turn([&] {
      if (prepared().devices().front().is_cpu()) {
        startup.facts = cpu_library_facts(*loop_, threads_);
        startup.peak_bytes = memory_->peak_bytes();
      } else if (const auto peak = device_bytes(true)) {
        startup.peak_bytes = std::max<std::int64_t>(*peak - rivals_bytes_, 0);
      }
    });
    return startup;
  }

  Evaluation evaluate(const EvaluationOrder& order, Control& control) override {
    Evaluation evaluation;
    in_turn([&] { evaluation = evaluate_model(prepared(), order, control); });
    return evaluation;
  }

  [[nodiscard]] Greeting greeting() const override { return torch_greeting(); }
  std::unique_ptr<Engine> beside() override { return make_torch_engine(); }

  void release() override {
    try {
      os::with_release_pool([&] {
        loop_.reset();
        if (memory_) memory_->close();
        std::ranges::for_each(std::exchange(devices_, {}), release_cached_memory);
      });
    } catch (const std::exception&) {
      // Ignored: a device that has failed has said so already.
    }
  }

 private:
  Loop& prepared() {
    if (!loop_) fail("The trainer has no job.");
    return *loop_;
  }

  void in_turn(const std::function<void()>& work) {
    try {
      const ProcessSettings settings(plan_, threads_, memory_);
      os::with_release_pool(work);
    } catch (const c10::NotImplementedError& error) {
      const std::string_view text = error.what_without_backtrace();
      fail(coded("engine:nothing-falls-back", text.substr(0, std::min(text.find(". "), text.find('\n')))));
    } catch (const c10::Error& error) {
      fail(foreign(error.what_without_backtrace()));
    }
  }

  [[nodiscard]] std::optional<std::int64_t> device_bytes(bool peak) const {
    std::optional<std::int64_t> total;
    for (const at::Device device : devices_) {
      if (const auto bytes = allocated_memory(device, peak)) total = total.value_or(0) + *bytes;
    }
    return total;
  }

  // The losses stay on the device until the clock has stopped. They are copied because on the CPU a loss
  // holds on to the memory of all its terms.
  void burst(const StepOrder& order, const Control& control, Timings& timings) {
    Loop& loop = prepared();
    const Mistake mistake = order.learn ? plan_.mistake : Mistake::none;
    const at::Tensor losses = at::empty({order.burst}, devices_.front());
    const TimedSteps timed = time_steps(loop.timer(), order.burst, control, mistake, [&](std::int64_t i) {
      os::with_release_pool([&] {
        const at::Tensor loss = loop.step(order.learn);
        if (mistake == Mistake::read_loss) loss.item<float>();
        losses.select(0, i).copy_(loss);
      });
    });
    timings.seconds.push_back(timed.seconds);
    if (!order.learn) return;
    const at::Tensor values = losses.cpu();
    timings.losses.insert(timings.losses.end(), values.const_data_ptr<float>(),
                          values.const_data_ptr<float>() + timed.steps);
  }

  void burst_aside(const StepOrder& order, const Control& control, Timings& timings) {
    std::int64_t begun = 0;
    const auto more = [&] { return ++begun <= order.burst && !control.stopping(); };
    timings.seconds.push_back(prepared().timer().time([&] { loop_->step_aside(more); }));
  }

  void split_burst(const StepOrder& order, const Control& control, Timings& timings) {
    const Timer& timer = prepared().timer();
    timer.wait();
    double last = timer.now();
    for (std::int64_t i = 0; i < order.burst && !control.stopping(); ++i) {
      loop_->step(order.learn, [&](Phase phase) {
        timer.wait();
        const double now = timer.now();
        timings.phases[phase] += now - std::exchange(last, now);
      });
    }
  }

  Plan plan_;
  std::vector<at::Device> devices_;
  int threads_ = 1;
  std::shared_ptr<CpuMemory> memory_;
  std::unique_ptr<Loop> loop_;
  std::int64_t rivals_bytes_ = 0;  // what others in this process held on the devices before `prepare`
};

}  // namespace

std::unique_ptr<Engine> make_torch_engine() { return std::make_unique<TorchEngine>(); }

}  // namespace breakeven
