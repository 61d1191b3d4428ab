#pragma once

#include <memory>

#include "core/files/documents.h"

// What was recorded on real GPUs, for showing on a computer without one.
namespace breakeven {

// Those that the File menu offers.
std::vector<Document> recorded_examples();
// By its file's name without the suffix, as "1-race".
Document recorded_example(const std::string& name);

// A GPU against its own CPU.
struct RecordedRace {
  Result race;
  std::shared_ptr<const MapResult> map;  // if the race is one of its cells
  std::size_t cell = 0;
};

// The files of resources/examples, by their names without the suffix.
using Recordings = std::map<std::string, std::string_view>;
const Recordings& shipped_recordings();

// By the logarithms of the batch size and the width, among the races "grid-BATCH-WIDTH". Where no such grid
// has been recorded, it is among the cells of the recorded map. Nothing for another workload than theirs.
std::optional<RecordedRace> nearest_recorded_race(const Experiment& experiment,
                                                  const Recordings& recordings = shipped_recordings());

}  // namespace breakeven
