#pragma once

#include "core/data/load.h"

namespace breakeven {

// Gives an experiment its data, and keeps the last set until its files change. Not thread-safe.
class DataCache {
 public:
  // The regression's set has only a count: each trainer draws the points from the seed.
  std::shared_ptr<const Dataset> get(const Experiment& experiment, const Control& control);

 private:
  std::string key_;
  std::string stamp_;
  std::shared_ptr<const Dataset> whole_;
  std::string part_key_;
  std::shared_ptr<const Dataset> part_;
};

}  // namespace breakeven
