#include "core/measure/map.h"

#include <fmt/ranges.h>

#include <cmath>

#include "core/basics/format.h"
#include "core/experiment/limits.h"
#include "core/measure/setup.h"

namespace breakeven {
namespace {

bool has_call(const Cell& cell, std::size_t contender, Call call) {
  const Verdict* verdict = cell.verdict(contender);
  return verdict != nullptr && verdict->call == call;
}

// What one width shows.
struct Row {
  std::int64_t width = 0;
  std::int64_t parameters = 0;
  std::vector<std::int64_t> measured;
  std::vector<std::int64_t> won;
  std::size_t columns = 0;

  [[nodiscard]] bool all() const { return won == measured; }
  [[nodiscard]] std::string batches() const {
    if (all()) return measured.size() == columns ? "at every batch" : "at every measured batch";
    if (std::equal(won.rbegin(), won.rend(), measured.rbegin()))
      return fmt::format("from batch {}", won.front());
    if (won.size() > 1 && std::equal(won.begin(), won.end(), measured.begin()))
      return fmt::format("up to batch {}", won.back());
    return fmt::format("at batch {}", fmt::join(won, " and "));
  }
};

std::vector<Row> measured_rows(const MapResult& map, std::size_t contender) {
  std::vector<Row> rows;
  for (const Cell& cell : map.cells) {
    if (cell.verdict(contender) == nullptr || has_call(cell, contender, Call::none)) continue;
    if (rows.empty() || rows.back().width != cell.width)
      rows.push_back({cell.width, cell.parameters, {}, {}, map.plan.batches.size()});
    rows.back().measured.push_back(cell.batch);
    if (has_call(cell, contender, Call::faster)) rows.back().won.push_back(cell.batch);
  }
  return rows;
}

}  // namespace

const Verdict* Cell::verdict(std::size_t contender) const {
  return status == CellStatus::measured && contender >= 1 && contender <= verdicts.size()
             ? &verdicts[contender - 1]
             : nullptr;
}

MapPlan default_map_plan(Workload workload) {
  if (workload == Workload::regression) return {{256, 4096, 65'536, 1'000'000}, {10, 40, 160}};
  if (workload == Workload::cnn) return {{8, 32, 128, 512}, {4, 16, 64}};
  return {{32, 128, 512, 2048}, {64, 256, 1024, 2048}};
}

std::vector<std::int64_t> parse_axis(std::string_view text, std::string_view key) {
  SettingInfo info = find_setting(experiment_settings(), key);
  info.unset.clear();
  std::vector<std::int64_t> values;
  for (const std::string& word :
       split(replace_all(replace_all(std::string(text), ";", ","), " ", ","), ',')) {
    if (!word.empty()) setting_detail::read(info, word, values.emplace_back());
  }
  return values;
}

MapPlan checked(MapPlan plan, const Experiment& experiment) {
  for (auto* axis : {&plan.batches, &plan.widths, &plan.sample_counts}) {
    std::ranges::sort(*axis);
    axis->erase(std::ranges::unique(*axis).begin(), axis->end());
  }
  if (plan.batches.empty() || plan.widths.empty())
    refuse("A map needs at least one batch size and one width.");
  if (const auto cells =
          (std::ssize(plan.batches) * std::ssize(plan.widths)) + std::ssize(plan.sample_counts);
      cells > limits::map_cells) {
    refuse("This map has {} cells, past the limit of {}. Give fewer batch sizes or widths.", cells,
           limits::map_cells);
  }
  if (!(plan.budget_seconds >= 0.1 && plan.budget_seconds <= limits::budget_seconds)) {
    refuse("budget must be from 0.1 to {} seconds, not {}.", format_count(limits::budget_seconds),
           plan.budget_seconds);
  }
  for (const auto& [key, axis] :
       {std::pair("batch", plan.batches), {"width", plan.widths}, {"samples", plan.sample_counts}}) {
    for (const std::int64_t value : axis) validate(with_settings(experiment, {{key, std::to_string(value)}}));
  }
  return plan;
}

std::string map_sentence(const MapResult& map, std::size_t contender) {
  if (contender >= map.contenders.size())
    return "With one contender there is nothing to break even with; the charts show its times.";
  const std::string& first = map.contenders.front();
  const std::string& other = map.contenders[contender];
  const std::vector<Row> rows = measured_rows(map, contender);
  if (rows.empty()) return "No cell has a verdict on " + other + ".";
  const auto judged = std::ranges::count_if(
      map.cells, [&](const Cell& c) { return c.verdict(contender) && !has_call(c, contender, Call::none); });
  // What was not measured may hold the break-even: the large cells are the ones that get skipped.
  const std::string none =
      judged == std::ssize(map.cells)
          ? "There is no break-even in this range"
          : fmt::format("No break-even was found in {} of {} cells", judged, map.cells.size());
  const std::string cell = judged == std::ssize(map.cells) ? "cell" : "measured cell";
  const auto count = [&](Call call) {
    return std::ranges::count_if(map.cells, [&](const Cell& c) { return has_call(c, contender, call); });
  };
  if (std::ranges::all_of(rows, [](const Row& row) { return row.won.empty(); })) {
    if (count(Call::tie) == judged)
      return fmt::format("{}: {} ties with {} in every {}.", none, other, first, cell);
    if (const auto open = count(Call::unclear); open > 0) {
      return fmt::format(
          "No break-even was found in this range: {} beats {} in no {}, but {} of them {} unclear.", other,
          first, cell, open, open == 1 ? "is" : "are");
    }
    return count(Call::slower) == judged
               ? fmt::format("{}: {} is faster than {} in every {}.", none, first, other, cell)
               : fmt::format("{}: {} beats {} in no {}.", none, other, first, cell);
  }
  if (std::ranges::all_of(rows, &Row::all))
    return fmt::format("{}: {} is faster than {} in every {}.", none, other, first, cell);
  // Neighbouring widths that read alike share a clause.
  Names clauses;
  for (auto row = rows.begin(); row != rows.end();) {
    if (row->won.empty()) {
      ++row;
      continue;
    }
    const auto end = std::find_if(row, rows.end(), [&](const Row& next) {
      return next.won.empty() || next.batches() != row->batches();
    });
    std::string widths = fmt::format("at width {}", row->width);
    if (end == rows.end() && rows.size() > 1 && (row->all() || end - row > 1)) {
      widths = fmt::format("from width {} ({} parameters)", row->width, format_rough_count(row->parameters));
    } else if (end - row > 1) {
      widths = fmt::format("at widths {} to {}", row->width, (end - 1)->width);
    }
    clauses.push_back(row->batches() + " " + widths);
    row = end;
  }
  if (clauses.size() > 1) clauses.back() = "and " + clauses.back();
  return fmt::format("{} wins {}.", other, fmt::join(clauses, ", "));
}

std::string scaling_sentence(const MapResult& map) {
  double worst = 1;
  std::string sentence;
  for (std::size_t i = 0; i < map.contenders.size(); ++i) {
    std::vector<std::pair<std::int64_t, double>> paces;
    for (const Cell& cell : map.sample_cells) {
      if (i >= cell.epoch_seconds.size() || cell.failed) continue;
      if (const auto seconds = cell.epoch_seconds[i])
        paces.emplace_back(cell.samples, *seconds / static_cast<double>(cell.samples));
    }
    if (paces.size() < 2) continue;
    const auto [least, most] = std::ranges::minmax(paces, {}, &std::pair<std::int64_t, double>::second);
    const auto& [from, to] = std::minmax(least, most);
    const double ratio = to.second / from.second;
    const double size = std::max(ratio, 1 / ratio);
    if (size < worst) continue;
    worst = size;
    const std::string range =
        fmt::format("from {} to {} samples", format_count((size <= 1.25 ? paces.front() : from).first),
                    format_count((size <= 1.25 ? paces.back() : to).first));
    sentence = size <= 1.25
                   ? fmt::format("Time per sample holds {}, within {}.", range,
                                 format_percent(std::max(size - 1, 0.01)))
                   : fmt::format("Time per sample does not hold {}: on {} it {} {}×.", range,
                                 map.contenders[i], ratio > 1 ? "grows" : "shrinks", format_ratio(size));
  }
  return sentence;
}

std::vector<std::string> map_sentences(const MapResult& map) {
  Names sentences;
  for (std::size_t i = 1; i < std::max<std::size_t>(map.contenders.size(), 2); ++i)
    sentences.push_back(map_sentence(map, i));
  if (const std::string scaling = scaling_sentence(map); !scaling.empty()) sentences.push_back(scaling);
  return sentences;
}

std::vector<std::string> device_names(const std::vector<Contender>& contenders, const DeviceList& list) {
  Names names;
  for (const Contender& contender : contenders) {
    const DeviceInfo& device = *list.find(contender.devices.front());
    if (contender.type() != DeviceType::cpu) add_once(names, device.route + ": " + device.name);
  }
  return names;
}

double next_budget(const MapResult& map) {
  const double budget = map.plan.budget_seconds;
  return map.status == Status::finished || map.status == Status::failed
             ? budget
             : budget - std::fmod(map.seconds, budget);
}

Experiment cell_experiment(const MapResult& map, const Cell& cell) {
  Experiment experiment = map.experiment;
  experiment.batch = cell.batch;
  experiment.width = cell.width;
  if (cell.samples != map.data.shape.count) experiment.samples = cell.samples;
  return experiment;
}

}  // namespace breakeven
