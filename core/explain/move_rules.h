#pragma once

#include "core/explain/moves.h"

// When each move applies, and what it then changes. The table in moves.cpp names these.
namespace breakeven::rules {

// A contender whose time goes into `cause`.
struct Case {
  const Result& result;
  const ContenderResult& subject;
  Part cause;

  [[nodiscard]] bool waits_for_loader() const {
    return cause == Part::feeding && subject.plan.feed == Feed::loader;
  }
  [[nodiscard]] bool batch_can_grow() const { return result.epoch_steps() > 1; }
};

// These change a contender's keys.
using KeyRule = std::optional<Advice>(const Case&);
KeyRule single_precision;
KeyRule fastest_recipe;
KeyRule resident_data;
KeyRule loader_workers;
KeyRule pinned_memory;
KeyRule fused_optimizer;
KeyRule larger_job;
KeyRule one_device;
KeyRule other_threads;
KeyRule half_precision;
KeyRule tuned_recipe;

// One way to make a move in a script. Its edit is in the engine's scripts/tuning/moves.py, under the move's
// name.
struct Edit {
  Note title;
  std::optional<std::int64_t> value;
  std::string code;  // in place of its row's
};

// These patch a script. Whether it has a use for each shows only in its survey.
using PatchRule = std::vector<Edit>(const Result&, const ContenderResult&);
PatchRule patch_slicing;
PatchRule patch_resident_data;
PatchRule patch_samples;
PatchRule patch_persistence;
PatchRule patch_workers;
PatchRule patch_pinning;
PatchRule patch_optimizer;
PatchRule patch_threads;
PatchRule patch_cudnn;
PatchRule patch_channels;
PatchRule patch_compiling;
PatchRule patch_precision;
PatchRule patch_batch;

}  // namespace breakeven::rules
