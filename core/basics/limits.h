#pragma once

#include <cstdint>

// Bounds well above real use. Past them, input is refused before anything large is allocated.
namespace breakeven::limits {

constexpr std::int64_t contenders = 8;
constexpr std::int64_t devices_per_contender = 16;
constexpr std::int64_t width = 1'000'000;
constexpr std::int64_t epochs = 100'000;
constexpr std::int64_t samples = 100'000'000;
constexpr std::int64_t threads = 1024;
constexpr std::int64_t workers = 64;
constexpr std::int64_t trials = 100;
constexpr std::int64_t seed = (std::int64_t{1} << 53) - 1;  // the largest that every JSON reader keeps exact
constexpr std::int64_t text_bytes = 4096;
constexpr std::int64_t image_side = 1024;
constexpr std::int64_t classes = 10'000;
constexpr std::int64_t data_bytes = 4'000'000'000;  // pixels of one data set
constexpr std::int64_t csv_bytes = 16'000'000'000;  // text of one table, unpacked
constexpr std::int64_t csv_line_bytes = 32'000'000;
constexpr std::int64_t archive_bytes = 16'000'000'000;  // unpacked
constexpr std::int64_t files = 2'000'000;               // in a folder or an archive
constexpr std::int64_t picture_pixels = 64'000'000;     // of one PNG or JPEG file, before it is scaled
constexpr std::int64_t input_values = 3 * image_side * image_side;  // of one sample
constexpr std::int64_t corpus_bytes = 200'000'000;                  // the transformer's text
constexpr std::int64_t model_bytes = 64'000'000;  // a model's file; a notebook holds its pictures
constexpr std::int64_t map_cells = 400;
constexpr std::int64_t budget_seconds = 86'400;
constexpr std::int64_t document_bytes = 2'000'000'000;  // an experiment, lesson or result file
constexpr std::int64_t document_values = 30'000'000;    // beside its losses
constexpr std::int64_t document_losses = 100'000'000;
constexpr std::int64_t race_steps = 50'000'000;  // of all contenders, whose losses fit the library's 1 GB
constexpr int document_depth = 32;

}  // namespace breakeven::limits
