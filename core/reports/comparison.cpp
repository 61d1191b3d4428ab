#include "core/reports/comparison.h"

#include <iterator>

#include <fmt/ranges.h>

#include <set>

#include "core/basics/format.h"
#include "core/basics/stored.h"
#include "core/experiment/subject.h"
#include "core/explain/answer.h"
#include "core/explain/typical_times.h"
#include "core/measure/judge/doubts.h"
#include "core/measure/setup.h"
#include "core/platform/files.h"
#include "core/reports/differences.h"
#include "core/reports/ranking.h"
#include "core/reports/report.h"

namespace breakeven {
namespace {

std::string joined(const Names& parts, std::string_view separator = worded("; ")) {
  return fmt::format("{}", fmt::join(parts, separator));
}

TableCell count_cell(std::optional<std::int64_t> count) {
  return count ? TableCell(static_cast<double>(*count)) : "";
}

// A spreadsheet names settings by their keys.
enum class Naming : std::uint8_t { plain, keys };

// The data and its size are compared by what was read.
Notes setting_traits(const Experiment& experiment, Naming naming) {
  Notes traits;
  for (const auto& setting : experiment_settings()) {
    if (!setting.changes_the_work || setting.key == "data" || setting.key == "samples") continue;
    const std::string value = shown_value(setting, experiment);
    traits.push_back(naming == Naming::keys
                         ? foreign(setting.key + " " + value)
                         : Note("{label} {value}", setting.label, plain_value(setting, value)));
  }
  const Names unknown = unknown_settings_of(experiment);
  traits.push_back(unknown.empty() ? Note("no settings of a newer Breakeven")
                                   : foreign(joined(unknown, ", ")));
  return traits;
}

// What must be equal for two results to be comparable. Each is also the mark for a result that differs in it.
Notes traits_of(const Result& result, Naming naming) {
  Notes traits = setting_traits(result.experiment, naming);
  Names routes;
  Notes options;
  Names engines;
  for (const ContenderResult& contender : result.contenders) {
    routes.push_back(contender.route);
    const std::string spec = to_spec(contender.contender);
    options.push_back(contains(spec, ",") ? foreign(spec.substr(spec.find(',') + 1)) : Note("defaults"));
    if (contender.facts.contains(fact::pytorch)) engines.push_back(contender.facts.at(fact::pytorch));
  }
  const DataSummary& data = result.data;
  traits.insert(
      traits.end(),
      {Note("other data ({samples:#sample}, sum {sum})", data.shape.count, data.pixel_sum + data.label_sum),
       result.sequential ? Note("one after the other") : Note("taking turns"),
       Note("routes {routes:and}", routes), Note("settings {settings:and}", options),
       Note("Breakeven {version}", result.machine.app_version),
       Note("LibTorch {version}", result.machine.libtorch), Note("BLAS {blas}", result.machine.blas),
       engines.empty() ? Note("no PyTorch") : Note("PyTorch {versions:and}", engines)});
  return traits;
}

Names own_marks(const Result& result) {
  Names marks;
  if (result.machine.on_battery == true) marks.emplace_back(worded("on battery"));
  if (result.machine.low_power == true) marks.emplace_back(worded("low-power mode"));
  if (result.machine.debug_build) marks.emplace_back(worded("debug build"));
  for (const Note& warning : result.warnings) {
    if (has_code(warning, "race:slept")) marks.emplace_back(worded("slept"));
    if (has_code(warning, "race:beside-another")) marks.emplace_back(worded("beside another race"));
  }
  if (!contradictions(result).empty()) marks.emplace_back(worded("its rounds contradict its verdict"));
  if (result.status != Status::finished) marks.push_back(worded(status_title(name_of(result.status))));
  return marks;
}

// In what the settings' own traits leave out: the data, and who races.
bool follows(const Result& result, const Experiment& reference) {
  const auto alike = [](Contender ran, const Contender& asked) {
    if (asked.type() == DeviceType::gpu && ran.type() != DeviceType::cpu) ran.devices = asked.devices;
    return ran == asked;
  };
  const auto file_name = [](const Experiment& experiment) { return path_from(experiment.data).filename(); };
  return result.experiment.samples == reference.samples &&
         file_name(result.experiment) == file_name(reference) &&
         (reference.contenders.empty()
              ? result.contenders.size() == 2
              : std::ranges::equal(result.experiment.contenders, reference.contenders, alike));
}

// Computers name the plain CPU by their own counts of threads, and it is one contender all the same.
Note winner_name(const Result& result, const Duel& duel) {
  const ContenderNames names = titles_of(result);
  const bool counted = !is_cpu_against_gpu(names) && !names[duel.winner()].details.empty() &&
                       result.contenders[duel.winner()].contender == Contender{};
  return counted ? Note("The CPU with all threads") : everyday_name(names, duel.winner());
}

// The value of one trait that has the most weight, or the first of those.
Note usual_trait(const std::vector<Notes>& traits, const std::vector<std::size_t>& weights,
                 std::size_t trait) {
  std::vector<std::pair<Note, std::size_t>> totals;
  for (std::size_t i = 0; i < traits.size(); ++i) {
    auto total = std::ranges::find(totals, traits[i][trait], &std::pair<Note, std::size_t>::first);
    if (total == totals.end()) total = totals.emplace(totals.end(), traits[i][trait], 0);
    total->second += weights[i];
  }
  return std::ranges::max_element(totals, {}, &std::pair<Note, std::size_t>::second)->first;
}

// The marks of each result, and the one with the fewest differences.
std::pair<std::vector<Names>, std::size_t> marks_of(const Comparison& comparison, Naming naming) {
  const std::vector<Result>& results = comparison.results;
  const Origin& origin = comparison.origin;
  std::vector<Notes> traits;
  std::vector<std::size_t> weights;
  std::vector<Names> marks(results.size());
  for (const Result& result : results) {
    // One that follows the reference outweighs all that do not.
    weights.push_back(origin.reference && follows(result, *origin.reference) ? results.size() : 1);
    traits.push_back(traits_of(result, naming));
  }
  // An experiment's file names a model without its digest, which the results have.
  std::optional<Experiment> reference = origin.reference;
  if (reference && !results.empty() && reference->workload == Workload::own)
    reference->own = results[0].experiment.own;
  if (reference && !results.empty() && is_script(*reference))
    reference->script.digest = results[0].experiment.script.digest;
  const Notes asked = reference ? setting_traits(*reference, naming) : Notes();
  for (std::size_t t = 0;
       !traits.empty() && t < traits[0].size() && !(origin.series && naming == Naming::plain); ++t) {
    const Note usual = t < asked.size() ? asked[t] : usual_trait(traits, weights, t);
    for (std::size_t i = 0; i < results.size(); ++i) {
      if (traits[i][t] != usual) marks[i].push_back(worded(traits[i][t]));
    }
  }
  const std::size_t typical = std::ranges::min_element(marks, {}, &Names::size) - marks.begin();
  for (std::size_t i = 0; i < results.size(); ++i)
    std::ranges::copy(own_marks(results[i]), std::back_inserter(marks[i]));
  return {marks, typical};
}

// That of most results, or of the first of those. Empty for the built-in ones.
std::string usual_model(const std::vector<Result>& results) {
  Names models;
  for (const Result& result : results) models.push_back(model_identity(result.experiment));
  const std::multiset<std::string> counts(models.begin(), models.end());
  return models.empty()
             ? ""
             : std::ranges::max(models, {}, [&](const std::string& model) { return counts.count(model); });
}

Names distinct_titles(const Comparison& comparison) {
  const Origin& origin = comparison.origin;
  const Notes differences = origin.series ? differences_of(comparison.results).titles : Notes();
  // A label that a whole series has would only hide what differs.
  const bool one_label = std::ranges::all_of(comparison.results, [&](const Result& result) {
    return result.experiment.label == comparison.results[0].experiment.label;
  });
  Names titles;
  std::map<std::string, int> used;
  for (std::size_t i = 0; i < comparison.results.size(); ++i) {
    const Result& result = comparison.results[i];
    const std::string& label = result.experiment.label;
    const std::string title = shortened(
        printable(origin.series
                      ? (label.empty() || one_label ? "" : term(label) + " · ") + worded(differences[i])
                  : !label.empty()               ? term(label)
                  : i < origin.file_names.size() ? origin.file_names[i]
                                                 : result.machine.cpu),
        60);
    titles.push_back(++used[title] == 1 ? title : fmt::format("{} #{}", title, used[title]));
  }
  return titles;
}

}  // namespace

Comparison compare(std::vector<Result> results, const Origin& origin) {
  Comparison comparison{.origin = origin};
  comparison.origin.file_names.clear();
  if (origin.series) std::ranges::stable_sort(results, {}, &Result::created);
  std::set<std::string> seen;
  const std::string usual = usual_model(results);
  for (std::size_t i = 0; i < results.size(); ++i) {
    Result& result = results[i];
    if (const std::string model = model_identity(result.experiment); !origin.series && model != usual) {
      comparison.skipped.push_back(Note("{result}: It trained {model}, and the others {usual}.",
                                        i < origin.file_names.size() ? origin.file_names[i] : result.id,
                                        model.empty() ? workload_name(result.experiment) : model,
                                        usual.empty() ? Note("a built-in model") : foreign(usual)));
      continue;
    }
    // The measured times tell a copy that was given a new label or id from another run.
    std::string identity;
    for (const ContenderResult& contender : result.contenders) {
      identity += fmt::format("{}|{}|{}|", contender.startup_seconds.value_or(0),
                              contender.training_seconds(), epoch_seconds(result, contender).value_or(0));
    }
    if (seen.insert(identity + result.created + result.machine.cpu).second) {
      comparison.results.push_back(std::move(result));
      if (i < origin.file_names.size()) comparison.origin.file_names.push_back(origin.file_names[i]);
    } else {
      ++comparison.duplicates;
    }
  }
  comparison.titles = distinct_titles(comparison);
  std::tie(comparison.marks, comparison.typical) = marks_of(comparison, Naming::plain);
  return comparison;
}

Notes comparison_sentences(const Comparison& comparison) {
  std::vector<std::pair<Note, std::int64_t>> wins;
  const std::int64_t all = std::ssize(comparison.results);
  std::int64_t open = all;
  for (const Result& result : comparison.results) {
    const auto duel = leading_duel(result);
    if (!duel || !duel->decided()) continue;
    const Note winner = winner_name(result, *duel);
    auto tally = std::ranges::find(wins, winner, &std::pair<Note, std::int64_t>::first);
    if (tally == wins.end()) tally = wins.emplace(wins.end(), winner, 0);
    ++tally->second;
    --open;
  }
  std::ranges::stable_sort(wins, std::greater(), &std::pair<Note, std::int64_t>::second);
  Notes sentences{
      wins.empty() || 2 * wins[0].second <= all ? Note("No overall winner in {results:#result}", all)
      : all == 1                                ? Note("{winner} is faster in the one result", wins[0].first)
      : wins[0].second == all
          ? Note("{winner} is faster in all {results:#result}", wins[0].first, all)
          : Note("{winner} is faster in {wins} of {results:#result}", wins[0].first, wins[0].second, all)};
  Notes tallies;
  for (const auto& [winner, count] : wins) tallies.push_back(Note("{winner}: {count}", winner, count));
  if (open > 0) tallies.push_back(Note("no clear winner: {count}", open));
  if (tallies.size() > 1) sentences.push_back(Note("Wins — {tallies:*; }.", tallies));
  Notes ranked = ranking_sentences(comparison);
  if (leads_with_ranking(comparison)) {
    sentences = ranked;
  } else if (!ranked.empty()) {
    ranked.front() = Note("{headline}.", ranked.front());
    sentences.insert(sentences.end(), ranked.begin(), ranked.end());
  }
  if (comparison.duplicates > 0)
    sentences.push_back(Note("{duplicates:#duplicate} counted once.", comparison.duplicates));
  if (comparison.origin.series) {
    const Notes changed = differences_of(comparison.results).changed;
    sentences.push_back(changed.empty() ? Note("All have the same settings.")
                                        : Note("Changed: {settings:*; }.", changed));
  }
  return sentences;
}

std::string device_with_hosts(const ContenderResult& contender) {
  if (!contender.plan.is_far()) return contender.device;
  return worded(on_hosts(foreign(contender.device), contender.contender));
}

std::string hardware_of(const Result& result) {
  Names here{result.machine.cpu};
  Names parts;
  for (const ContenderResult& contender : result.contenders) {
    if (contender.plan.is_far()) {
      add_once(parts, device_with_hosts(contender));
    } else if (contender.gpu) {
      add_once(here, contender.device);
    }
  }
  parts.insert(parts.begin(), joined(here, worded(" with ")));
  return joined(parts);
}

Table summary_table(const Comparison& comparison) {
  Table table{{worded("Result"), worded("Machine"), worded("Time per epoch"), worded("Against the first"),
               worded("Differs from the rest"), worded("Warnings")}};
  for (std::size_t i = 0; i < comparison.results.size(); ++i) {
    const Result& result = comparison.results[i];
    Names times;
    Names calls;
    for (const ContenderResult& c : result.contenders) {
      const auto seconds = result.has_epochs() ? typical_time(result, c) : std::nullopt;
      if (seconds && !c.mistimed())
        times.push_back(fmt::format("{} {}{}", worded(c.title()), format_seconds(*seconds),
                                    c.epochs.empty() ? worded(" (estimated)") : ""));
    }
    std::ranges::transform(result.verdicts, std::back_inserter(calls), verdict_phrase);
    table.rows.push_back({comparison.titles[i], hardware_of(result), joined(times), joined(calls),
                          joined(comparison.marks[i]), std::to_string(all_warnings(result).size())});
  }
  return table;
}

Table figures_table(const Comparison& comparison) {
  const InEnglish for_scripts;
  const std::vector<Names> marks = marks_of(comparison, Naming::keys).first;
  const Names& files = comparison.origin.file_names;
  Table table{
      {"label",           "id",        "created", "os",     "cpu",   "workload", "batch",         "width",
       "samples",         "contender", "spec",    "device", "route", "status",   "epoch_seconds", "estimated",
       "startup_seconds", "speedup",   "low",     "high",   "call",  "marks",    "warnings",      "name"}};
  for (std::size_t i = 0; i < comparison.results.size(); ++i) {
    const Result& r = comparison.results[i];
    for (std::size_t n = 0; n < r.contenders.size(); ++n) {
      const ContenderResult& c = r.contenders[n];
      if (c.mistimed()) continue;
      const Verdict verdict = r.verdict(n) != nullptr ? *r.verdict(n) : Verdict{};
      table.rows.push_back(
          {r.experiment.label,
           r.id,
           r.created,
           r.machine.os,
           r.machine.cpu,
           workload_name(r.experiment),
           count_cell(is_script(r.experiment) ? r.length.batch : batch_of(r.experiment, r.data.shape)),
           subject_of(r.experiment).has_width ? TableCell(static_cast<double>(r.experiment.width)) : "",
           count_cell(is_script(r.experiment) ? r.length.samples : r.data.shape.count),
           worded(c.title()),
           to_spec(c.contender),
           c.device,
           c.route,
           name_of(c.status),
           cell_of(epoch_seconds(r, c)),
           c.epochs.empty() ? "yes" : "no",
           cell_of(c.startup_seconds),
           cell_of(verdict.speedup),
           cell_of(verdict.low),
           cell_of(verdict.high),
           n > 0 ? name_of(verdict.call) : "",
           joined(marks[i]),
           paragraph({paragraph(worded(r.warnings)), paragraph(worded(c.warnings))}),
           r.experiment.label.empty() && i < files.size() ? files[i] : r.experiment.label});
    }
  }
  return table;
}

}  // namespace breakeven
