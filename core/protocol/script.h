#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>
#include "core/basics/names.h"
#include "core/protocol/plan.h"

namespace breakeven {

// What crosses to and from an engine that runs a user's whole script.

// It has taken these by the time that it has started, since only they show what a step is.
constexpr std::int64_t script_first_steps = 3;

struct ScriptWork {
  std::string name;
  std::string digest;
  std::string path;
  std::string as_named;  // its sys.argv[0]
  Names arguments;
  std::string folder;      // to run in
  std::string cache;       // for its scratch layer and its downloads
  double start_limit = 0;  // seconds until its first step
  double step_limit = 0;
  bool is_surveyed = false;  // after its rounds
  Names moves;               // to patch it with
  std::string survey;        // of an earlier start, which the moves need
};

// As far as its loops and its loader show it.
struct ScriptLength {
  std::optional<std::int64_t> steps_per_epoch;
  std::optional<std::int64_t> epochs;
  std::optional<std::int64_t> steps;  // of the whole job
  bool may_end_early = false;
  std::optional<std::int64_t> batch;
  std::optional<std::int64_t> samples;
  std::int64_t period = 1;    // it does something once in so many epochs
  bool trains_again = false;  // after this job

  bool operator==(const ScriptLength&) const = default;
};

struct Patch {
  std::vector<std::uint8_t> diff;  // in the files' own encodings
  std::string shown;               // the same as text, or a notebook's changed cells

  bool operator==(const Patch&) const = default;
};

struct ScriptStart {
  ScriptLength length;
  Plan plan;           // as it really runs
  double seconds = 0;  // from the start of Python to the end of the first step
  std::string draws;   // equal where the seeded generators have given the same numbers
  Names files;         // of the user's that it has read, by absolute path
  std::optional<Patch> patch;
  bool was_moved = false;  // by itself it would have stayed on the CPU
};

// The first step of an epoch. Its time holds all that an epoch pays once: the validation and saving of the
// one before, and the start of the loader.
struct Opening {
  std::int64_t step = 0;  // in its round
  double seconds = 0;

  bool operator==(const Opening&) const = default;
};

enum class Activity : std::uint8_t {
  loader,
  copies,
  forward,
  backward,
  optimizer,
  waits,
  validation,
  saving,
  other
};
inline Names names_of(Activity /*tag*/) {
  return {"loader", "copies", "forward", "backward", "optimizer", "waits", "validation", "saving", "other"};
}

struct BlamedLine {
  std::string file;  // from the script's folder
  std::int64_t line = 0;
  std::optional<std::int64_t> cell;  // of a notebook, within which `line` then counts
  std::string function;
  double share = 0;
  Activity activity = Activity::other;
  std::string source;

  bool operator==(const BlamedLine&) const = default;
};

// Each such order goes on from the one before.
struct TraceOrder {
  double seconds = 0;       // of ordinary steps
  bool ends_epoch = false;  // early, if no opening has come by then
  bool samples = true;      // the stack
  std::optional<std::int64_t> steps_per_epoch;
  bool from_start = false;       // for the trainer, which then starts the script again
  Names moves;                   // with any, it surveys the script for them in place of all the above
  std::int64_t spare_bytes = 0;  // for samples that a move keeps in memory
};

// A move that would change something in a script.
struct Offer {
  std::string move;
  Note obstacle;  // why it cannot be tried
  Note place;     // where it could be made by hand

  bool operator==(const Offer&) const = default;
};

// One step of one process under DistributedDataParallel. Its exchange includes the wait for slower ranks.
struct RankTime {
  double own_seconds = 0;
  double exchange_seconds = 0;

  bool operator==(const RankTime&) const = default;
};

// Its shares are of a whole epoch.
struct Trace {
  std::map<Activity, double> activities;
  std::vector<BlamedLine> lines;  // the largest first
  double step_seconds = 0;        // of the steps that it saw
  std::optional<double> opening_seconds;
  bool ended = false;
  Names fallbacks;     // operators that ran on the CPU
  std::string survey;  // which only the engine reads
  std::vector<Offer> offers;
  std::optional<double> free_step_seconds;  // while its loader only repeats one batch
  std::vector<RankTime> ranks;
};

}  // namespace breakeven
