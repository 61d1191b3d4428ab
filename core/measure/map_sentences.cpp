#include <cmath>

#include "core/experiment/width.h"
#include "core/measure/answer.h"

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
  [[nodiscard]] bool wins_largest() const { return !won.empty() && won.back() == measured.back(); }
  [[nodiscard]] Note batches() const {
    if (all()) return measured.size() == columns ? Note("map:every-batch") : Note("map:every-measured-batch");
    if (std::equal(won.rbegin(), won.rend(), measured.rbegin())) return Note("map:from-batch", won.front());
    if (won.size() > 1 && std::equal(won.begin(), won.end(), measured.begin()))
      return Note("map:up-batch", won.back());
    return Note("map:at-batches", won);
  }
};

std::vector<Row> measured_rows(const MapResult& map, std::size_t contender) {
  std::vector<Row> rows;
  for (const Cell& cell : map.cells) {
    if (cell.verdict(contender) == nullptr || has_call(cell, contender, Call::none)) continue;
    if (rows.empty() || rows.back().width != cell.width)
      rows.push_back({cell.width, cell.parameters, {}, {}, map.grid.batches.size()});
    rows.back().measured.push_back(cell.batch);
    if (has_call(cell, contender, Call::faster)) rows.back().won.push_back(cell.batch);
  }
  return rows;
}

}  // namespace

Note map_sentence(const MapResult& map, std::size_t contender) {
  if (contender >= map.contenders.size()) return Note("map:one-contender-nothing");
  const Note& first = map.contenders.front();
  const Note& other = map.contenders[contender];
  const std::vector<Row> rows = measured_rows(map, contender);
  if (rows.empty()) return Note("map:no-cell-verdict", other);
  const auto judged = std::ranges::count_if(
      map.cells, [&](const Cell& c) { return c.verdict(contender) && !has_call(c, contender, Call::none); });
  // What was not measured may hold the break-even: the large cells are the ones that get skipped.
  const Note none = judged == std::ssize(map.cells)
                        ? Note("map:no-break-even")
                        : Note("map:no-break-even-found", judged, map.cells.size());
  const Note cell = judged == std::ssize(map.cells) ? Note("map:cell") : Note("map:measured-cell");
  const auto count = [&](Call call) {
    return std::ranges::count_if(map.cells, [&](const Cell& c) { return has_call(c, contender, call); });
  };
  if (std::ranges::all_of(rows, [](const Row& row) { return row.won.empty(); })) {
    if (count(Call::tie) == judged) return Note("map:ties-every", none, other, first, cell);
    if (const auto open = count(Call::unclear); open > 0) {
      return Note("map:no-break-even-found-range", other, first, cell, open,
                  open == 1 ? Note("map:is") : Note("map:are"));
    }
    return count(Call::slower) == judged ? Note("map:faster-every", none, first, other, cell)
                                         : Note("map:beats-no", none, other, first, cell);
  }
  if (std::ranges::all_of(rows, &Row::all)) return Note("map:faster-every", none, other, first, cell);
  if (!has_width(map.experiment)) return Note("map:wins", other, Notes{rows.front().batches()});
  // Neighbouring widths that read alike share a clause.
  Notes clauses;
  for (auto row = rows.begin(); row != rows.end();) {
    if (row->won.empty()) {
      ++row;
      continue;
    }
    const auto end = std::find_if(row, rows.end(), [&](const Row& next) {
      return next.won.empty() || next.batches() != row->batches();
    });
    Note widths = Note("map:width", row->width);
    if (end == rows.end() && rows.size() > 1 && (row->all() || end - row > 1)) {
      widths = Note("map:width-parameters", row->width, row->parameters);
    } else if (end - row > 1) {
      widths = Note("map:widths", row->width, (end - 1)->width);
    }
    clauses.emplace_back("map:batches-at-widths", row->batches(), widths);
    row = end;
  }
  if (clauses.size() > 1) clauses.back() = Note("map:and", clauses.back());
  return Note("map:wins", other, clauses);
}

Note map_headline(const MapResult& map, std::size_t contender) {
  const std::vector<Row> rows = measured_rows(map, contender);
  if (contender >= map.contenders.size() || rows.empty()) return map_sentence(map, contender);
  const Note rival = everyday_name(map.contenders, contender);
  const auto any = [&](Call call) {
    return std::ranges::any_of(map.cells, [&](const Cell& cell) { return has_call(cell, contender, call); });
  };
  const auto first = std::ranges::find_if(rows, [](const Row& row) { return !row.won.empty(); });
  if (first == rows.end()) {
    if (!any(Call::slower)) return Note("answer:map-nobody");
    const Note winner = everyday_name(map.contenders, 0);
    return any(Call::tie) || any(Call::unclear) ? Note("answer:map-mostly", winner)
                                                : Note("answer:map-always", winner);
  }
  if (std::ranges::all_of(rows, &Row::all)) return Note("answer:map-always", rival);
  // It starts to win only if it wins the largest job, and loses none that is larger than its first win.
  const bool holds = rows.back().wins_largest() && std::ranges::none_of(map.cells, [&](const Cell& cell) {
                       return cell.width >= first->width && cell.batch >= first->won.front() &&
                              has_call(cell, contender, Call::slower);
                     });
  if (!holds) return Note("answer:map-sometimes", rival);
  if (!first->wins_largest() || (first->all() && first != rows.begin()))
    return Note("answer:map-starts-width", rival, first->width);
  if (rows.size() == 1) return Note("answer:map-starts-batch", rival, first->won.front());
  return Note("answer:map-starts", rival, first->width, Note("map:from-batch", first->won.front()));
}

Note scaling_sentence(const MapResult& map) {
  double worst = 1;
  Note sentence;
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
    const Note range = Note("map:samples", (size <= 1.25 ? paces.front() : from).first,
                            (size <= 1.25 ? paces.back() : to).first);
    sentence = size <= 1.25 ? Note("map:time-per-sample", range, std::max(size - 1, 0.01))
                            : Note("map:time-per-sample-does", range, map.contenders[i],
                                   ratio > 1 ? Note("map:grows") : Note("map:shrinks"), size);
  }
  return sentence;
}

Notes map_sentences(const MapResult& map) {
  Notes sentences;
  for (std::size_t i = 1; i < std::max<std::size_t>(map.contenders.size(), 2); ++i)
    sentences.push_back(map_sentence(map, i));
  if (const Note scaling = scaling_sentence(map); !scaling.empty()) sentences.push_back(scaling);
  return sentences;
}

}  // namespace breakeven
