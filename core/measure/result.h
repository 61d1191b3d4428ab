#pragma once

#include "core/experiment/name.h"
#include "core/measure/trainer.h"
#include "core/measure/tuning.h"
#include "core/platform/machine.h"

namespace breakeven {

// `interrupted` is a race whose program was killed.
enum class Status : std::uint8_t { running, finished, stopped, failed, interrupted };
inline Names names_of(Status /*tag*/) { return {"running", "finished", "stopped", "failed", "interrupted"}; }

enum class Call : std::uint8_t { none, faster, slower, tie, unclear };
inline Names names_of(Call /*tag*/) { return {"none", "faster", "slower", "tie", "unclear"}; }

struct Round {
  std::int64_t steps = 0;
  double seconds = 0;
  std::optional<double> began;    // seconds into its race; version 1 does not say
  bool counts = true;             // towards the verdict: see pace.h
  std::vector<Opening> openings;  // a script's
  bool restarted = false;         // the script had ended, and was started again for this round

  bool operator==(const Round&) const = default;
};

// What one contender did in one trial.
struct Run {
  std::vector<Round> rounds;
  Step step = Step::autograd;  // as it really ran, which may be a fall-back
  std::int64_t workers = 0;
  std::optional<std::int64_t> threads;
  bool alone = false;  // it did not take turns with its rivals
  Notes warnings;
  Note objection;                         // why it may enter no comparison
  std::optional<double> opening_seconds;  // as in ContenderResult

  bool operator==(const Run&) const = default;
};

// One measurement of all contenders: a race, a short repeat of it, or a visit to a map's cell.
struct Trial {
  std::vector<Run> runs;
  std::int64_t epoch_steps = 1;
  bool of_script = false;
  std::map<std::size_t, std::int64_t> own_epoch_steps;  // of each run that has a batch size of its own

  bool operator==(const Trial&) const = default;
};

struct Epoch {
  double seconds = 0;
  double loss = 0;

  bool operator==(const Epoch&) const = default;
};

// One contender against the first. `speedup` is the first one's time over this one's.
struct Verdict {
  std::int64_t contender = 0;
  std::optional<double> speedup;
  std::optional<double> low;
  std::optional<double> high;
  Call call = Call::none;
  std::int64_t rounds = 0;
  Note reason;                         // why the call is `none`
  std::int64_t trials = 1;             // separate runs, such as a map's visits to a cell
  bool covers_next_run = false;        // and not just this one
  std::vector<double> trial_speedups;  // with more than one

  bool operator==(const Verdict&) const = default;
};

// Of one contender, from a pass of its own.
struct Energy {
  double joules_per_epoch = 0;
  double watts = 0;
  double idle_watts = 0;
  std::string meter;
  bool whole = false;  // the meters take in all that this contender computes on

  [[nodiscard]] double joules_above_idle() const {
    return watts > idle_watts ? joules_per_epoch * (1 - (idle_watts / watts)) : 0;
  }
  bool operator==(const Energy&) const = default;
};

// What a model answered in mid-race. Only a contender's first one holds the examples' inputs.
struct Glimpse {
  std::int64_t step = 0;
  Evaluation answers;

  bool operator==(const Glimpse&) const = default;
};

// Another computer that a contender ran on.
struct FarComputer {
  std::string host;
  Machine machine;                   // with the cores that were allotted
  std::optional<double> other_load;  // of those cores, that other programs kept busy during its rounds

  bool operator==(const FarComputer&) const = default;
};

struct ContenderResult {
  Contender contender;  // as it was asked for
  Plan plan;
  Name name;
  std::string device;
  std::string route;
  bool gpu = false;
  Status status = Status::running;
  Note error;
  std::optional<double> startup_seconds;
  bool warm_device = false;  // start-up leaves out the device's own, which earlier work had paid for
  std::optional<std::int64_t> threads;
  bool mixed = false;
  Facts facts;
  Notes warnings;
  std::vector<Round> rounds;
  std::vector<float> losses;  // one for each step
  std::vector<Epoch> epochs;  // finished ones only
  std::optional<Evaluation> evaluation;
  std::optional<Profile> profile;
  std::vector<Glimpse> glimpses;
  std::vector<float> steady_losses;  // of an untimed pass without dropout, if the model has any
  std::optional<Energy> energy;
  std::vector<Run> repeats;  // its part in each trial after the race itself
  std::vector<FarComputer> computers;
  std::vector<RankTime> ranks;  // under DDP, from a pass after the rounds
  // These are a script's.
  std::optional<double> opening_seconds;  // of an epoch, from a pass after rounds that held none
  std::map<Activity, double> activities;  // shares of an epoch
  std::vector<BlamedLine> lines;
  std::optional<ScriptLength>
      length;  // in place of the result's, where a patch or DDP gives it another batch size

  [[nodiscard]] double training_seconds() const;
  // The name, with "mixed" if operators fell back to the CPU. Charts, tables and sentences all use it.
  [[nodiscard]] Name title() const;
  [[nodiscard]] bool mistimed() const { return plan.mistake != Mistake::none; }
  bool operator==(const ContenderResult&) const = default;
};

// What races and maps both record about themselves.
struct Record {
  std::string id;
  std::string created;  // ISO 8601, UTC
  Status status = Status::running;
  Machine machine;
  Experiment experiment;
  DataSummary data;
  bool sequential = false;  // how it ran, whatever the experiment asked for
  Notes warnings;

  bool operator==(const Record&) const = default;
};

struct ModelFacts {
  std::int64_t parameters = 0;  // as an engine counted them
  std::optional<double> flops;  // of one sample's matrix products, forward and backward

  bool operator==(const ModelFacts&) const = default;
};

struct Result : Record {
  ScriptLength length;  // of a script
  std::optional<Tuning> tuning;
  ModelFacts model;
  std::vector<ContenderResult> contenders;
  std::vector<float> reference_losses;  // the CPU's first losses, where no contender supplies them
  std::vector<Verdict> verdicts;
  std::optional<std::int64_t> planned_steps;  // of each contender, in a sampled race that was stopped

  [[nodiscard]] std::int64_t epoch_steps() const {
    return length.steps_per_epoch.value_or(steps_per_epoch(experiment, data.shape));
  }
  [[nodiscard]] std::int64_t epoch_steps(const ContenderResult& contender) const {
    return contender.length ? contender.length->steps_per_epoch.value_or(1) : epoch_steps();
  }
  // A script's loop may have none.
  [[nodiscard]] bool has_epochs() const { return !is_script(experiment) || length.steps_per_epoch; }
  [[nodiscard]] bool sampled() const { return experiment.sample_seconds.has_value(); }
  // Null for the first contender, and before any is judged.
  [[nodiscard]] const Verdict* verdict(std::size_t contender) const;
  // The most that any contender finished.
  [[nodiscard]] std::int64_t epochs_done() const;
  bool operator==(const Result&) const = default;
};

ContenderNames titles_of(const Result& result);
// That of its first device.
const Machine& machine_of(const Result& result, const ContenderResult& contender);

struct RoundDone {
  std::size_t contender = 0;
  Steps steps;
  std::optional<Glimpse> glimpse;
};

// Adds a round, and closes the epochs that end in it. The race, the window and the library all use
// this, so their copies of a result stay equal.
void add_round(Result& result, const RoundDone& round);

// In the first `steps` steps, of which each epoch's last may be short. A script's step counts as one.
double samples_in(const Result& result, double steps);

// A typical step, with its share of what an epoch pays once.
std::optional<double> step_seconds(const Result& result, const ContenderResult& contender);
// The median of the finished epochs, or where there is none an estimate from the rounds.
std::optional<double> epoch_seconds(const Result& result, const ContenderResult& contender);
// Of all its devices together. Unknown for a script whose epoch is not one pass over its data set.
std::optional<double> samples_per_second(const Result& result, const ContenderResult& contender);

}  // namespace breakeven
