#include "ui/theme/theme.h"

#include <QApplication>
#include <QFile>
#include <QFontInfo>
#include <QOperatingSystemVersion>
#include <QPalette>
#include <QRegularExpression>
#include <QStyle>
#include <cmath>

namespace breakeven::ui {
namespace {

Theme& current() {
  static Theme instance = make_theme(false, 13);
  return instance;
}

QString style_sheet(const Theme& t) {
  const QHash<QString, QColor> colours{{"window", t.window},
                                       {"surface", t.surface},
                                       {"border", t.border},
                                       {"faint", t.faint},
                                       {"muted", t.muted},
                                       {"text", t.text},
                                       {"accent", t.accent},
                                       {"onaccent", t.on_accent},
                                       {"danger", t.danger},
                                       {"good", t.good},
                                       {"tint", t.tint(t.accent, 0.14)},
                                       {"right", t.tint(t.good, 0.18)},
                                       {"error", t.tint(t.danger, 0.16)},
                                       {"warning", t.tint(QColor(0xE69F00), 0.2)}};
  QFile file(":/themes/window.qss");
  QString sheet = file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
  static const QRegularExpression word(R"(@(?:([\d.]+)em|([a-z]+)))");
  for (auto match = word.match(sheet); match.hasMatch(); match = word.match(sheet, match.capturedStart())) {
    sheet.replace(match.capturedStart(), match.capturedLength(),
                  match.hasCaptured(1) ? QString("%1px").arg(qRound(match.captured(1).toDouble() * t.em))
                                       : colours.value(match.captured(2)).name());
  }
  return sheet;
}

QPalette palette_of(const Theme& t) {
  QPalette palette(t.text, t.surface, t.surface, t.faint, t.border, t.text, t.text, t.surface, t.window);
  palette.setColor(QPalette::Highlight, t.accent);
  palette.setColor(QPalette::HighlightedText, t.on_accent);
  palette.setColor(QPalette::Link, t.accent);
  palette.setColor(QPalette::PlaceholderText, t.muted);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText})
    palette.setColor(QPalette::Disabled, role, t.muted);
  return palette;
}

}  // namespace

QFont Theme::font(double size, bool bold) const {
  QFont font = QApplication::font();
  font.setPixelSize(qRound(em * size));
  font.setWeight(bold ? QFont::DemiBold : QFont::Normal);
  return font;
}

QColor Theme::tint(const QColor& colour, double amount) const {
  const auto mix = [&](int from, int to) { return qRound(std::lerp(from, to, amount)); };
  return {mix(surface.red(), colour.red()), mix(surface.green(), colour.green()),
          mix(surface.blue(), colour.blue())};
}

Theme make_theme(bool dark, double em) {
  const auto c = [dark](QRgb light, QRgb night) { return QColor(dark ? night : light); };
  return {.dark = dark,
          .em = em,
          .window = c(0xF3F5F8, 0x11151C),
          .surface = c(0xFFFFFF, 0x1B212B),
          .border = c(0xDDE2EA, 0x303947),
          .faint = c(0xAEB7C4, 0x566173),
          .muted = c(0x586273, 0xA3AEBE),
          .text = c(0x1C2330, 0xEBEFF5),
          .accent = c(0x0B6BB5, 0x5AAEF0),
          .on_accent = c(0xFFFFFF, 0x0C1622),
          .danger = c(0xB42318, 0xFF8A7A),
          .good = c(0x00805C, 0x3CC79B),
          .contenders = {c(0x0072B2, 0x56B4E9), c(0xE66F00, 0xF0883E), c(0x009E73, 0x2CC79A),
                         c(0xCC79A7, 0xE08FBD), c(0x56B4E9, 0x3F7FD0), c(0xB89B00, 0xF0E442),
                         c(0x6A4C93, 0xB39DDB), c(0x444444, 0xCCCCCC)},
          .parts = {QColor(0xDDCC77), QColor(0xCC6677), c(0x4B4B9E, 0x7474C9), QColor(0x44AA99),
                    QColor(0xAA4499)}};
}

void add_chinese_font() {
  QFont font = QApplication::font();
  const QOperatingSystemVersion::OSType system = QOperatingSystemVersion::currentType();
  // By its real name, or the Chinese font would come before an alias such as "Sans Serif".
  font.setFamilies(
      {QFontInfo(font).family(), system == QOperatingSystemVersion::Windows ? "Microsoft YaHei UI"
                                 : system == QOperatingSystemVersion::MacOS ? "PingFang SC"
                                                                            : "Noto Sans CJK SC"});
  QApplication::setFont(font);
}

const Theme& theme() { return current(); }

// Fusion on every system: it takes a palette whole, so light, dark and projected all look as designed.
void set_theme(bool dark, double zoom) {
  static const int system_size = std::max(QFontInfo(QApplication::font()).pixelSize(), 13);
  current() = make_theme(dark, system_size * zoom);
  if (qApp->styleSheet().isEmpty()) {
    QApplication::setStyle("Fusion");
    add_chinese_font();
  }
  QApplication::setPalette(palette_of(current()));
  qApp->setStyleSheet(style_sheet(current()));
}

}  // namespace breakeven::ui
