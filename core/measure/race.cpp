#include "core/measure/race.h"

#include <array>
#include <numeric>

#include "core/basics/scope_exit.h"
#include "core/measure/after_timing.h"
#include "core/measure/agreement.h"
#include "core/measure/doubts.h"
#include "core/measure/glimpses.h"
#include "core/measure/hardware_doubts.h"
#include "core/measure/other_programs.h"
#include "core/measure/round_plan.h"
#include "core/measure/verdict.h"

namespace breakeven {
namespace {

class Race {
 public:
  Race(Result result, std::shared_ptr<const Dataset> data, const Host& world, TrainerPool& pool,
       Control& control, const RaceListener& listener, const RaceOptions& options)
      : result_(std::move(result)),
        data_(std::move(data)),
        world_(world),
        pool_(pool),
        control_(control),
        listener_(listener),
        options_(options),
        guesses_(count()) {}

  Result run() {
    const ScopeExit release_all([this, last = count()] {
      for (std::size_t slot = 0; slot <= last; ++slot) pool_.release(slot);
    });
    listener_.changed(result_);
    try {
      take_reference();
      if (result_.sequential) {
        for (std::size_t i = 1; i < count() && options_.time_limit; ++i) try_pace(i);
        for (std::size_t i = 0; i < count(); ++i) run_group({i});
      } else {
        std::vector<std::size_t> everyone(count());
        std::iota(everyone.begin(), everyone.end(), std::size_t{0});
        run_group(everyone);
      }
    } catch (const Cancelled&) {
      control_.request_stop();
    }
    conclude();
    return std::move(result_);
  }

 private:
  [[nodiscard]] std::size_t count() const { return result_.contenders.size(); }
  [[nodiscard]] std::int64_t steps_done(std::size_t i) const {
    return std::ssize(result_.contenders[i].losses);
  }
  [[nodiscard]] Job job(std::size_t i) const {
    return make_job(result_.experiment, result_.contenders[i].contender, data_, world_.devices);
  }
  Trainer& trainer(std::size_t i) { return pool_.trainer(i, result_.contenders[i].plan); }

  // Runs one call of a contender that is still in the race, and fails the contender if it throws.
  void attempt(std::size_t i, const std::function<void(ContenderResult&)>& call) {
    ContenderResult& contender = result_.contenders[i];
    if (contender.status != Status::running) return;
    control_.wait_while_paused();
    control_.throw_if_stopping();
    try {
      const double asleep = world_.seconds_asleep();
      suspended_ = world_.seconds_suspended();
      call(contender);
      watch_conditions(world_.seconds_asleep() - asleep);
    } catch (const Cancelled&) {
      throw;
    } catch (const std::exception& error) {
      contender.status = Status::failed;
      contender.error = failure_note(error);
      pool_.discard(i);
      for (ContenderResult& rival : result_.contenders) {
        if (const auto doubt = failed_rival_doubt(contender, rival)) rival.warnings.push_back(*doubt);
      }
      listener_.changed(result_);
    }
  }

  // Takes a suspension out of the seconds of the call in hand, but leaves at least `expected`. A helper that
  // went on working has none in them.
  double without_suspension(double seconds, double expected) {
    const double gap = world_.seconds_suspended() - suspended_;
    if (gap <= 0) return seconds;
    add_once(result_.warnings, Note("race:suspended"));
    listener_.changed(result_);
    return seconds < 0.9 * gap ? seconds : std::min(seconds, std::max(seconds - gap, expected));
  }

  void take_reference() {
    const auto serves = [&](const ContenderResult& c) { return is_reference(result_.experiment, c.plan); };
    if (randomness_of(result_.experiment) == Randomness::more || !result_.reference_losses.empty() ||
        std::ranges::any_of(result_.contenders, serves))
      return;
    control_.report({Note("race:computing-cpus-first")});
    try {
      Experiment alone = result_.experiment;
      alone.contenders = {parse_spec("cpu,optimizer=fused")};
      fits_together(alone, result_.data.shape, world_.devices, world_.memory());
      Job cpu = make_job(alone, alone.contenders[0], data_, world_.devices);
      if (randomness_of(alone) == Randomness::dropout) cpu.pass = OwnPass::steady;
      Trainer& reference = pool_.trainer(count(), cpu.plan);
      reference.prepare(cpu, control_);
      auto& losses = result_.reference_losses;
      for (double spent = 0; std::ssize(losses) < compared_steps(result_) &&
                             (losses.size() < 2 || spent < options_.reference_seconds);) {
        const Steps step = reference.run(1, control_);
        control_.throw_if_stopping();
        losses.push_back(step.losses.at(0));
        spent += step.seconds;
      }
    } catch (const Cancelled&) {
      throw;
    } catch (const std::exception& error) {
      result_.warnings.emplace_back("race:no-reference", failure_note(error));
    }
    pool_.discard(count());
  }

  void start(std::size_t i, ContenderResult& contender) {
    control_.report({Note("race:starting", contender.name)});
    std::vector<Startup> parts{trainer(i).prepare(job(i), control_)};
    if (contender.plan.mistake != Mistake::no_warm_up) {
      control_.report({Note("race:warming-up", contender.name)});
      parts.push_back(trainer(i).warm_up(control_));
    }
    for (const Startup& part : parts) {
      contender.startup_seconds = contender.startup_seconds.value_or(0) + part.seconds;
      if (part.threads) contender.threads = part.threads;
      if (part.step_seconds) guesses_[i] = part.step_seconds;
      peaks_[i] = part.peak_bytes.value_or(peaks_[i]);
      result_.model.parameters = part.parameters.value_or(result_.model.parameters);
      if (part.fell_back) contender.plan.step = Step::autograd;
      contender.mixed |= part.mixed;
      contender.warm_device |= part.warm_device;
      for (const auto& [key, value] : part.facts) contender.facts[key] = value;
      for (const Note& warning : part.warnings) add_once(contender.warnings, warning);
    }
    contender.startup_seconds = without_suspension(contender.startup_seconds.value_or(0), 0);
    for (const Note& doubt : hardware_doubts(result_, contender)) contender.warnings.push_back(doubt);
    listener_.changed(result_);
  }

  void watch_cards(const std::vector<std::size_t>& group) {
    for (const std::size_t i : group) {
      if (const auto doubt = full_card_doubt(result_, i, peaks_, world_.devices)) {
        result_.contenders[i].warnings.push_back(*doubt);
        listener_.changed(result_);
      }
    }
    std::ranges::fill(peaks_, 0);
  }

  // One after the other, the rounds are planned when only the first has started. A time limit needs all
  // paces.
  void try_pace(std::size_t i) {
    attempt(i, [&](ContenderResult& contender) {
      control_.report({Note("race:trying-pace", contender.name)});
      trainer(i).prepare(job(i), control_);
      guesses_[i] = trainer(i).warm_up(control_).step_seconds;
      contender.plan.mistake == Mistake::no_warm_up ? pool_.discard(i) : pool_.release(i);
    });
  }

  // A contender that has not started yet is taken to be as slow as the slowest so far.
  [[nodiscard]] std::vector<double> step_guesses() const {
    const double slowest = std::ranges::max(guesses_).value_or(round_seconds);
    std::vector<double> steps;
    for (std::size_t i = 0; i < count(); ++i) {
      const ContenderResult& contender = result_.contenders[i];
      const double measured = spent_[i] / static_cast<double>(std::max<std::int64_t>(steps_done(i), 1));
      steps.push_back(contender.status == Status::failed ? 0
                      : measured > 0                     ? measured
                                                         : guesses_[i].value_or(slowest));
    }
    return steps;
  }

  [[nodiscard]] RoundPlan plan_rounds() const {
    std::vector<double> steps = step_guesses();
    std::erase(steps, 0.0);
    const double shortest_race = fewest_rounds * std::accumulate(steps.begin(), steps.end(), 0.0);
    if (options_.time_limit && shortest_race > *options_.time_limit) throw TooSlow(shortest_race);
    const Experiment& experiment = result_.experiment;
    const double needed =
        result_.sampled()
            ? shortest_race
            : shortest_race / fewest_rounds * static_cast<double>(result_.epoch_steps() * experiment.epochs);
    if (needed > options_.time_left()) throw TooSlow(needed);
    double spare = options_.time_left();
    for (const double step : steps) spare -= options_.profile ? explaining_seconds(result_, *data_, step) : 0;
    return experiment.sample_seconds ? RoundPlan::sampled(result_.epoch_steps(), experiment.epochs, steps,
                                                          std::clamp(spare, 0.0, *experiment.sample_seconds))
                                     : RoundPlan::whole(result_.epoch_steps(), experiment.epochs, steps);
  }

  // One after the other, those still to come need as long as this one has taken.
  [[nodiscard]] bool is_out_of_time(std::size_t i) const {
    const double reserved = result_.sequential
                                ? static_cast<double>(count() - 1 - i) *
                                      (spent_[i] + result_.contenders[i].startup_seconds.value_or(0))
                                : 0;
    return result_.sampled() && options_.time_left() < reserved &&
           std::ssize(result_.contenders[i].rounds) >= fewest_rounds;
  }

  void run_group(std::vector<std::size_t> group) {
    for (const std::size_t i : group) attempt(i, [&](ContenderResult& contender) { start(i, contender); });
    watch_cards(group);
    const auto in_race = [&](std::size_t i) { return result_.contenders[i].status == Status::running; };
    if (std::ranges::none_of(group, in_race)) return;
    if (!plan_) plan_ = plan_rounds();
    RoundPlan& plan = *plan_;
    for (std::int64_t done = 0, steps = 0;
         (steps = plan.steps_after(done)) > 0 && std::ranges::any_of(group, in_race); done += steps) {
      for (const std::size_t i : group) attempt(i, [&](ContenderResult&) { take_turn(i, steps, plan); });
      std::ranges::reverse(group);  // ABBA
      if (is_out_of_time(group.front())) plan.end_at(done + steps);
    }
    std::ranges::sort(group);
    std::erase_if(group, std::not_fn(in_race));
    for (const std::size_t i : group) {
      if (steps_done(i) == plan.total_steps()) result_.contenders[i].status = Status::finished;
    }
    for (const std::size_t i : group) after_.measure_energy(i);
    for (const std::size_t i : group) {
      if (options_.explain && options_.profile &&
          options_.time_left() > explaining_seconds(result_, *data_, step_guesses()[i]))
        after_.explain(i);
      if (randomness_of(result_.experiment) == Randomness::dropout) after_.check_without_dropout(i, job(i));
      pool_.release(i);
    }
  }

  void take_turn(std::size_t i, std::int64_t steps, const RoundPlan& plan) {
    const double began = world_.now() - started_;
    RoundDone round{
        i, others_.watch(result_.contenders[i].plan, [&] { return trainer(i).run(steps, control_); })};
    round.steps.began = began;
    const std::int64_t given = std::ssize(round.steps.losses);
    if (given > steps || (given < steps && !control_.stopping())) fail("race:did-steps-where", given, steps);
    if (given == 0) return;
    round.steps.seconds =
        without_suspension(round.steps.seconds, step_guesses()[i] * static_cast<double>(given));
    if (options_.glimpses && !control_.stopping() && is_glimpse_due(result_, round, plan.total_steps()))
      round.glimpse = take_glimpse(result_, round, trainer(i), control_);
    add_round(result_, round);
    spent_[i] += round.steps.seconds;
    listener_.round(round, progress(i, plan));
  }

  void watch_conditions(double slept) {
    const std::size_t known = result_.warnings.size();
    if (slept > 1) add_once(result_.warnings, Note(slept_code));
    if (const double now = world_.now(); now >= next_look_) {
      next_look_ = now + 1;
      if (world_.other_race_running()) add_once(result_.warnings, Note(other_race_code));
    }
    if (result_.warnings.size() > known) listener_.changed(result_);
  }

  [[nodiscard]] RaceProgress progress(std::size_t latest, const RoundPlan& plan) const {
    const std::vector<double> steps = step_guesses();
    double left = 0;
    for (std::size_t i = 0; i < count(); ++i)
      left += steps[i] * static_cast<double>(plan.total_steps() - steps_done(i));
    const double spent = std::accumulate(spent_.begin(), spent_.end(), 0.0);
    return {spent + left > 0 ? spent / (spent + left) : 0,
            ((steps_done(latest) - 1) / result_.epoch_steps()) + 1, left, plan.total_steps()};
  }

  void conclude() {
    result_.status = Status::finished;
    for (ContenderResult& contender : result_.contenders) {
      if (contender.status == Status::running) result_.status = contender.status = Status::stopped;
    }
    if (result_.status == Status::finished && has_failure(result_)) result_.status = Status::failed;
    if (result_.status == Status::stopped && result_.sampled() && plan_)
      result_.planned_steps = plan_->total_steps();
    if (const auto doubt = unchecked_doubt(result_)) result_.warnings.push_back(*doubt);
    if (const auto doubt = others_.doubt()) result_.warnings.push_back(*doubt);
    after_.write_energy();
    result_.verdicts = judge(result_);
    for (std::size_t i = 0; i < count() && options_.explain; ++i) {
      ContenderResult& contender = result_.contenders[i];
      for (const Note& doubt : timing_doubts(result_, i)) contender.warnings.push_back(doubt);
    }
    listener_.changed(result_);
  }

  Result result_;
  std::shared_ptr<const Dataset> data_;
  const Host& world_;
  TrainerPool& pool_;
  Control& control_;
  const RaceListener& listener_;
  const RaceOptions& options_;
  std::vector<std::optional<double>> guesses_;
  std::vector<double> spent_ = std::vector<double>(count());
  std::vector<std::int64_t> peaks_ = std::vector<std::int64_t>(count());
  std::optional<RoundPlan> plan_;
  double started_ = world_.now();
  double next_look_ = 0;
  double suspended_ = 0;  // before the call in hand
  OtherPrograms others_{world_};
  AfterTiming after_{result_, world_, pool_, control_, listener_.changed};
};

}  // namespace

Result run_race(Result result, std::shared_ptr<const Dataset> data, const Host& world, TrainerPool& pool,
                Control& control, const RaceListener& listener, const RaceOptions& options) {
  return Race(std::move(result), std::move(data), world, pool, control, listener, options).run();
}

// Others' words are all that tells of their memory. LibTorch's differ between devices, and on the CPU between
// Windows and the other systems.
Note failure_note(const std::exception& error) {
  Note note = note_of(error);
  bool memory = note.code == "error:out-of-memory" || note.code == "opencl:out-of-memory" ||
                note.code == "opencl:tensor-too-large";
  if (const auto* whole = note.code == "foreign" && !note.args.empty()
                              ? std::get_if<std::string>(note.args.data())
                              : nullptr) {
    std::string text = split(trim(*whole), '\n').front();
    if (!text.ends_with('.') && !text.ends_with('?')) text += '.';
    memory = std::ranges::any_of(std::array{"out of memory", "can't allocate memory", "not enough memory"},
                                 [&](const char* words) { return contains(lower(text), words); });
    note = foreign(text);
  }
  return memory ? Note("race:try-smaller", note) : note;
}

}  // namespace breakeven
