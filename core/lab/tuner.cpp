#include "core/lab/tuner.h"
#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include "core/basics/errors.h"
#include "core/basics/limits.h"
#include "core/explain/moves.h"
#include "core/explain/tuning_sentences.h"
#include "core/lab/move_outcomes.h"
#include "core/measure/judge/trial.h"
#include "core/measure/judge/verdict.h"

namespace breakeven {

namespace {

constexpr double trying_seconds = 1;  // of training for each contender of a short race
constexpr double proving_seconds = 1.5;
constexpr double compiling_seconds = 45;  // a guess, to see whether the budget allows a try
constexpr std::int64_t fewest_proofs = 3;
constexpr std::int64_t most_proofs = 6;
constexpr std::int64_t process_bytes = 1'500'000'000;

class Tuner {
 public:
  Tuner(const Experiment& experiment, const TuningOrder& order, const TuningBench& bench, Control& control)
      : experiment_(experiment),
        order_(order),
        bench_(bench),
        control_(control),
        deadline_(bench.now() + order.budget) {
    experiment_.energy = false;
    if (order.earlier) experiment_.contenders.resize(1);
  }

  Result run() {
    profile();
    if (shown_.status != Status::running) return shown_;
    if (order_.earlier) {
      take_earlier(*order_.earlier);
    } else {
      try_device_patch();
      for (const MoveStage stage :
           {MoveStage::data, MoveStage::arithmetic, MoveStage::compiling, MoveStage::learning}) {
        if (!control_.stopping()) try_stage(stage);
      }
      if (!is_script(experiment_) && !control_.stopping()) try_larger_batch();
    }
    if (control_.stopping()) return stopped();
    shown_.status = Status::finished;
    return best_ == original().contender ? with_tuning(shown_) : prove();
  }

 private:
  const ContenderResult& original() const { return shown_.contenders.front(); }

  Result race(std::vector<Contender> contenders, double seconds_each, const RaceOptions& options,
              std::int64_t trials = 1) {
    Experiment experiment = experiment_;
    experiment.sample_seconds = seconds_each * static_cast<double>(contenders.size());
    experiment.contenders = std::move(contenders);

    return bench_.race(experiment, options, trials);
  }

  [[nodiscard]] Result with_tuning(Result result) const {
    result.tuning = tuning_;
    return result;
  }

  void profile() {
    std::vector<Trace> surveys(experiment_.contenders.size());
    std::vector<bool> was_moved(surveys.size());
    RaceOptions options;
    options.script_started = [&](std::size_t i, const ScriptStart& start) { was_moved[i] = start.was_moved; };
    options.after_script = [&](const Result& result, std::size_t i, Trainer& trainer) {
      TraceOrder order{.spare_bytes = bench_.free_bytes.value_or(4 * process_bytes) / 4};
      order.moves = {device_move(result.contenders[i])};
      for (const Advice& move : moves_for(result, result.contenders[i])) order.moves.push_back(move.name);
      surveys[i] = trainer.trace(order, control_);
    };
    experiment_.script.is_surveyed = is_script(experiment_);
    const double start = bench_.now();
    shown_ = race(experiment_.contenders, 2 * trying_seconds, options);
    experiment_.script.is_surveyed = false;
    const std::size_t count = shown_.contenders.size();
    const bool takes_gpu = is_script(experiment_) && count > 1 && shown_.contenders[1].gpu &&
                           !shown_.contenders[0].gpu && !was_moved[1] &&
                           !objection(shown_, shown_.contenders[1]);
    if (takes_gpu) {  // by itself, so that is the script as it is
      std::swap(shown_.contenders[0], shown_.contenders[1]);
      std::swap(shown_.experiment.contenders[0], shown_.experiment.contenders[1]);
      std::swap(surveys[0], surveys[1]);
      shown_.verdicts = judge(shown_);
    }
    best_ = original().contender;
    if (control_.stopping() || objection(shown_, original())) {
      shown_.tuning = tuning_;
      return;
    }
    contender_seconds_ = std::min((bench_.now() - start) / static_cast<double>(count),
                                  starting_seconds() + (2 * trying_seconds));
    first_survey_ = surveys.front();
    use_survey(first_survey_);
    experiment_.script.step_limit = patience_for(original(), shown_);
    tuning_.ceiling = ceiling_of(shown_, original(), surveys.front());
    for (std::size_t other = 1; other < count; ++other) weigh_device(other, surveys[other]);
    shown_.status = Status::running;
    bench_.changed(with_tuning(shown_));
  }

  [[nodiscard]] double starting_seconds() const {
    const double slow_steps = 9 * step_seconds(shown_, original()).value_or(0);
    return original().startup_seconds.value_or(0) + slow_steps + original().opening_seconds.value_or(0);
  }

  // The further moves are for the fastest device.
  void weigh_device(std::size_t other, const Trace& survey) {
    TriedMove move = outcome_of_device(shown_, other, survey.offers);
    const auto does_more = [&](const TriedMove& earlier) {
      return earlier.kept && earlier.speedup >= move.speedup;
    };
    if (std::ranges::any_of(tuning_.moves, does_more)) move.kept = false;
    if (move.kept) {
      for (TriedMove& earlier : tuning_.moves) earlier.kept = false;
      profiled_ = shown_.contenders[other];
      best_ = profiled_->contender;
      if (is_script(experiment_)) best_.moves = {move.name};
      use_survey(survey);
    }
    tuning_.moves.push_back(move);
  }

  void use_survey(const Trace& survey) {
    experiment_.script.survey = survey.survey;
    offers_ = survey.offers;
  }

  // The first race sent the script to that device from outside. Its patch must get there alone.
  void try_device_patch() {
    if (best_.moves.empty()) return;
    const std::optional<Note> failure =
        first_failure(race({original().contender, best_}, trying_seconds, {.profile = false}));
    if (!failure) return;
    for (TriedMove& move : tuning_.moves) {
      if (move.kept) move.remark = *failure;
      move.kept = false;
    }
    best_ = original().contender;
    profiled_.reset();
    use_survey(first_survey_);
  }

  [[nodiscard]] bool is_ticked(const std::string& move) const {
    return std::ranges::count(order_.ticked, kind_of_move(move)) > 0;
  }

  void take_earlier(const Result& earlier) {
    const Tuning found = earlier.tuning.value_or(Tuning{});
    tuning_.moves = found.moves;
    if (found.has_proof) profiled_ = earlier.contenders.at(1);
    best_ = profiled_.value_or(original()).contender;
    best_.precision = original().contender.precision;
    best_.moves.clear();
    if (profiled_) profiled_->plan.precision = original().plan.precision;
    for (TriedMove& move : tuning_.moves) {
      if (move.changes_learning) move.kept = can_be_ticked(earlier, move) && is_ticked(move.name);
      if (move.kept && is_script(experiment_)) best_.moves.push_back(move.name);
    }
    if (is_script(experiment_)) return;
    for (const Advice& move : candidates(MoveStage::learning)) {
      if (is_ticked(move.name)) best_ = move.contender;
    }
  }

  // On top of what has been kept.
  std::vector<Advice> candidates(MoveStage stage) {
    ContenderResult subject = profiled_.value_or(original());
    subject.contender = best_;
    if (!is_script(experiment_)) subject.plan = plan_of_best_.value_or(subject.plan);
    std::vector<Advice> moves = moves_for(shown_, subject);
    std::erase_if(moves, [&](const Advice& move) { return move.stage != stage || !is_offered(move); });
    return moves;
  }

  bool is_offered(const Advice& move) {
    if (!is_script(experiment_)) return true;
    const auto offer = std::ranges::find(offers_, move.name, &Offer::move);
    if (offer == offers_.end()) return false;
    if (offer->obstacle.empty()) return true;
    tuning_.moves.push_back(untried(move, offer->obstacle));
    tuning_.moves.back().place = offer->place;
    return false;
  }

  [[nodiscard]] bool compiles(MoveStage stage) const {
    return stage == MoveStage::compiling && original().plan.engine == EngineKind::python;
  }

  [[nodiscard]] double spare_seconds() const {
    return deadline_ - bench_.now() - (2 * fewest_proofs * (starting_seconds() + proving_seconds));
  }

  // Of a short race's contenders, with time left for the proof.
  [[nodiscard]] std::int64_t most_in_time(MoveStage stage) const {
    const double spare = spare_seconds() - (compiles(stage) ? compiling_seconds : 0);
    // The likeliest moves are always tried, or a slow script would get no answer at all.
    const bool is_needed = stage == MoveStage::data ||
                           (stage == MoveStage::arithmetic && best_ == original().contender) ||
                           (stage == MoveStage::learning && !order_.ticked.empty());
    return std::clamp<std::int64_t>(std::llround(std::floor(spare / contender_seconds_)), is_needed ? 3 : 1,
                                    limits::contenders);
  }

  // Lists the others as not tried.
  std::vector<Advice> those_that_fit(MoveStage stage) {
    std::vector<Advice> moves = candidates(stage);
    const std::int64_t in_time = most_in_time(stage);
    const std::int64_t in_memory =
        std::max<std::int64_t>(bench_.free_bytes.value_or(INT64_MAX) / process_bytes, 3);
    const auto tried =
        static_cast<std::size_t>(std::min<std::int64_t>(std::min(in_time, in_memory) - 1, std::ssize(moves)));
    const Note why = in_memory < in_time ? Note("Too little memory was free to try it beside the others.")
                                         : Note("There was no time to try it. A larger budget would.");
    for (const Advice& move : std::span(moves).subspan(tried)) tuning_.moves.push_back(untried(move, why));
    moves.resize(tried);
    return moves;
  }

  void try_stage(MoveStage stage) {
    const std::vector<Advice> moves = those_that_fit(stage);
    if (moves.empty()) return;
    std::vector<Contender> contenders{best_};
    Notes titles;
    for (const Advice& move : moves) {
      contenders.push_back(move.contender);
      titles.push_back(move.change);
    }
    control_.report({Note("Trying {moves:and}", titles)});
    const std::optional<double> patience = experiment_.script.step_limit;
    if (stage == MoveStage::compiling) experiment_.script.step_limit = 2 * compiling_seconds;
    // Where time is plentiful, longer races tell smaller gains.
    const double share = spare_seconds() / 3 / static_cast<double>(contenders.size());
    const double seconds = std::clamp(share - starting_seconds(), trying_seconds, 3 * trying_seconds);
    std::vector<std::optional<Patch>> patches(contenders.size());
    RaceOptions options{.profile = false};
    options.script_started = [&](std::size_t i, const ScriptStart& start) { patches[i] = start.patch; };
    const Result result = race(contenders, seconds, options);
    if (stage != MoveStage::compiling) experiment_.script.step_limit = patience;
    if (result.status != Status::stopped) keep_winners(moves, result, patches);
    bench_.changed(with_tuning(shown_));
  }

  void try_larger_batch() {
    const std::int64_t batch = batch_factor * batch_of(experiment_, shown_.data.shape);
    if (batch > shown_.data.shape.count || spare_seconds() < 2 * contender_seconds_) return;
    control_.report({Note("Trying {moves:and}", Notes{Note("four times the batch")})});
    const Result before = race({best_}, trying_seconds, {.profile = false});
    Experiment larger = before.experiment;
    larger.batch = batch;
    larger.batch_from_model = false;
    try {
      const Result after = bench_.race(larger, {.profile = false}, 1);
      if (!control_.stopping()) tuning_.moves.push_back(outcome_of_larger_batch(before, after));
    } catch (const InputError& error) {
      const Advice move{
          .change = Note("four times the batch"), .name = "larger-batch", .stage = MoveStage::learning};
      tuning_.moves.push_back(untried(move, error.note()));
    }
  }

  void keep_winners(const std::vector<Advice>& moves, const Result& result,
                    const std::vector<std::optional<Patch>>& patches) {
    std::vector<TriedMove> outcomes;
    outcomes.reserve(moves.size());
    for (std::size_t i = 0; i < moves.size(); ++i)
      outcomes.push_back(outcome_of(moves[i], result, i + 1, is_ticked(moves[i].name)));
    keep_only_best_of_rivals(moves, outcomes);
    const Contender before = best_;
    double most = 0;
    for (std::size_t i = 0; i < moves.size(); ++i) {
      if (!outcomes[i].kept) continue;
      best_ = with_change(best_, before, moves[i].contender);
      plan_of_best_ = result.contenders[i + 1].plan;
      if (outcomes[i].speedup <= most) continue;
      most = outcomes[i].speedup.value_or(0);
      raced_moves_ = moves[i].contender.moves;
      raced_patch_ = patches[i + 1];
    }
    std::ranges::copy(outcomes, std::back_inserter(tuning_.moves));
  }

  // It hands over the best patch that has been raced, without a figure.
  Result stopped() {
    shown_.status = Status::stopped;
    tuning_.has_proof = false;
    tuning_.patch = raced_patch_;
    for (TriedMove& move : tuning_.moves) {
      if (!move.kept || !raced_patch_ || std::ranges::count(raced_moves_, move.name) > 0) continue;
      move.kept = false;
      move.remark = Note("It was stopped before this was raced with the others.");
    }
    return with_tuning(shown_);
  }

  // The best of many noisy tries always looks too good, so none of their figures is reported.
  Result prove() {
    control_.report({Note("Proving the gain in fresh trials")});
    const double each = 2 * (starting_seconds() + proving_seconds + trying_seconds);
    const std::int64_t trials = experiment_.trials.value_or(std::clamp<std::int64_t>(
        std::llround(std::floor((deadline_ - bench_.now()) / each)), fewest_proofs, most_proofs));
    RaceOptions options;
    options.script_started = [&](std::size_t, const ScriptStart& start) {
      if (start.patch) tuning_.patch = start.patch;
    };
    Result proof = race({original().contender, best_}, proving_seconds, options, trials);
    tuning_.has_proof = true;
    proof.tuning = tuning_;
    if (proven_gain(proof)) return proof;
    if (proof.status == Status::stopped) return stopped();
    const Note why = first_failure(proof).value_or(Note("Fresh trials did not confirm its gain."));
    for (TriedMove& move : tuning_.moves) {
      if (move.kept && !move.changes_learning) move.remark = why;
      move.kept = false;
    }
    tuning_.has_proof = false;
    tuning_.patch.reset();
    return with_tuning(shown_);
  }

  Experiment experiment_;
  const TuningOrder& order_;
  const TuningBench& bench_;
  Control& control_;
  double deadline_;
  Result shown_;                             // the first race
  std::optional<ContenderResult> profiled_;  // another device, which the further moves are for

  Contender best_;
  std::optional<Plan> plan_of_best_;
  Names raced_moves_;  // of the best contender in the short races
  std::optional<Patch> raced_patch_;
  Trace first_survey_;
  std::vector<Offer> offers_;
  double contender_seconds_ = 1;  // that one more contender adds to a short race
  Tuning tuning_;
};

}  // namespace

Result tune(const Experiment& experiment, const TuningOrder& order, const TuningBench& bench,
            Control& control) {
  return Tuner(experiment, order, bench, control).run();
}

}  // namespace breakeven
