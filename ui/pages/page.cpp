#include "ui/pages/page.h"

#include <QApplication>
#include <QClipboard>
#include <QMenu>
#include <QScrollArea>
#include <QScrollBar>
#include <QStackedWidget>

#include "core/basics/encoding.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {

Page::Page(Workspace& workspace, const char* name, const QString& start_text)
    : workspace_(workspace),
      banner_(new Banner),
      column_(new QVBoxLayout),
      lead_(make_label({}, "lead", "lead")),
      lead_row_(make_row({lead_})),
      body_(new QStackedWidget),
      grid_(new QGridLayout),
      bottom_row_(make_row({})),
      headline_(make_label({}, "headline", "headline")),
      caution_(make_label({}, "notice", "caution")),
      sidebar_(new QFrame),
      details_(make_text_view("details", tr("Details"))),
      details_button_(make_button({}, "showDetails", tr("Every figure, and the reasons for doubt."))) {
  setObjectName(name);
  sidebar_->setObjectName("sidebar");
  sidebar_->setFixedWidth(qRound(theme().em * 25));
  QHBoxLayout* frame = make_row({sidebar_}, 0);
  setLayout(frame);
  frame->addLayout(column_, 1);
  sidebar_->hide();

  auto* charts = new QWidget;
  charts->setLayout(grid_);
  grid_->setContentsMargins({});
  grid_->setSpacing(10);
  auto* scroller = new QScrollArea;
  scroller->setWidget(charts);
  scroller->setWidgetResizable(true);
  scroller->setFocusPolicy(Qt::NoFocus);
  body_->addWidget(scroller);
  body_->addWidget(details_);
  headline_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  headline_->setTextFormat(Qt::RichText);
  caution_->setProperty("tone", "warning");
  caution_->hide();
  lead_row_->setStretch(0, 1);
  column_->setContentsMargins(18, 10, 18, 10);
  column_->setSpacing(6);
  column_->addWidget(headline_);
  column_->addLayout(lead_row_);
  column_->addWidget(caution_);
  column_->addWidget(banner_);
  column_->addWidget(body_, 1);
  column_->addLayout(bottom_row_);

  if (start_text.isEmpty()) {
    bottom_row_->addStretch();
  } else {
    controls_ = new RunControls(workspace, *banner_, start_text, this);
    bottom_row_->addWidget(controls_->progress(), 1);
    connect(controls_, &RunControls::start_requested, this, &Page::start);
    connect(controls_, &RunControls::ended, this, &Page::redraw);
  }
  bottom_row_->addWidget(details_button_);
  details_button_->setCheckable(true);
  connect(details_button_, &QPushButton::toggled, this,
          [this](bool on) { body_->setCurrentIndex(on ? 1 : 0); });
}

void Page::fill_sidebar(QWidget* content) {
  auto* column = new QVBoxLayout(sidebar_);
  column->setContentsMargins(0, 0, 1, 0);
  column->setSpacing(0);
  column->addWidget(content, 1);
  column->addWidget(controls_->buttons());
  controls_->buttons()->layout()->setContentsMargins(18, 10, 16, 14);
  sidebar_->show();
}

ChartView* Page::add_chart(const char* name, ChartView::Source source, QRect cells, bool minor) {
  const qsizetype index = charts_.size();
  auto* chart = charts_.emplace_back(new ChartView(std::move(source)));
  chart->setObjectName(name);
  cells_ << cells;
  minor_ << minor;
  focus_chart(-1);
  QToolButton* button = make_icon_button("export", "exportChart", tr("Export or copy this chart"));
  auto* menu = new QMenu(button);
  menu->addAction(tr("Export this chart…"), this, [this, index] { export_to_file(index); });
  menu->addAction(tr("Copy this chart"), this, [this, index] { copy_to_clipboard(index); });
  button->setMenu(menu);
  chart->add_button(button);
  return chart;
}

void Page::place_chart(qsizetype chart, QRect cells) {
  const bool moved = cells_[chart] != cells;
  cells_[chart] = cells;
  if (moved) focus_chart(-1);
}

void Page::focus_chart(qsizetype chart) {
  focused_ = chart;
  QRect all;
  for (const QRect& cells : cells_) all |= cells;
  for (qsizetype i = 0; i < charts_.size(); ++i) {
    const bool alone = i == chart || (presenting_ && minor_.count(false) == 1);
    const QRect cells = alone ? all : cells_[i];
    grid_->removeWidget(charts_[i]);
    grid_->addWidget(charts_[i], cells.y(), cells.x(), std::max(cells.height(), 1),
                     std::max(cells.width(), 1));
    charts_[i]->setHidden(chart >= 0 ? i != chart : cells.isEmpty() || (presenting_ && minor_[i]));
    charts_[i]->set_scale(i == chart ? 1.5 : 1);
  }
  for (int row = 0; row < all.height(); ++row) grid_->setRowStretch(row, 1);
  for (int column = 0; column < all.width(); ++column) grid_->setColumnStretch(column, 1);
}

void Page::step(int direction) {
  // In the order in which they stand, after the whole page.
  QList<qsizetype> order;
  for (qsizetype i = 0; i < charts_.size(); ++i) {
    if (!cells_[i].isEmpty()) order << i;
  }
  std::ranges::sort(order, {}, [&](qsizetype i) { return std::pair(cells_[i].y(), cells_[i].x()); });
  order.prepend(-1);
  focus_chart(order[(order.indexOf(focused_) + direction + order.size()) % order.size()]);
}

void Page::scroll_by(int direction) {
  for (const auto* area : body_->findChildren<QAbstractScrollArea*>()) {
    QScrollBar* bar = area->verticalScrollBar();
    if (area->isVisible()) bar->setValue(bar->value() + (direction * bar->pageStep() / 3));
  }
}

void Page::set_presenting(bool presenting) {
  sidebar_->setHidden(presenting || sidebar_->layout() == nullptr);
  presenting_ = presenting;
  focus_chart(-1);
}

void Page::set_headline(const QString& text, const QString& small_print, const QString& help) {
  const auto escaped = [](const QString& words) {
    return qt(shortened(words.toStdString(), 300)).toHtmlEscaped();
  };
  headline_->setAccessibleName(text);
  headline_->setAccessibleDescription(small_print);
  headline_->setText(
      escaped(text) +
      QString("&nbsp; <span style='font-size: %1px; font-weight: normal; color: %2; white-space: %3'>")
          .arg(qRound(theme().em))
          .arg(theme().muted.name(), display_width(small_print.toStdString()) < 80 ? "nowrap" : "normal") +
      escaped(small_print) + "</span>");
  headline_->setToolTip(small_print.isEmpty() ? QString() : tooltip(help));
}

void Page::set_cautions(const QStringList& cautions) {
  const QString first = qt(shortened(cautions.value(0).toStdString(), 260));
  say(caution_, cautions.size() > 1 ? tr("%1 Details has more.").arg(first) : first);
}

void Page::changeEvent(QEvent* event) {
  if (event->type() != QEvent::StyleChange) return;
  sidebar_->setFixedWidth(qRound(theme().em * 25));
  QMetaObject::invokeMethod(this, &Page::redraw, Qt::QueuedConnection);
}

void Page::refresh_charts() { std::ranges::for_each(charts_, &ChartView::refresh); }
void Page::reset_zooms() { std::ranges::for_each(charts_, &ChartView::reset_zoom); }
void Page::show_details(bool shown) { details_button_->setChecked(shown); }

void Page::set_details(const std::optional<HtmlReport>& report) {
  const auto warnings = report ? static_cast<int>(report->warnings.size()) : 0;
  details_button_->setEnabled(report.has_value());
  details_button_->setText(warnings == 0 ? tr("Details") : tr("Details (warnings: %1)").arg(warnings));
  if (report) {
    details_->setHtml(rich_text(*report));
  } else {
    show_details(false);
  }
}

std::optional<Figure> Page::part(std::optional<qsizetype> chart) {
  const std::optional<Figure> whole = figure();
  if (!whole) banner_->flash(tr("There is nothing to export yet."));
  return whole && chart ? whole->only(*chart) : whole;
}

void Page::export_to_file(std::optional<qsizetype> chart, qsizetype format) {
  const std::optional<Figure> chosen = part(chart);
  if (!chosen) return;
  QStringList formats{tr("PNG picture (*.png)"), tr("SVG drawing (*.svg)"), tr("PDF document (*.pdf)"),
                      tr("HTML report (*.html)"), tr("CSV of the figures (*.csv)")};
  formats.move(format, 0);
  const QString file = workspace_.ask_to_save(
      this, tr("Export"), qt(chosen->text.title) + (chart ? " " + chosen->charts[0].title : ""), formats);
  if (!file.isEmpty() &&
      banner_->attempt([&] { export_figure(*chosen, workspace_.export_style(), path_of(file)); }))
    banner_->flash_saved(file);
}

void Page::copy_to_clipboard(std::optional<qsizetype> chart) {
  if (const std::optional<Figure> chosen = part(chart)) {
    QApplication::clipboard()->setImage(render_image(*chosen, workspace_.export_style()));
    banner_->flash(tr("The picture is on the clipboard."));
  }
}

}  // namespace breakeven::ui
