#include "ui/exports/rendering.h"

#include <QBuffer>
#include <QFontMetrics>
#include <QPageSize>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>

#include "core/platform/outputs.h"
#include "ui/charts/canvas.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {
namespace {

// A paper's sheet is 7 inches wide at 96 to the inch.
QSize sheet_size(Sheet sheet, bool several, bool pair) {
  if (sheet == Sheet::slide) return {1280, 720};
  if (sheet == Sheet::paper) return {672, several ? 620 : 420};
  if (several) return {1280, 860};
  return {pair ? 1280 : 960, 600};
}

double type_size(Sheet sheet, bool several, bool pair) {
  if (sheet == Sheet::paper) return several || pair ? 10 : 11;
  if (sheet == Sheet::standard) return 14;
  if (several) return 15;
  return pair ? 18 : 20;
}

// Lays a figure out on a sheet: the answer and its cause, the charts, then settings and machine.
class Page {
 public:
  Page(const Figure& figure, const ExportStyle& style) : charts_(figure.charts) {
    if (charts_.size() > 1) charts_.removeIf([](const ChartSpec& chart) { return !chart.empty.isEmpty(); });
    // The lanes lead, with what was learned beside them.
    std::ranges::stable_partition(charts_, [](const ChartSpec& chart) { return !chart.pictures.isEmpty(); });
    std::ranges::stable_partition(charts_, [](const ChartSpec& chart) { return !chart.lanes.isEmpty(); });
    const bool several = charts_.size() > 2;
    const bool pair = charts_.size() == 2;

    size_ = sheet_size(style.sheet, several, pair);
    theme_ = make_theme(style.dark, type_size(style.sheet, several, pair));
    has_main_chart_ = several && figure.main == QList<qsizetype>{0} && style.sheet != Sheet::paper;
    margin_ = qRound(theme_.em * 1.6);
    const HtmlReport& text = figure.text;
    above_ << Text{qt(shortened(printable(figure.subject.toStdString()), 200)), theme_.font(1.3, true),
                   theme_.accent};
    for (const QString& line : figure.heading) {
      if (!line.isEmpty())
        above_ << Text{qt(shortened(printable(line.toStdString()), 400)),
                       above_.size() == 1 ? theme_.font(1.8, true) : theme_.font(1.05), theme_.text};
    }
    for (const std::string& line : text.footer)
      below_ << Text{qt(printable(line)), theme_.font(0.75), theme_.muted};
    for (const QString& caution : figure.cautions.mid(0, 2))
      below_ << Text{QObject::tr("Warning: %1").arg(qt(printable(caution.toStdString()))), theme_.font(0.75),
                     theme_.muted};
    if (figure.cautions.size() > 2)
      below_.back().words += QObject::tr(" (and %1 more)").arg(figure.cautions.size() - 2);
    // A long chart, such as a class's, lengthens the sheet and takes its whole width.
    const bool stacked =
        std::ranges::any_of(charts_, [](const ChartSpec& chart) { return chart.least_height > 30; });
    for (qsizetype first = has_main_chart_ ? 1 : 0; first < charts_.size(); first += rows_.back().size()) {
      const bool three =
          charts_.size() > 3 && (charts_.size() - first) % 3 == 0 && style.sheet != Sheet::paper;
      rows_ << charts_.mid(first, stacked || has_main_chart_ ? 1 : three ? 3 : 2);
    }
    size_.setHeight(
        std::max(size_.height(), least_height() + height_of(above_) + height_of(below_) + (2 * margin_)));
    if (const int ninth = (size_.height() + 8) / 9; style.sheet == Sheet::slide && !stacked)
      size_ = {16 * ninth, 9 * ninth};
  }

  [[nodiscard]] QSize size() const { return size_; }

  void paint(QPaintDevice& device, double scale) const {
    Canvas canvas(device, scale);
    canvas.painter().fillRect(QRect(QPoint(), size_), theme_.surface);
    write(canvas.painter(), above_, margin_);
    const int bottom = size_.height() - (margin_ * 3 / 4) - height_of(below_);
    write(canvas.painter(), below_, bottom);
    const int top = margin_ + height_of(above_) + (margin_ / 2);
    const int left = has_main_chart_ ? size_.width() * 13 / 20 : 0;
    if (has_main_chart_)
      canvas.paint_chart({margin_, top, left - margin_, bottom - top - (margin_ / 2)}, charts_.front(),
                         theme_);
    int y = top;
    for (const QList<ChartSpec>& row : rows_) {
      const QSize pitch((size_.width() - left - margin_) / static_cast<int>(row.size()),
                        least_height(row) * (bottom - top) / least_height());
      for (int i = 0; i < row.size(); ++i)
        canvas.paint_chart({left + margin_ + (i * pitch.width()), y, pitch.width() - margin_,
                            pitch.height() - (margin_ / 2)},
                           row[i], theme_);
      y += pitch.height();
    }
  }

 private:
  struct Text {
    QString words;
    QFont font;
    QColor colour;
  };

  [[nodiscard]] int least_height(const QList<ChartSpec>& row) const {
    return qRound(std::max(std::ranges::max(row, {}, &ChartSpec::least_height).least_height, 13.0) *
                  theme_.em);
  }
  [[nodiscard]] int least_height() const {
    int height = 0;
    for (const QList<ChartSpec>& row : rows_) height += least_height(row);
    return height;
  }
  [[nodiscard]] int wrapping(const Text& text) const {
    const QRect column(0, 0, size_.width() - (2 * margin_), 10'000);
    const int width = QFontMetrics(text.font).boundingRect(column, Qt::TextWordWrap, text.words).width();
    return width > column.width() ? Qt::TextWrapAnywhere : Qt::TextWordWrap;
  }
  [[nodiscard]] QRect box_of(const Text& text, int top) const {
    const QRect column(margin_, top, size_.width() - (2 * margin_), 10'000);
    return {column.topLeft(),
            QSize(column.width(),
                  QFontMetrics(text.font).boundingRect(column, wrapping(text), text.words).height() + 3)};
  }
  [[nodiscard]] int height_of(const QList<Text>& texts) const {
    int height = 0;
    for (const Text& text : texts) height += box_of(text, 0).height();
    return height;
  }
  void write(QPainter& painter, const QList<Text>& texts, int top) const {
    for (const Text& text : texts) {
      painter.setFont(text.font);
      painter.setPen(text.colour);
      painter.drawText(box_of(text, top), wrapping(text) | Qt::TextDontClip, text.words);
      top += box_of(text, top).height();
    }
  }

  QList<ChartSpec> charts_;
  QSize size_;
  Theme theme_;
  int margin_ = 0;
  bool has_main_chart_ = false;  // the first, with the others in a column beside it
  QList<QList<ChartSpec>> rows_;
  QList<Text> above_;
  QList<Text> below_;
};

QByteArray png_of(const QImage& image) {
  QBuffer buffer;
  if (!image.save(&buffer, "PNG"))
    refuse("The picture is too large for PNG. Export it as PDF or SVG, or compare fewer results.");
  return buffer.data();
}

QByteArray svg_of(const Page& page) {
  QBuffer buffer;
  QSvgGenerator generator(QSvgGenerator::SvgVersion::Svg11);  // Tiny has no clipping
  generator.setOutputDevice(&buffer);
  generator.setResolution(96);
  generator.setSize(page.size());
  generator.setViewBox(QRect(QPoint(), page.size()));
  generator.setTitle("Breakeven");
  page.paint(generator, 1);
  // Qt writes any character, also those that XML forbids, and a name may come from a file.
  static const QRegularExpression forbidden(R"([\x00-\x08\x0B\x0C\x0E-\x1F\x{FFFE}\x{FFFF}])");
  return QString::fromUtf8(buffer.data()).replace(forbidden, " ").toUtf8();
}

QByteArray pdf_of(const Page& page, const QString& title) {
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  QPdfWriter writer(&buffer);
  writer.setTitle(title);
  writer.setCreator("Breakeven");
  writer.setResolution(96);
  writer.setPageSize(QPageSize(QSizeF(page.size()) * 0.75, QPageSize::Point, {}, QPageSize::ExactMatch));
  writer.setPageMargins({});
  page.paint(writer, 1);
  return buffer.data();
}

std::string html_of(const Figure& figure) {
  HtmlReport report = figure.text;
  const std::string answer = figure.heading.value(0).toStdString();
  if (std::ranges::count(report.lead, answer) == 0) report.lead.insert(report.lead.begin(), answer);
  for (const ChartSpec& chart : figure.charts) {
    if (!chart.empty.isEmpty()) continue;
    const Theme theme = make_theme(false, 14);
    const QRect area(0, 0, 960, std::max(400, qRound(chart.least_height * theme.em)));
    QImage image(area.size() * 2, QImage::Format_RGB32);
    image.fill(theme.surface);
    Canvas(image, 2).paint_chart(area, chart, theme);
    report.pictures.emplace_back(chart.title.toStdString(), png_of(image).toBase64().toStdString());
  }
  return to_html(report);
}

}  // namespace

QImage render_image(const Figure& figure, const ExportStyle& style) {
  const Page page(figure, style);
  const double scale = std::min(style.scale, 30'000.0 / page.size().height());  // Qt paints on nothing taller
  QImage image(page.size() * scale, QImage::Format_RGB32);
  page.paint(image, scale);
  return image;
}

void export_figure(const Figure& figure, const ExportStyle& style, const std::filesystem::path& file) {
  std::string bytes;
  switch (export_kind(file)) {
    case ExportKind::png: bytes = png_of(render_image(figure, style)).toStdString(); break;
    case ExportKind::svg: bytes = svg_of(Page(figure, style)).toStdString(); break;
    case ExportKind::pdf: bytes = pdf_of(Page(figure, style), qt(figure.text.title)).toStdString(); break;
    case ExportKind::html: bytes = html_of(figure); break;
    case ExportKind::csv: bytes = to_csv(figure.figures); break;
  }
  write_output(file, bytes);
}

}  // namespace breakeven::ui
