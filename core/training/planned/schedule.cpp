#include "core/training/planned/schedule.h"

#include "core/training/process_settings.h"

namespace breakeven::planned {
namespace {

// A quarter of a megabyte, which any core's second cache holds beside what streams through.
constexpr std::int64_t cached_floats = 65'536;

// In whole cache lines, so that no two threads write to one.
Share lines_of(std::int64_t floats, std::size_t member, std::size_t members) {
  const Share lines = share_of((floats + 15) / 16, member, members);
  const std::int64_t first = std::min(16 * lines.first, floats);
  return {first, std::min(16 * lines.count, floats - first)};
}

// The last to have any has the bias too.
Share rows_owned(const Sheet& sheet, std::size_t member, std::size_t members) {
  Share own = lines_of(sheet.inputs, member, members);
  if (own.count > 0 && own.first + own.count == sheet.inputs) ++own.count;
  return own;
}

void run_all(const Tasks& tasks) {
  for (const Task& task : tasks) task();
}

}  // namespace

Schedule::Schedule(const Work& work, Weights& weights, std::size_t threads)
    : work_(work),
      weights_(weights),
      team_(threads),
      by_rows_(!weights.flat().is_cpu() || weights.sheets().front().layer.convolves ||
               weights.flat().numel() <= cached_floats),
      tile_rows_(share_of(work.batch, 0, by_rows_ ? threads : 1).count),
      lanes_(threads),
      losses_(at::zeros({std::ssize(lanes_), 16}, weights.flat().options())),
      loss_(at::zeros({}, losses_.options())) {
  const bool cpu = weights.flat().is_cpu();
  if (by_rows_ && cpu)
    tile_rows_ = std::clamp<std::int64_t>(cached_floats / Tile::floats_for(work, weights), 1, tile_rows_);
  for (std::size_t member = 0; member < threads; ++member) {
    if (member == 0 || (by_rows_ && std::cmp_less(member, work.batch)))
      tiles_.emplace_back(work, weights, current_, tile_rows_);
    lanes_[member] = {cpu ? make_cpu_kernels() : device_kernels()(),
                      losses_[static_cast<std::int64_t>(member)][0]};
  }
  allocate_gradients();
  for (const std::int64_t count : {work.batch, work.data.shape.count % work.batch}) {
    if (count == 0) continue;
    std::vector<Stages>& stages = stages_[count] = std::vector<Stages>(threads);
    team_.run([&](std::size_t member) {
      if (threads > 1) compute_alone_on_this_thread();  // until the region ends
      stages[member] = by_rows_ ? by_rows(member, count) : by_layers(member, count);
    });
  }
}

void Schedule::allocate_gradients() {
  std::int64_t floats = by_rows_ ? weights_.flat().numel() : 0;
  for (const Sheet& sheet : weights_.sheets())
    floats = std::max(floats, (std::min(block_rows(sheet), lines_of(sheet.inputs, 0, threads()).count) + 1) *
                                  sheet.pitch());
  for (std::size_t member = 0; member < (by_rows_ ? tiles_.size() : threads()); ++member)
    lanes_[member].gradient = at::zeros({floats}, losses_.options());
}

void Schedule::mark(Tasks& tasks, std::size_t member, Phase phase) {
  if (member > 0) return;
  tasks.emplace_back([this, phase] {
    if (*current_.ended) (*current_.ended)(phase);
  });
}

Tasks Schedule::whole_pass(std::size_t member, std::int64_t rows, bool adds) {
  const Tile& tile = tiles_[member];
  Lane& lane = lanes_[member];
  const std::vector<Sheet>& sheets = weights_.sheets();
  Tasks tasks;
  tile.gather(tasks, lane, {0, rows});
  mark(tasks, member, Phase::data);
  for (std::size_t layer = 0; layer < sheets.size(); ++layer) tile.forward(tasks, lane, layer, {0, rows});
  tile.loss(tasks, lane, {0, rows}, adds);
  mark(tasks, member, Phase::forward);
  for (std::size_t layer = sheets.size(); layer-- > 0;)
    tile.backward(tasks, lane, layer, rows, {0, sheets[layer].inputs + 1},
                  sheets[layer].within(lane.gradient), adds);
  mark(tasks, member, Phase::backward);
  return tasks;
}

Schedule::Stages Schedule::by_rows(std::size_t member, std::int64_t count) {
  Stages stages{{Phase::backward}, {Phase::optimizer}};
  const Share share = share_of(count, member, threads());
  const auto add_tiles = [&](std::int64_t first, std::int64_t rows, std::int64_t tiles) {
    if (rows == 0 || tiles <= 0) return;
    stages[0].tasks.emplace_back(
        [&lane = lanes_[member], first, rows, tiles, pass = whole_pass(member, rows, first > share.first)] {
          for (lane.first = first; lane.first < first + (rows * tiles); lane.first += rows) run_all(pass);
        });
  };
  const std::int64_t rows = std::min(tile_rows_, share.count);
  const std::int64_t whole = rows > 0 ? share.count / rows : 0;
  add_tiles(share.first, rows, 1);
  add_tiles(share.first + rows, rows, whole - 1);
  add_tiles(share.first + (whole * rows), share.count - (whole * rows), 1);

  const Share own = lines_of(weights_.flat().numel(), member, threads());
  if (own.count == 0) return stages;
  const auto part = [&](const Lane& lane) { return lane.gradient.narrow(0, own.first, own.count); };
  for (std::size_t other = 1; other < threads() && std::cmp_less(other, count); ++other)
    stages[1].tasks.emplace_back([sum = part(lanes_[0]), more = part(lanes_[other])] { sum.add_(more); });
  stages[1].tasks.push_back(weights_.update(own.first, part(lanes_[0])));
  return stages;
}

// A large batch is read once for each block, and so wants taller ones than the cache holds.
std::int64_t Schedule::block_rows(const Sheet& sheet) const {
  return (std::max(cached_floats / sheet.pitch(), std::min<std::int64_t>(work_.batch / 2, 512)) + 16) / 16 *
         16;
}

Schedule::Stages Schedule::by_layers(std::size_t member, std::int64_t count) {
  const Tile& tile = tiles_.front();
  Lane& lane = lanes_[member];
  const std::vector<Sheet>& sheets = weights_.sheets();
  const Share rows = share_of(count, member, threads());
  // With few rows each, the threads had better read a part of the weights than all of them.
  const bool by_outputs = count < 64 * std::ssize(lanes_) && threads() > 1;
  Stages stages{{by_outputs ? Phase::data : Phase::forward}};
  if (rows.count > 0) tile.gather(stages.back().tasks, lane, rows);
  mark(stages.back().tasks, member, Phase::data);
  for (std::size_t layer = 0; layer < sheets.size(); ++layer) {
    const Share outputs = lines_of(sheets[layer].outputs, member, threads());
    if (by_outputs) stages.push_back({Phase::forward});
    if (!by_outputs) tile.forward(stages.back().tasks, lane, layer, rows);
    if (by_outputs && outputs.count > 0) tile.forward(stages.back().tasks, lane, layer, {0, count}, outputs);
  }
  if (by_outputs) stages.push_back({Phase::forward});
  if (rows.count > 0) tile.loss(stages.back().tasks, lane, rows, false);

  for (std::size_t layer = sheets.size(); layer-- > 0;) {
    const Sheet& sheet = sheets[layer];
    Tasks& tasks = stages.emplace_back(Stage{Phase::backward}).tasks;
    const Share own = rows_owned(sheet, member, threads());
    const auto blocks = static_cast<std::size_t>(
        own.count == 0 ? 0 : 1 + (std::max<std::int64_t>(own.count - 2, 0) / block_rows(sheet)));
    for (std::size_t i = 0; i < blocks; ++i) {
      Share block = lines_of(own.count - 1, i, blocks);
      if (i + 1 == blocks) ++block.count;
      block.first += own.first;
      const at::Tensor gradient = lane.gradient.narrow(0, 0, block.count * sheet.pitch());
      tile.backward(tasks, lane, layer, count, block, sheet.rows_in(gradient, block.count), false);
      mark(tasks, member, Phase::backward);
      tasks.push_back(weights_.update(sheet.offset + (block.first * sheet.pitch()), gradient));
      mark(tasks, member, Phase::optimizer);
    }
  }
  return stages;
}

at::Tensor Schedule::run(Picked batch, const PhaseEnded& ended) {
  const std::int64_t count = batch.count();
  current_ = {std::move(batch), count, &ended};
  if (ended) ended(Phase::data);
  if (std::cmp_less(count, threads())) losses_.zero_();
  const std::vector<Stages>& stages = stages_.at(count);
  for (std::size_t stage = 0; stage < stages.front().size(); ++stage) {
    team_.run([&](std::size_t member) { run_all(stages[member][stage].tasks); });
    if (ended) ended(stages.front()[stage].phase);
  }
  current_.batch = {};
  return threads() == 1 ? lanes_.front().loss : at::sum_out(loss_, losses_, at::IntArrayRef{0, 1});
}

}  // namespace breakeven::planned
