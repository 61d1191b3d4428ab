#pragma once

#include <filesystem>
#include <variant>

#include "core/reports/comparison.h"

namespace breakeven {

// `page` is every chart of a race or map on one sheet.
enum class ChartKind : std::uint8_t {
  loss,
  time,
  phases,
  learned,
  map,
  batch,
  width,
  samples,
  page,
  lanes,
  trials,
  lines,
  tuning,
  training
};
inline Names names_of(ChartKind /*tag*/) {
  return {"loss",    "time", "phases", "learned", "map",   "batch",  "width",
          "samples", "page", "lanes",  "trials",  "lines", "tuning", "training"};
}

enum class Sheet : std::uint8_t { standard, slide, paper };
inline Names names_of(Sheet /*tag*/) { return {"standard", "slide", "paper"}; }

enum class ExportKind : std::uint8_t { png, svg, pdf, html, csv };
// Whether the suffix is one of these.
bool is_export(const std::filesystem::path& file);
// By the file's suffix; any other is refused.
ExportKind export_kind(const std::filesystem::path& file);

// A chart to draw, as a plain value, so that the command line can ask for one without knowing Qt.
struct ChartRequest {
  std::variant<Document, Comparison> subject;
  std::optional<ChartKind> kind;  // empty: the subject's main chart
  Sheet sheet = Sheet::standard;
  bool dark = false;
  bool by_seconds = true;
  bool log_scale = true;
  std::filesystem::path file;  // its suffix chooses PNG, SVG, PDF, or an HTML report
};

}  // namespace breakeven
