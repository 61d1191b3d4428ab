#include "core/lab/move_outcomes.h"
#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <numeric>
#include "core/basics/statistics.h"
#include "core/basics/text.h"
#include "core/measure/judge/trial.h"
#include "core/measure/judge/verdict.h"
#include "core/measure/script/script_pace.h"

namespace breakeven {

namespace {

// A short race only chooses what the fresh trials will test, so it need not be sure.
constexpr double least_gain = 1.08;
constexpr double least_low_end = 0.97;

// Over the last quarter of the samples that both have seen. `batches` of the first make one of the other.
Note loss_remark(const ContenderResult& first, const ContenderResult& other, std::int64_t batches) {
  const std::int64_t steps =
      std::min<std::int64_t>(std::ssize(first.losses) / batches, std::ssize(other.losses));
  if (steps == 0) return {};
  const std::int64_t window = std::max<std::int64_t>(steps / 4, 1);
  const auto mean_of = [&](const ContenderResult& contender, std::int64_t scale) {
    const auto part = std::span(contender.losses).subspan((steps - window) * scale, window * scale);
    return std::accumulate(part.begin(), part.end(), 0.0) / static_cast<double>(part.size());
  };
  return Note("After the same samples, the loss was {loss:figure} in place of {before:figure}.",
              mean_of(other, 1), mean_of(first, batches));
}

// A move that starts slower must make up for that within the job.
void weigh_start(TriedMove& tried, const Result& race, std::size_t index) {
  constexpr double noticeable = 3;  // seconds
  const ContenderResult& first = race.contenders.front();
  const ContenderResult& other = race.contenders[index];
  const double extra = other.startup_seconds.value_or(0) - first.startup_seconds.value_or(0);
  const double saved = (step_seconds(race, first).value_or(0) - step_seconds(race, other).value_or(0)) *
                       static_cast<double>(race.epoch_steps());
  if (extra < noticeable || saved <= 0) return;
  const auto epochs = static_cast<std::int64_t>(std::min(std::ceil(extra / saved), 1e12));
  tried.remark =
      race.has_epochs()
          ? Note("It starts {time:seconds} later, and pays after {epochs:#epoch}.", extra, epochs)
          : Note("It starts {time:seconds} later, and pays after {steps:count} steps.", extra, epochs);
  const auto steps =
      is_script(race.experiment) ? job_steps(race) : race.epoch_steps() * race.experiment.epochs;
  if (steps && *steps <= epochs * race.epoch_steps()) tried.kept = false;
}

}  // namespace

TriedMove untried(const Advice& move, const Note& why) {
  return {.name = move.name,
          .title = move.change,
          .changes_learning = move.stage == MoveStage::learning,
          .remark = why,
          .code = move.code};
}

TriedMove outcome_of(const Advice& move, const Result& race, std::size_t index, bool is_ticked) {
  const ContenderResult& other = race.contenders.at(index);
  TriedMove tried = untried(move, other.error);
  if (other.status == Status::failed) return tried;
  const Verdict verdict = race.verdict(index) != nullptr ? *race.verdict(index) : Verdict{};
  tried.remark = verdict.reason;
  if (verdict.call == Call::none) return tried;
  tried.speedup = verdict.speedup;
  const bool gains = verdict.speedup >= least_gain && verdict.low >= least_low_end;
  tried.kept = gains && (is_ticked || !tried.changes_learning);
  if (tried.changes_learning) {
    tried.remark = loss_remark(race.contenders.front(), other, other.length ? batch_factor : 1);
  } else if (tried.kept) {
    weigh_start(tried, race, index);
  }
  return tried;
}

TriedMove outcome_of_larger_batch(const Result& before, const Result& after) {
  const ContenderResult& other = after.contenders.front();
  TriedMove tried{.name = fmt::format("larger-batch={}", batch_factor),
                  .title = Note("four times the batch"),
                  .changes_learning = true,
                  .remark = first_failure(after).value_or(Note()),
                  .code = fmt::format("--batch {}", batch_of(after.experiment, after.data.shape))};
  const auto slower = epoch_seconds(before, before.contenders.front());
  const auto faster = epoch_seconds(after, other);
  if (!tried.remark.empty() || !slower || !faster) return tried;
  tried.speedup = *slower / *faster;
  tried.remark = loss_remark(before.contenders.front(), other, batch_factor);
  return tried;
}

std::string device_move(const ContenderResult& contender) {
  return "device=" + to_string(contender.plan.devices.front());
}

TriedMove outcome_of_device(const Result& race, std::size_t index, const std::vector<Offer>& offers) {
  const ContenderResult& rival = race.contenders.at(index);
  const Verdict verdict = duel_between(race, 0, index).verdict;
  TriedMove tried{.name = "device=" + to_spec(rival.contender),
                  .title = rival.title(),
                  .speedup = verdict.call == Call::none ? std::nullopt : verdict.speedup,
                  .kept = verdict.call == Call::faster,
                  .remark = verdict.reason};
  if (!tried.kept || !is_script(race.experiment)) return tried;
  const auto offer = std::ranges::find(offers, device_move(rival), &Offer::move);
  if (offer == offers.end() || rival.plan.overrides != race.contenders.front().plan.overrides) {
    tried.kept = false;
    tried.remark = Note("A patch cannot hold a contender's keys.");
  } else if (!offer->obstacle.empty()) {
    tried.kept = false;
    tried.remark = Note("No patch can choose the device for certain. Add these lines, and tune again.");
    tried.place = offer->place;
    tried.code = fmt::format(
        "device = torch.device(\"{}\")\nmodel.to(device)\ninputs, targets = inputs.to(device), "
        "targets.to(device)",
        to_string(rival.plan.devices.front()));
  } else {
    tried.name = offer->move;
  }
  return tried;
}

void keep_only_best_of_rivals(const std::vector<Advice>& moves, std::vector<TriedMove>& outcomes) {
  const auto part_of = [&](std::size_t i) {
    return moves[i].stage == MoveStage::data ? "data" : kind_of_move(moves[i].name);
  };
  for (std::size_t i = 0; i < moves.size(); ++i) {
    for (std::size_t j = 0; j < moves.size(); ++j) {
      if (i == j || !outcomes[i].kept || !outcomes[j].kept || part_of(i) != part_of(j) ||
          outcomes[j].speedup < outcomes[i].speedup)
        continue;
      outcomes[i].kept = false;
      outcomes[i].remark = Note("Another move did more for the same part.");
    }
  }
}

Contender with_change(Contender contender, const Contender& before, const Contender& after) {
  for (const ContenderSetting& setting : contender_settings()) {
    if (setting.get(after) != setting.get(before)) setting.set(contender, setting.get(after));
  }
  if (after.devices != before.devices) contender.devices = after.devices;
  for (const std::string& move : after.moves) add_once(contender.moves, move);
  return contender;
}

std::optional<double> ceiling_of(const Result& race, const ContenderResult& contender, const Trace& survey) {
  if (!is_script(race.experiment)) {
    StepParts parts = step_parts(race, contender);
    const double rest = total_of(parts) - parts[Part::feeding];
    return rest > 0 ? std::optional(total_of(parts) / rest) : std::nullopt;
  }
  std::vector<double> usual;
  for (const Round& round : contender.rounds) {
    if (const auto seconds = usual_step_seconds(round); seconds && round.counts) usual.push_back(*seconds);
  }
  if (usual.empty() || !(survey.free_step_seconds > 0)) return std::nullopt;
  return mean(usual) / *survey.free_step_seconds;
}

double patience_for(const ContenderResult& original, const Result& race) {
  constexpr double least = 12;
  double longest = std::max(original.opening_seconds.value_or(0), step_seconds(race, original).value_or(0));
  for (const Round& round : original.rounds) longest = std::max(longest, round.seconds);
  return std::max({least, 5 * longest, original.startup_seconds.value_or(0) + 8});
}

}  // namespace breakeven
