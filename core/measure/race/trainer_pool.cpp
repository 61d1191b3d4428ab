#include "core/measure/race/trainer_pool.h"

namespace breakeven {

Trainer& TrainerPool::trainer(std::size_t slot, const Plan& plan) {
  auto& trainer = trainers_[slot];
  if (!trainer) trainer = factory_(plan);
  return *trainer;
}

void TrainerPool::release(std::size_t slot) {
  if (const auto found = trainers_.find(slot); found != trainers_.end() && found->second)
    found->second->release();
}

void TrainerPool::discard(std::size_t slot) {
  release(slot);
  trainers_.erase(slot);
}

}  // namespace breakeven
