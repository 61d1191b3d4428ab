#include <cmath>

#include "core/experiment/subject.h"
#include "core/explain/map_sentences.h"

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
    if (all()) return measured.size() == columns ? Note("at every batch") : Note("at every measured batch");
    if (std::equal(won.rbegin(), won.rend(), measured.rbegin()))
      return Note("from batch {batch}", won.front());
    if (won.size() > 1 && std::equal(won.begin(), won.end(), measured.begin()))
      return Note("up to batch {batch}", won.back());
    return Note("at batch {batches:* and }", won);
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

Note still_open(const Note& contender, const Note& rival, std::int64_t unclear, bool all_measured) {
  if (all_measured && unclear == 1)
    return Note(
        "No break-even was found in this range: {contender} beats {rival} in no cell, but 1 of them is "
        "unclear.",
        contender, rival);
  if (all_measured)
    return Note(
        "No break-even was found in this range: {contender} beats {rival} in no cell, but {unclear} of them "
        "are unclear.",
        contender, rival, unclear);
  if (unclear == 1)
    return Note(
        "No break-even was found in this range: {contender} beats {rival} in no measured cell, but 1 of them "
        "is unclear.",
        contender, rival);
  return Note(
      "No break-even was found in this range: {contender} beats {rival} in no measured cell, but {unclear} "
      "of them are unclear.",
      contender, rival, unclear);
}

// For a contender that wins no cell or every cell. What was not measured may hold the break-even point, since
// the large cells are the ones that get skipped.
Note without_break_even(const MapResult& map, std::size_t contender) {
  const auto count = [&](Call call) {
    return std::ranges::count_if(map.cells,
                                 [&](const Cell& cell) { return has_call(cell, contender, call); });
  };
  const auto judged = count(Call::faster) + count(Call::slower) + count(Call::tie) + count(Call::unclear);
  const bool whole = judged == std::ssize(map.cells);
  const Note& first = map.contenders.front();
  const Note& other = map.contenders[contender];
  if (count(Call::unclear) > 0) return still_open(other, first, count(Call::unclear), whole);
  const Note finding =
      whole ? Note("There is no break-even in this range")
            : Note("No break-even was found in {judged} of {cells} cells", judged, map.cells.size());
  if (count(Call::tie) == judged)
    return about(finding, whole
                              ? Note("{contender} ties with {rival} in every cell.", other, first)
                              : Note("{contender} ties with {rival} in every measured cell.", other, first));
  if (count(Call::tie) > 0)
    return about(finding, whole ? Note("{contender} beats {rival} in no cell.", other, first)
                                : Note("{contender} beats {rival} in no measured cell.", other, first));
  const Note& winner = count(Call::faster) > 0 ? other : first;
  const Note& loser = count(Call::faster) > 0 ? first : other;
  return about(finding, whole
                            ? Note("{winner} is faster than {loser} in every cell.", winner, loser)
                            : Note("{winner} is faster than {loser} in every measured cell.", winner, loser));
}

// Between two sizes of the data set, of which the larger takes `ratio` times as long for each sample.
Note growth_sentence(const Note& contender, std::int64_t least, std::int64_t most, double ratio) {
  if (ratio > 1)
    return Note(
        "Time per sample does not hold from {least:count} to {most:count} samples: on {contender} it grows "
        "{ratio:ratio}×.",
        least, most, contender, ratio);
  return Note(
      "Time per sample does not hold from {least:count} to {most:count} samples: on {contender} it shrinks "
      "{ratio:ratio}×.",
      least, most, contender, 1 / ratio);
}

}  // namespace

Note map_sentence(const MapResult& map, std::size_t contender) {
  if (contender >= map.contenders.size())
    return Note("With one contender there is nothing to break even with; the charts show its times.");
  const Note& other = map.contenders[contender];
  const std::vector<Row> rows = measured_rows(map, contender);
  if (rows.empty()) return Note("No cell has a verdict on {contender}.", other);
  const bool never_wins = std::ranges::all_of(rows, [](const Row& row) { return row.won.empty(); });
  if (never_wins || std::ranges::all_of(rows, &Row::all)) return without_break_even(map, contender);
  if (!subject_of(map.experiment).has_width)
    return Note("{contender} wins {region}.", other, rows.front().batches());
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
    Note widths = Note("at width {width}", row->width);
    if (end == rows.end() && rows.size() > 1 && (row->all() || end - row > 1)) {
      widths = Note("from width {width} ({parameters:rough} parameters)", row->width, row->parameters);
    } else if (end - row > 1) {
      widths = Note("at widths {least} to {most}", row->width, (end - 1)->width);
    }
    clauses.push_back(Note("{batches} {widths}", row->batches(), widths));
    row = end;
  }
  if (clauses.size() == 1) return Note("{contender} wins {region}.", other, clauses.front());
  const Note last = clauses.back();
  clauses.pop_back();
  return Note("{contender} wins {regions:*, }, and {last_region}.", other, clauses, last);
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
    if (!any(Call::slower)) return Note("No clear winner anywhere on this map");
    const Note winner = everyday_name(map.contenders, 0);
    return any(Call::tie) || any(Call::unclear)
               ? Note("{winner} wins wherever there is a clear winner", winner)
               : Note("{winner} wins in every measured cell", winner);
  }
  if (std::ranges::all_of(rows, &Row::all)) return Note("{winner} wins in every measured cell", rival);
  // It starts to win only if it wins the largest job, and loses none that is larger than its first win.
  const bool holds = rows.back().wins_largest() && std::ranges::none_of(map.cells, [&](const Cell& cell) {
                       return cell.width >= first->width && cell.batch >= first->won.front() &&
                              has_call(cell, contender, Call::slower);
                     });
  if (!holds) return Note("{winner} wins in only part of this map", rival);
  if (!first->wins_largest() || (first->all() && first != rows.begin()))
    return Note("{winner} starts to win at width {width}", rival, first->width);
  if (rows.size() == 1) return Note("{winner} starts to win at batch {batch}", rival, first->won.front());
  return Note("{winner} starts to win at width {width}, from batch {batch}", rival, first->width,
              first->won.front());
}

Note map_lead(const MapResult& map, std::size_t contender) {
  const std::vector<Row> rows = measured_rows(map, contender);
  const bool never_wins = std::ranges::all_of(rows, [](const Row& row) { return row.won.empty(); });
  if (contender >= map.contenders.size() || never_wins || std::ranges::all_of(rows, &Row::all))
    return map_sentence(map, contender);
  const auto count = [&](Call call) {
    return std::ranges::count_if(map.cells,
                                 [&](const Cell& cell) { return has_call(cell, contender, call); });
  };
  return Note("Cells won: {wins} by {contender}, {losses} by {rival}. Too close to call: {open}.",
              count(Call::faster), map.contenders[contender], count(Call::slower), map.contenders.front(),
              count(Call::tie) + count(Call::unclear));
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
    sentence =
        size <= 1.25
            ? Note(
                  "Time per sample holds from {least:count} to {most:count} samples, within {share:percent}.",
                  paces.front().first, paces.back().first, std::max(size - 1, 0.01))
            : growth_sentence(map.contenders[i], from.first, to.first, ratio);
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

Note break_even_sentence(const MapResult& map, const BreakEven& point) {
  const std::int64_t high = point.high.value_or(point.batch);
  const Note range =
      point.low ? Note("{low:count} to {high:count}", *point.low, high) : Note("{high:count} at most", high);
  return subject_of(map.experiment).has_width
             ? Note(
                   "Interpolated between the cells of width {width}, the two speeds are equal near batch "
                   "{batch:count} ({range}).",
                   point.width, point.batch, range)
             : Note(
                   "Interpolated between the cells, the two speeds are equal near batch {batch:count} "
                   "({range}).",
                   point.batch, range);
}

}  // namespace breakeven
