#include "core/engines/remote_engine.h"
#include "core/basics/stored.h"

namespace breakeven {
namespace {

class RemoteEngine final : public Engine {
 public:
  RemoteEngine(ProcessSource source, Clock clock, bool keeps_data)
      : source_(std::move(source)), clock_(std::move(clock)), keeps_data_(keeps_data) {}

  Startup prepare(const Work& work, Control& control) override {
    const double start = now();
    release();
    process_ = source_(control);
    greeting_ = process_->greeting();
    slot_ = process_->new_slot();
    const bool with_data = !keeps_data_ || !process_->keeps(work.data.owner);
    Request request = prepare_request(work, with_data);
    request.message["keep"] = keeps_data_;
    if (keeps_data_ && with_data) process_->note_kept(nullptr);
    auto startup = ask<Startup>(std::move(request), control);
    if (keeps_data_) process_->note_kept(work.data.owner);
    startup.seconds = now() - start;
    shape_ = work.data.shape;
    epoch_steps_ = (shape_.count + work.batch - 1) / work.batch;
    restarts_workers_ = work.plan.restarts_workers;
    step_seconds_.reset();
    restart_seconds_ = 0;
    return startup;
  }

  [[nodiscard]] Greeting greeting() const override { return greeting_; }
  [[nodiscard]] double now() const override { return clock_(); }

  Timings steps(const StepOrder& order, Control& control) override {
    Request request{to_value(order)};
    request.message["call"] = "steps";
    std::optional<double> allowed;
    if (order.learn && step_seconds_ && process_) {
      const std::int64_t epochs = (order.burst / epoch_steps_) + 1;
      allowed = process_->patience().round + (20 * *step_seconds_ * static_cast<double>(order.burst)) +
                (3 * restart_seconds_ * static_cast<double>(epochs));
    }
    const auto timings = ask<Timings>(std::move(request), control, allowed);
    if (order.split) return timings;
    check_times(timings.seconds, order.count);
    if (!order.learn) step_seconds_ = timings.seconds.back() / static_cast<double>(order.burst);
    if (!order.learn && restarts_workers_)
      restart_seconds_ = std::max(restart_seconds_, std::ranges::max(timings.seconds));
    return timings;
  }

  void rewind(std::int64_t step, Control& control) override {
    ask<Json>({{{"call", "rewind"}, {"step", step}}}, control);
  }
  void threads(std::int64_t count, Control& control) override {
    ask<Json>({{{"call", "threads"}, {"count", count}}}, control);
  }
  Startup status(Control& control) override { return ask<Startup>({{{"call", "status"}}}, control); }

  std::vector<double> matmul(std::int64_t size, std::int64_t count, Control& control) override {
    return check_times(
        ask<std::vector<double>>({{{"call", "matmul"}, {"size", size}, {"count", count}}}, control), count);
  }

  std::vector<double> tensor_cost(bool copied, std::int64_t count, Control& control) override {
    return check_times(
        ask<std::vector<double>>({{{"call", "tensor_cost"}, {"copied", copied}, {"count", count}}}, control),
        count);
  }

  Evaluation evaluate(const EvaluationOrder& order, Control& control) override {
    Request request{to_value(order)};
    request.message["call"] = "evaluate";
    const auto evaluation = ask<Evaluation>(std::move(request), control);
    const auto pixels = static_cast<std::size_t>(shape_.pixels());
    for (const Example& example : evaluation.examples) {
      if (example.input.size() != pixels || (!example.output.empty() && example.output.size() != pixels))
        fail(coded("helper:sent-picture-wrong", process_->title()));
    }
    return evaluation;
  }

  Trace trace(const TraceOrder& order, Control& control) override {
    Request request{to_value(order)};
    request.message["call"] = "trace";
    return ask<Trace>(std::move(request), control);
  }

  void release() override {
    try {
      Control unstoppable;
      if (process_ && process_->running())
        ask<Json>({{{"call", "release"}}}, unstoppable, process_->patience().silence);
    } catch (const std::exception&) {
      // Ignored: a process that does not answer is ended, which frees everything just as well.
    }
    process_.reset();
  }

  std::unique_ptr<Engine> beside() override { return std::make_unique<RemoteEngine>(source_, clock_, false); }

 private:
  template <typename T>
  T ask(Request request, Control& control, std::optional<double> seconds_allowed = std::nullopt) {
    if (!process_) fail("The trainer has no job.");
    request.message["slot"] = slot_;
    const double seconds = seconds_allowed.value_or(process_->patience().call);
    request.message["seconds"] = seconds;
    const Json reply = process_->call(request, control, seconds);
    try {
      return from_value<T>(reply, {"reply"});
    } catch (const InputError& error) {
      fail(coded("helper:gave-reply-makes", process_->title(), error.note()));
    }
  }

  std::vector<double> check_times(const std::vector<double>& times, std::int64_t count) {
    if (std::ssize(times) != count ||
        !std::ranges::all_of(times, [](double seconds) { return seconds >= 0 && seconds < 1e9; }))
      fail(coded("helper:reported-impossible-time", process_->title()));
    return times;
  }

  ProcessSource source_;
  Clock clock_;
  bool keeps_data_;
  std::shared_ptr<Helper> process_;
  Greeting greeting_;
  std::int64_t slot_ = 0;
  DataShape shape_;
  std::int64_t epoch_steps_ = 1;
  std::optional<double> step_seconds_;
  // A DataLoader starts its workers anew in every epoch, which on Windows and macOS takes seconds for each.
  // The warm-up's longest step has started them too.
  bool restarts_workers_ = false;
  double restart_seconds_ = 0;
};

}  // namespace

ProcessSource while_it_runs(ProcessSource start) {
  return [start = std::move(start), held = std::make_shared<std::shared_ptr<Helper>>()](Control& control) {
    if (*held && !(*held)->running()) held->reset();
    if (!*held) *held = start(control);
    return *held;
  };
}

ProcessSource process_of(EngineCommand command) {
  return while_it_runs([command = std::move(command)](Control& control) {
    return std::make_shared<EngineProcess>(command, control);
  });
}

std::unique_ptr<Engine> make_remote_engine(ProcessSource source, Clock clock) {
  return std::make_unique<RemoteEngine>(std::move(source), std::move(clock), true);
}

DeviceList probe_remote_devices(const ProcessSource& source, EngineKind engine, const std::string& route,
                                Control& control) {
  try {
    const std::shared_ptr<Helper> process = source(control);
    const Request request{{{"call", "devices"}, {"route", route}}};
    auto list = from_value<DeviceList>(process->call(request, control, process->patience().silence));
    list.abilities[engine] = process->greeting().abilities;
    return list;
  } catch (const Cancelled&) {
    throw;
  } catch (const std::exception& error) {
    return {.notes = {Note("Some devices may be missing. {cause}", note_of(error))}};
  }
}

}  // namespace breakeven
