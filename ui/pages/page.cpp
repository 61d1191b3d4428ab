#include "ui/pages/page.h"

#include <QScrollArea>
#include <QScrollBar>
#include <QStackedWidget>

#include "core/basics/encoding.h"
#include "ui/theme/qt_text.h"
#include "ui/widgets/export_dialog.h"

namespace breakeven::ui {

constexpr QMargins sidebar_button_margins(18, 10, 16, 12);

Page::Page(Workspace& workspace, const char* name, const QString& start_text)
    : workspace_(workspace),
      banner_(new Banner),
      column_(new QVBoxLayout),
      origin_(make_label({}, "origin", "origin")),
      origin_row_(make_row({origin_})),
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
  origin_->setTextFormat(Qt::RichText);
  set_origin({});
  origin_row_->setStretch(0, 1);
  banner_->installEventFilter(this);
  auto* top = new QVBoxLayout;
  top->setSpacing(0);
  top->addLayout(origin_row_);
  top->addWidget(headline_);
  column_->setContentsMargins(18, 8, 18, 8);
  column_->setSpacing(6);
  column_->addLayout(top);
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
  controls_->buttons()->layout()->setContentsMargins(sidebar_button_margins);
  sidebar_->show();
}

ChartView* Page::add_picture(const char* name, ChartView::Source source, QRect cells, bool minor) {
  auto* chart = charts_.emplace_back(new ChartView(std::move(source)));
  chart->setObjectName(name);
  cells_ << cells;
  minor_ << minor;
  focus_chart(-1);
  return chart;
}

ChartView* Page::add_chart(const char* name, ChartView::Source source, QRect cells, bool minor) {
  const qsizetype index = charts_.size();
  ChartView* chart = add_picture(name, std::move(source), cells, minor);
  QToolButton* button = make_icon_button("export", "exportChart", tr("Export or copy this chart"));
  connect(button, &QToolButton::clicked, this, [this, index] { show_export(index); });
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
  for (int row = 0; row < grid_->rowCount(); ++row) {
    const bool is_slim = row == 0 && slim_top_ && all.bottom() > 0;
    grid_->setRowStretch(row, row < all.top() || row > all.bottom() || is_slim ? 0 : 1);
  }
  for (int column = 0; column < all.width(); ++column) grid_->setColumnStretch(column, 1);
}

void Page::set_slim_top(bool slim) {
  if (std::exchange(slim_top_, slim) != slim) focus_chart(-1);
}

void Page::set_origin(const QString& text, const QString& mark) {
  const QString badge = QString("<span style='background-color: %1; color: %2'>&nbsp;%3&nbsp;</span>&nbsp; ")
                            .arg(theme().accent.name(), theme().on_accent.name(), mark.toHtmlEscaped());
  origin_->setText((mark.isEmpty() ? QString() : badge) +
                   qt(shortened(text.toStdString(), 200)).toHtmlEscaped());
  origin_->setMaximumHeight(text.isEmpty() ? 0 : QWIDGETSIZE_MAX);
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
  // The sidebar's buttons stay within reach.
  if (controls_ != nullptr) {
    QWidget* buttons = controls_->buttons();
    buttons->layout()->setContentsMargins(presenting ? QMargins() : sidebar_button_margins);
    buttons->setMinimumHeight(0);
    if (presenting) {
      bottom_row_->addWidget(buttons);
    } else {
      sidebar_->layout()->addWidget(buttons);
    }
  }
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
  caution_->setText(cautions.size() > 1 ? tr("%1 Details has more.").arg(first) : first);
  show_caution();
}

void Page::show_caution() { caution_->setVisible(!caution_->text().isEmpty() && banner_->isHidden()); }

bool Page::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::ShowToParent || event->type() == QEvent::HideToParent) show_caution();
  return QWidget::eventFilter(watched, event);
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

std::optional<Figure> Page::figure_to_export() {
  std::optional<Figure> whole = figure();
  if (!whole) banner_->flash(tr("There is nothing to export yet."));
  return whole;
}

ExportStyle Page::slide_style() const {
  ExportStyle style = workspace_.export_style();
  style.sheet = Sheet::slide;
  return style;
}

void Page::save_slide() {
  if (const auto whole = figure_to_export())
    ExportDialog::save(workspace_, *banner_, *whole, whole->slide(), slide_style(), this);
}

void Page::copy_slide() {
  if (const auto whole = figure_to_export()) ExportDialog::copy(*banner_, whole->slide(), slide_style());
}

void Page::show_export(std::optional<qsizetype> chart) {
  if (const auto whole = figure_to_export())
    (new ExportDialog(workspace_, *banner_, *whole, chart, this))->open();
}

}  // namespace breakeven::ui
