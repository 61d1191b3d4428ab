#pragma once

#include <QWidget>

#include "ui/charts/chart_view.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/run_controls.h"

class QGridLayout;
class QStackedWidget;

namespace breakeven::ui {

// What the window asks of every page, and the frame that they share: a sidebar, a headline, a message,
// charts with a details view behind them, and a bottom line.
class Page : public QWidget {
  Q_OBJECT

 public:
  // Nothing until there is something to export. Its charts are in the order of add_chart.
  [[nodiscard]] virtual std::optional<Figure> figure() const = 0;
  // What Save writes.
  [[nodiscard]] virtual std::optional<Document> document() const { return std::nullopt; }
  virtual void start() {}
  // The space bar while presenting.
  virtual void play() { start(); }
  // Goes on from where a page of the same class stands, after a change of language.
  virtual void take_over(const Page& old) = 0;
  // The arrow keys while presenting. By default they step through the charts, one at a time.
  virtual void step(int direction);
  // Whatever is too long for the page.
  void scroll_by(int direction);

  // Null on a page that measures nothing.
  [[nodiscard]] RunControls* controls() const { return controls_; }
  [[nodiscard]] Banner& banner() const { return *banner_; }
  virtual void set_presenting(bool presenting);

  // The keys that this page has while presenting, beside Space, Page Down and Esc.
  [[nodiscard]] virtual QString presenting_hint() const { return tr("← → enlarge a chart"); }

  // The page's main charts under its answer, at the size of a slide.
  void save_slide();
  void copy_slide();
  // With a preview, which opens on this chart.
  void show_export(std::optional<qsizetype> chart = std::nullopt);

 protected:
  // An empty `start_text` makes a page that measures nothing.
  Page(Workspace& workspace, const char* name, const QString& start_text);

  // Brings the words and charts up to date, also after a change of theme.
  virtual void redraw() = 0;
  void changeEvent(QEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;

  void fill_sidebar(QWidget* content);
  // While presenting, a `minor` chart is shown only by itself.
  ChartView* add_chart(const char* name, ChartView::Source source, QRect cells, bool minor = false);
  // One that the page's figure lacks, and that so cannot be exported. These come after its charts.
  ChartView* add_picture(const char* name, ChartView::Source source, QRect cells = {}, bool minor = false);
  // Without cells it is not shown.
  void place_chart(qsizetype chart, QRect cells);
  // The first row of charts then takes only the height that it needs.
  void set_slim_top(bool slim);
  // Above the headline: what that is about. A `mark` stands out before it, as "Recorded".
  void set_origin(const QString& text, const QString& mark = {});
  [[nodiscard]] bool is_presenting() const { return presenting_; }
  // `help` explains the small print.
  void set_headline(const QString& text, const QString& small_print = {}, const QString& help = {});
  // Under the lead, unless the banner is there. Only the first is spelt out.
  void set_cautions(const QStringList& cautions);
  void refresh_charts();
  void reset_zooms();
  // The text behind the Details button, which also counts the warnings. Nothing hides the button.
  void set_details(const std::optional<HtmlReport>& report);
  void show_details(bool shown);

  Workspace& workspace_;
  Banner* banner_;
  RunControls* controls_ = nullptr;
  QVBoxLayout* column_;
  QLabel* origin_;
  QHBoxLayout* origin_row_;  // and buttons to the right of that
  QLabel* lead_;
  QHBoxLayout* lead_row_;  // buttons go to the right of the lead
  QStackedWidget* body_;
  QGridLayout* grid_;
  QHBoxLayout* bottom_row_;

 private:
  [[nodiscard]] std::optional<Figure> figure_to_export();
  [[nodiscard]] ExportStyle slide_style() const;
  void show_caution();
  void focus_chart(qsizetype chart);

  QLabel* headline_;
  QLabel* caution_;
  QFrame* sidebar_;
  QTextBrowser* details_;
  QPushButton* details_button_;
  QList<ChartView*> charts_;
  QList<QRect> cells_;
  QList<bool> minor_;
  bool presenting_ = false;
  bool slim_top_ = false;
  qsizetype focused_ = -1;  // the one chart that is shown, if any
};

}  // namespace breakeven::ui
