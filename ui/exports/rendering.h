#pragma once

#include "ui/exports/figure.h"
#include "ui/theme/theme.h"

namespace breakeven::ui {

struct ExportStyle {
  Sheet sheet = Sheet::standard;
  bool dark = false;
  double scale = 2;  // of a PNG's pixels
};

QImage render_image(const Figure& figure, const ExportStyle& style);

// By its suffix the file is PNG, SVG, PDF, an HTML report or CSV. It is replaced in one step or not at all.
void export_figure(const Figure& figure, const ExportStyle& style, const std::filesystem::path& file);

}  // namespace breakeven::ui
