#include "core/results/chart_request.h"

#include "core/platform/files.h"

namespace breakeven {

ExportKind export_kind(const std::filesystem::path& file) {
  const std::string suffix = lower(utf8(file.extension()));
  if (suffix == ".png") return ExportKind::png;
  if (suffix == ".svg") return ExportKind::svg;
  if (suffix == ".pdf") return ExportKind::pdf;
  if (suffix == ".html" || suffix == ".htm") return ExportKind::html;
  if (suffix != ".csv") refuse("{} must end in .png, .svg, .pdf, .html or .csv.", utf8(file));
  return ExportKind::csv;
}

}  // namespace breakeven
