#include "core/measure/race/race.h"

#include <array>
#include <numeric>

#include "core/basics/scope_exit.h"
#include "core/basics/stored.h"
#include "core/basics/wording.h"
#include "core/experiment/subject.h"
#include "core/measure/judge/agreement.h"
#include "core/measure/judge/doubts.h"
#include "core/measure/judge/hardware_doubts.h"
#include "core/measure/judge/verdict.h"
#include "core/measure/race/after_timing.h"
#include "core/measure/race/conditions.h"
#include "core/measure/race/failure.h"
#include "core/measure/race/glimpses.h"
#include "core/measure/race/lead_in.h"
#include "core/measure/race/other_programs.h"
#include "core/measure/race/reference.h"
#include "core/measure/race/round_plan.h"
#include "core/measure/script/script_checks.h"
#include "core/measure/script/script_rounds.h"

namespace breakeven {
namespace {

class Race {
 public:
  Race(Result result, std::shared_ptr<const Dataset> data, const Host& host, TrainerPool& pool,
       Control& control, const RaceListener& listener, const RaceOptions& options)
      : result_(std::move(result)),
        data_(std::move(data)),
        host_(host),
        pool_(pool),
        control_(control),
        listener_(listener),
        options_(options),
        guesses_(options.known_steps) {
    guesses_.resize(count());
  }

  Result run() {
    const ScopeExit release_all([this, last = count()] {
      for (std::size_t slot = 0; slot <= last; ++slot) pool_.release(slot);
    });
    listener_.changed(result_);
    try {
      take_reference(result_, data_, host_, pool_, control_, options_.budget.reference_seconds);
      std::vector<std::size_t> everyone(count());
      std::iota(everyone.begin(), everyone.end(), std::size_t{0});
      if (options_.reversed) std::ranges::reverse(everyone);
      if (!result_.sequential) run_group(everyone);
      if (result_.sequential) run_in_sequence(everyone);  // which the group may just have found necessary
      if (is_script(result_.experiment) && !options_.is_repeat) compare_scripts();
    } catch (const Cancelled&) {
      control_.request_stop();
    }
    conclude();
    return std::move(result_);
  }

 private:
  [[nodiscard]] std::size_t count() const { return result_.contenders.size(); }
  [[nodiscard]] bool takes_turns() const { return count() > 1 && !result_.sequential; }
  [[nodiscard]] std::int64_t steps_done(std::size_t i) const {
    return std::ssize(result_.contenders[i].losses);
  }
  [[nodiscard]] Job job(std::size_t i) const {
    return make_job(result_.experiment, result_.contenders[i].contender, data_, host_.devices);
  }
  Trainer& trainer(std::size_t i) { return pool_.trainer(i, result_.contenders[i].plan); }

  // Runs one call of a contender that is still in the race, and fails the contender if it throws.
  void attempt(std::size_t i, const std::function<void(ContenderResult&)>& call) {
    ContenderResult& contender = result_.contenders[i];
    if (contender.status != Status::running) return;
    control_.wait_while_paused();
    control_.throw_if_stopping();
    try {
      conditions_.watch([&] { call(contender); });
    } catch (const Cancelled&) {
      throw;
    } catch (const std::exception& error) {
      contender.status = Status::failed;
      contender.error = failure_note(error);
      pool_.discard(i);
      lost_kernels_.assign(count(), true);
      if (is_script(result_.experiment) && !options_.is_repeat) refuse_hopeless_script(result_);
      listener_.changed(result_);
    }
  }

  void start(std::size_t i, ContenderResult& contender) {
    control_.report({Note("Starting {contender}", contender.name)});
    std::vector<Startup> parts{trainer(i).prepare(job(i), control_)};
    if (contender.plan.mistake != Mistake::no_warm_up) {
      control_.report({Note("Warming up {contender}", contender.name)});
      parts.push_back(trainer(i).warm_up(control_));
    }
    if (parts.back().threads) contender.threads = parts.back().threads;
    if (contender.startup_seconds) return;  // it has started before, beside rivals that left it no room
    take_script_start(result_, i, parts.front(), host_.devices);
    if (const auto& script = parts.front().script) {
      draws_[i] = script->draws;
      options_.script_started(i, *script);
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
    contender.startup_seconds = conditions_.without_suspension(contender.startup_seconds.value_or(0), 0);
    for (const Note& doubt : hardware_doubts(result_, contender)) contender.warnings.push_back(doubt);
    listener_.changed(result_);
  }

  // Whether the group fills a card that would hold each of them alone.
  [[nodiscard]] bool is_crowded(const std::vector<std::size_t>& group) const {
    return std::ranges::any_of(group, [&](std::size_t i) {
      return full_card_doubt(result_, i, peaks_, host_.devices) && !fills_card_alone(i);
    });
  }

  [[nodiscard]] std::optional<Note> fills_card_alone(std::size_t i) const {
    std::vector<std::int64_t> own(count());
    own[i] = peaks_[i];
    return full_card_doubt(result_, i, own, host_.devices);
  }

  // False if they must run one after the other after all.
  bool start_group(const std::vector<std::size_t>& group) {
    for (const std::size_t i : group) attempt(i, [&](ContenderResult& contender) { start(i, contender); });
    if (!result_.sequential && is_crowded(group)) {
      result_.sequential = true;
      result_.warnings.push_back(coded("race:sequential-for-memory"));
      for (const std::size_t i : group) put_aside(i);
      listener_.changed(result_);
      return false;
    }
    for (const std::size_t i : group) {
      if (const auto doubt = fills_card_alone(i)) {
        result_.contenders[i].warnings.push_back(*doubt);
        listener_.changed(result_);
      }
    }
    return true;
  }

  // Until it starts again. One that is to go without a warm-up needs a new process for that.
  void put_aside(std::size_t i) {
    if (result_.contenders[i].plan.mistake == Mistake::no_warm_up) {
      pool_.discard(i);
    } else {
      pool_.release(i);
    }
  }

  void run_in_sequence(const std::vector<std::size_t>& order) {
    for (std::size_t place = 1; place < order.size() && options_.budget.longest_verdict; ++place)
      try_pace(order[place]);
    for (const std::size_t i : order) run_group({i});
  }

  // One after the other, the rounds are planned when only the first has started. A time limit needs all
  // paces.
  void try_pace(std::size_t i) {
    attempt(i, [&](ContenderResult& contender) {
      control_.report({Note("Trying the pace of {contender}", contender.name)});
      trainer(i).prepare(job(i), control_);
      guesses_[i] = trainer(i).warm_up(control_).step_seconds;
      put_aside(i);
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
    if (options_.budget.longest_verdict && shortest_race > *options_.budget.longest_verdict)
      throw TooSlow(shortest_race);
    const Experiment& experiment = result_.experiment;
    const double needed =
        result_.sampled()
            ? shortest_race
            : shortest_race / fewest_rounds * static_cast<double>(result_.epoch_steps() * experiment.epochs);
    if (needed > options_.budget.time_left()) throw TooSlow(needed);
    double spare = options_.budget.time_left();
    for (const double step : steps) spare -= options_.profile ? explaining_seconds(result_, *data_, step) : 0;
    RaceOutline outline{result_.epoch_steps(), experiment.epochs, steps,
                        batch_of(experiment, result_.data.shape)};
    outline.has_deadline = std::isfinite(spare);
    if (experiment.sample_seconds) outline.budget = std::clamp(spare, 0.0, *experiment.sample_seconds);
    for (const ContenderResult& contender : result_.contenders) {
      const bool gpu = contender.plan.type() != DeviceType::cpu;
      if (gpu && takes_turns() && can_lead_in(result_, contender, host_.devices)) ++outline.lead_ins;
      outline.workers = std::max(outline.workers, contender.plan.workers);
    }
    return RoundPlan(outline);
  }

  void keep_within_limit(RoundPlan& plan) {
    const std::int64_t most = options_.budget.most_steps / static_cast<std::int64_t>(count());
    if (plan.total_steps() <= most) return;
    plan.end_at(most);
    result_.warnings.push_back(coded("race:ended-at-limit", most));
    listener_.changed(result_);
  }

  // One after the other, those still to come need as long as this one has taken.
  [[nodiscard]] bool is_out_of_time(std::size_t i) const {
    const double reserved = result_.sequential
                                ? static_cast<double>(count() - 1 - i) *
                                      (spent_[i] + result_.contenders[i].startup_seconds.value_or(0))
                                : 0;
    return result_.sampled() && options_.budget.time_left() < reserved &&
           std::ranges::count(result_.contenders[i].rounds, true, &Round::counts) >= fewest_rounds;
  }

  [[nodiscard]] bool is_racing(std::size_t i) const {
    return result_.contenders[i].status == Status::running;
  }
  [[nodiscard]] bool any_racing(const std::vector<std::size_t>& group) const {
    return std::ranges::any_of(group, [&](std::size_t i) { return is_racing(i); });
  }

  void run_group(const std::vector<std::size_t>& group) {
    if (!start_group(group) || !any_racing(group)) return;
    if (is_script(result_.experiment)) {
      run_scripts(group);
    } else {
      run_planned_rounds(group);
    }
  }

  void run_scripts(std::vector<std::size_t> group) {
    for (std::size_t number = 0; any_racing(group); ++number) {
      const std::optional<Turn> turn = script_rounds_.turn(number, result_);
      if (!turn) break;
      for (const std::size_t i : group) attempt(i, [&](ContenderResult&) { take_turn(i, *turn); });
      std::ranges::reverse(group);  // ABBA
    }
    std::ranges::sort(group);
    std::erase_if(group, [&](std::size_t i) { return !is_racing(i); });
    for (const std::size_t i : group) result_.contenders[i].status = Status::finished;
    for (const std::size_t i : group) {
      after_.trace(i, options_.profile);
      if (options_.after_script) after_.add(i, options_.after_script);
      pool_.release(i);
    }
  }

  void compare_scripts() {
    compare_script_losses(result_, draws_, [&](std::size_t i) {
      control_.report({Note("Checking whether the script repeats its own losses")});
      try {
        trainer(i).prepare(job(i), control_);
        return trainer(i).run(script_first_steps, control_).losses;
      } catch (const Failure&) {
        control_.throw_if_stopping();
        return std::vector<float>{NAN};
      }
    });
  }

  void run_planned_rounds(std::vector<std::size_t> group) {
    lost_kernels_.assign(count(), false);
    if (!plan_) plan_ = plan_rounds();
    RoundPlan& plan = *plan_;
    keep_within_limit(plan);
    for (std::int64_t done = 0, steps = 0; (steps = plan.steps_after(done)) > 0 && any_racing(group);
         done += steps) {
      for (const std::size_t i : group) {
        attempt(i, [&](ContenderResult&) {
          lead_in(i, steps, plan);
          take_turn(i, {steps, plan.counts_after(steps_done(i)), plan.total_steps()});
        });
      }
      std::ranges::reverse(group);  // ABBA
      if (is_out_of_time(group.front())) plan.end_at(done + steps);
    }
    std::ranges::sort(group);
    std::erase_if(group, [&](std::size_t i) { return !is_racing(i); });
    for (const std::size_t i : group) {
      if (steps_done(i) == plan.total_steps()) result_.contenders[i].status = Status::finished;
    }
    for (const std::size_t i : group) after_.measure_energy(i);
    for (const std::size_t i : group) {
      if (options_.profile &&
          options_.budget.time_left() > explaining_seconds(result_, *data_, step_guesses()[i]))
        after_.explain(i);
      if (subject_of(result_.experiment).random == Randomness::dropout)
        after_.check_without_dropout(i, job(i));
      pool_.release(i);
    }
  }

  // Freeing a failed rival's memory also empties MPS's cache of compiled kernels, of which a process has one.
  void lead_in(std::size_t i, std::int64_t round_steps, const RoundPlan& plan) {
    const ContenderResult& contender = result_.contenders[i];
    const bool has_waited = takes_turns() || contender.rounds.empty();
    if (!has_waited || !can_lead_in(result_, contender, host_.devices)) return;
    const DeviceType type = contender.plan.type();
    std::int64_t steps = lead_in_steps(type, step_guesses()[i], round_steps, plan.rounds());
    if (lost_kernels_[i] && kind_of(type).shares_kernels) steps = std::max<std::int64_t>(steps, 1);
    lost_kernels_[i] = false;
    if (steps > 0) trainer(i).lead_in(steps, control_);
  }

  void take_turn(std::size_t i, const Turn& turn) {
    const double began = host_.now() - started_;
    RoundDone round{i, others_.watch(i, result_.contenders[i].plan,
                                     [&] { return trainer(i).run(turn.steps, control_); })};
    round.steps.began = began;
    const std::int64_t given = std::ssize(round.steps.losses);
    if (given > turn.steps || (given < turn.steps && !control_.stopping() && !round.steps.ended))
      fail(coded("race:did-steps-where", given, turn.steps));
    if (round.steps.ended) script_rounds_.ended_after(steps_done(i) + given);
    if (given == 0) return;
    // A mistake's cost often lies in the first round.
    const bool settled = turn.counts || result_.contenders[i].mistimed();
    round.steps.counts = settled && !conditions_.was_suspended();
    round.steps.seconds =
        conditions_.without_suspension(round.steps.seconds, step_guesses()[i] * static_cast<double>(given));
    if (options_.glimpses && !control_.stopping() && is_glimpse_due(result_, round, turn.total_steps))
      round.glimpse = take_glimpse(result_, round, trainer(i), control_);
    add_round(result_, round);
    spent_[i] += round.steps.seconds;
    listener_.round(round, progress(i, turn.total_steps));
  }

  [[nodiscard]] RaceProgress progress(std::size_t latest, std::int64_t total_steps) const {
    const std::vector<double> steps = step_guesses();
    double left = 0;
    for (std::size_t i = 0; i < count(); ++i)
      left += steps[i] * static_cast<double>(total_steps - steps_done(i));
    const double spent = std::accumulate(spent_.begin(), spent_.end(), 0.0);
    return {spent + left > 0 ? spent / (spent + left) : 0,
            ((steps_done(latest) - 1) / result_.epoch_steps()) + 1, left, total_steps, steps_done(latest)};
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
    others_.write_into(result_);
    after_.write_energy();
    result_.verdicts = judge(result_);
    for (std::size_t i = 0; i < count(); ++i) {
      ContenderResult& contender = result_.contenders[i];
      for (const Note& doubt : timing_doubts(result_, i)) contender.warnings.push_back(doubt);
    }
    listener_.changed(result_);
  }

  Result result_;
  std::shared_ptr<const Dataset> data_;
  const Host& host_;
  TrainerPool& pool_;
  Control& control_;
  const RaceListener& listener_;
  const RaceOptions& options_;
  std::vector<std::optional<double>> guesses_;
  std::vector<double> spent_ = std::vector<double>(count());
  std::vector<std::int64_t> peaks_ = std::vector<std::int64_t>(count());
  std::vector<bool> lost_kernels_ = std::vector<bool>(count());  // a rival has failed since its last turn
  std::optional<RoundPlan> plan_;
  ScriptRounds script_rounds_;
  Names draws_ = Names(count());
  double started_ = host_.now();
  Conditions conditions_{result_, host_, listener_.changed};
  OtherPrograms others_{host_};
  AfterTiming after_{result_, host_, pool_, control_, listener_.changed};
};

}  // namespace

Result run_race(Result result, std::shared_ptr<const Dataset> data, const Host& host, TrainerPool& pool,
                Control& control, const RaceListener& listener, const RaceOptions& options) {
  return Race(std::move(result), std::move(data), host, pool, control, listener, options).run();
}

}  // namespace breakeven
