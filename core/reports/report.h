#pragma once

#include "core/files/documents.h"
#include "core/reports/table.h"

// What the terminal, the window and the exports say about a result, worded once.
namespace breakeven {

// "Autoencoder, width 256, batch 1024", after the user's label if there is one.
std::string title_of(const Document& document);
std::string title_of(const Result& result);
std::string title_of(const MapResult& map);
std::string english_title_of(const Document& document);
std::string title_with_data(const Result& result);
// A newer Breakeven's, as they stand in the file.
Names unknown_settings_of(const Experiment& experiment);
// Takes a status by its word, as the library keeps it.
Note status_title(const std::string& status);
// "60,000 images (Fashion-MNIST) · Adam · seed 0", then whatever is unusual.
std::string settings_line(const Document& document);
std::string settings_line(const Result& result);
std::string settings_line(const MapResult& map);
// What was chosen for a user's model: "flattened input, cross-entropy".
Note model_reading(const Experiment& experiment);
std::string data_phrase(const DataSummary& data, Workload workload);
// "Apple M1, 8 cores, 17.2 GB · macOS 15.1 · LibTorch 2.14.1 (Accelerate)"
std::string machine_line(const Machine& machine);
// These have no rows for a race without other computers, or without DDP.
Table computers_table(const Result& result);
Table ranks_table(const Result& result);
// The device of each contender that is not the CPU. Empty if there is none.
std::string devices_line(const Result& result);
std::string devices_line(const MapResult& map);

// For reading: one row for each contender, or for each cell.
Table summary_table(const Result& result);
Table explanation_table(const Result& result);
Table phase_table(const Result& result);
Table energy_table(const Result& result);
Table summary_table(const MapResult& map);
Table device_table(const DeviceList& list);
std::string device_details(const DeviceInfo& device);
// "2.6× faster", "tie"
std::string verdict_phrase(const Verdict& verdict);

// That, or why the contender has none.
std::string standing_of(const Result& result, std::size_t index);

// For a spreadsheet, in English: one row for each epoch of each contender, or for each contender in each
// cell.
Table figures_table(const Document& document);

struct HtmlReport {
  std::string title;
  std::vector<std::string> lead;  // in large type
  std::vector<std::string> paragraphs;
  std::vector<std::pair<std::string, std::string>> pictures;  // a description, and a PNG in base 64
  std::vector<Table> tables;
  std::vector<std::string> warnings;
  std::vector<std::string> footer;
  std::string code;  // to type, after a tuning
};
// The text and tables of a result or map; the caller adds the pictures.
HtmlReport report_of(const Document& document);
// One page that needs no other file and runs no script.
std::string to_html(const HtmlReport& report);

}  // namespace breakeven
