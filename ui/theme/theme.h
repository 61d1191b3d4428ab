#pragma once

#include <QColor>
#include <QFont>
#include <array>

namespace breakeven::ui {

// Every colour, named once, and the size of type and lines.
struct Theme {
  bool dark = false;
  double em = 13;  // the type size in pixels; all spacing in charts derives from it
  QColor window, surface, border, faint, muted, text, accent, on_accent, danger, good;
  std::array<QColor, 8> contenders;  // Okabe and Ito's palette, which stays distinct for colour-blind readers
  std::array<QColor, 5> parts;       // of a step

  [[nodiscard]] QFont font(double size = 1, bool bold = false) const;
  // The surface with that much of a colour in it.
  [[nodiscard]] QColor tint(const QColor& colour, double amount) const;
};

Theme make_theme(bool dark, double em);

// Names the system's font for Simplified Chinese after the usual one. Left to itself, a system in another
// language may take a Japanese font, whose characters differ.
void add_chinese_font();

// The window's theme. Setting it restyles every widget.
const Theme& theme();
void set_theme(bool dark, double zoom);

}  // namespace breakeven::ui
