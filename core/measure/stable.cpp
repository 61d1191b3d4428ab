#include "core/measure/stable.h"

namespace breakeven {

Trainer& Stable::trainer(std::size_t slot, const Contender& contender) {
  auto& trainer = trainers_[slot];
  if (!trainer) trainer = factory_(contender);
  return *trainer;
}

void Stable::release(std::size_t slot) {
  if (const auto found = trainers_.find(slot); found != trainers_.end() && found->second)
    found->second->release();
}

void Stable::discard(std::size_t slot) {
  release(slot);
  trainers_.erase(slot);
}

}  // namespace breakeven
