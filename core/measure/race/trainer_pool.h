#pragma once

#include "core/measure/trainer.h"

namespace breakeven {

// Trainers by contender. They outlive a race so that a map's cells, or a lesson's races, can share them.
class TrainerPool {
 public:
  explicit TrainerPool(TrainerFactory factory) : factory_(std::move(factory)) {}
  Trainer& trainer(std::size_t slot, const Plan& plan);
  void release(std::size_t slot);
  // After a failure, so that the next job starts with a new one.
  void discard(std::size_t slot);

 private:
  TrainerFactory factory_;
  std::map<std::size_t, std::unique_ptr<Trainer>> trainers_;
};

}  // namespace breakeven
