#pragma once

#include <deque>
#include <map>

#include "core/training/planned/team.h"
#include "core/training/planned/tile.h"

namespace breakeven::planned {

// Shares a step among the threads, in one of two ways.
//
// By rows: each takes its part of the batch through the whole network and back, a few rows at a time so that
// they stay in its cache, and the threads' gradients are added up at the end. That suits few weights.
//
// By layers: each owns some rows of every sheet. It finds their gradient a block at a time and updates them
// at once, so the whole gradient is never stored.
class Schedule {
 public:
  Schedule(const Work& work, Weights& weights, std::size_t threads);

  [[nodiscard]] std::size_t threads() const { return team_.size(); }
  at::Tensor run(Picked batch, const PhaseEnded& ended);

 private:
  // The threads wait for each other after every stage, and that counts to its phase.
  struct Stage {
    Phase phase{};
    Tasks tasks;
  };
  using Stages = std::vector<Stage>;

  void allocate_gradients();
  Stages by_rows(std::size_t member, std::int64_t count);
  Tasks whole_pass(std::size_t member, std::int64_t rows, bool adds);
  Stages by_layers(std::size_t member, std::int64_t count);
  [[nodiscard]] std::int64_t block_rows(const Sheet& sheet) const;
  void mark(Tasks& tasks, std::size_t member, Phase phase);

  const Work& work_;
  Weights& weights_;
  Team team_;
  Current current_;
  bool by_rows_;
  std::int64_t tile_rows_;
  std::deque<Tile> tiles_;  // one for each thread, or by layers one for all
  std::vector<Lane> lanes_;
  at::Tensor losses_;
  at::Tensor loss_;
  std::map<std::int64_t, std::vector<Stages>> stages_;  // by the batch's size, and then by thread
};

}  // namespace breakeven::planned
