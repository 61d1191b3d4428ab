#pragma once

#include "core/files/documents.h"
#include "core/reports/table.h"

// Several races side by side: a class's results, or a selection from the library. Nothing is pooled.
namespace breakeven {

// Where the results come from.
struct Origin {
  bool series = false;                  // one person's races, whose settings differ on purpose
  std::vector<std::string> file_names;  // one for each result, or none
  std::optional<Experiment> reference;  // what a class was asked to run
  std::string reference_name;
};

struct Comparison {
  std::vector<Result> results;
  Origin origin;
  std::vector<std::string> titles;              // distinct
  std::vector<std::vector<std::string>> marks;  // how each differs from the reference, or most of the others
  Notes skipped;                                // files, each with its reason
  std::int64_t duplicates = 0;
  std::size_t typical = 0;  // the result with the fewest differences
};

// A result that is given twice counts once. A series is put oldest first.
Comparison compare(std::vector<Result> results, const Origin& origin = {});
// Reads files, and the files under folders. A damaged one is named and skipped; none at all is refused. The
// first experiment file among them is the reference.
Comparison compare_files(const std::vector<std::filesystem::path>& paths, const Control& control,
                         const Reading& reading = {});

// "GPU is faster in 19 of 28 results" with the tally, the ranking of the computers, and for a series what was
// changed.
Notes comparison_sentences(const Comparison& comparison);
// "NVIDIA H100", or on another computer "NVIDIA H100 on lab"
std::string device_with_hosts(const ContenderResult& contender);
// "Core i7-1360P with RTX 4050; NVIDIA H100 on lab"
std::string hardware_of(const Result& result);
// For reading: one row for each result.
Table summary_table(const Comparison& comparison);
// For a spreadsheet, in English: one row for each contender of each result. Mistimed contenders are left out.
Table figures_table(const Comparison& comparison);

}  // namespace breakeven
