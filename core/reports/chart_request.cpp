#include "core/reports/chart_request.h"

#include "core/platform/files.h"

namespace breakeven {

namespace {

const std::map<std::string, ExportKind> export_suffixes{
    {".png", ExportKind::png},   {".svg", ExportKind::svg},  {".pdf", ExportKind::pdf},
    {".html", ExportKind::html}, {".htm", ExportKind::html}, {".csv", ExportKind::csv}};

}  // namespace

bool is_export(const std::filesystem::path& file) {
  return export_suffixes.contains(lower(utf8(file.extension())));
}

ExportKind export_kind(const std::filesystem::path& file) {
  if (!is_export(file)) refuse("{file} must end in .png, .svg, .pdf, .html or .csv.", utf8(file));
  return export_suffixes.at(lower(utf8(file.extension())));
}

}  // namespace breakeven
