#pragma once

#include "ui/pages/library_model.h"
#include "ui/pages/page.h"

class QLineEdit;
class QTableView;

namespace breakeven::ui {

// Every race and map that was run here, and comparisons: of selected entries, or of a class's files.
class LibraryPage : public Page {
  Q_OBJECT

 public:
  explicit LibraryPage(Workspace& workspace);

  [[nodiscard]] std::optional<Figure> figure() const override;
  [[nodiscard]] std::optional<Document> document() const override;
  void take_over(const Page& old) override;
  void merge(const QStringList& paths);

 signals:
  void open_requested(const breakeven::Document& document, bool run_again);

 protected:
  void redraw() override;
  void showEvent(QShowEvent* event) override;

 private:
  QWidget* make_list();
  QPushButton* add_action(QHBoxLayout* row, QPushButton* button, int fewest, int most,
                          const std::function<void()>& action);
  [[nodiscard]] std::vector<LibraryEntry> selected() const;
  void read(const std::function<void()>& action);
  void reload();
  void open_selected(bool run_again);
  void edit(LibraryModel::Column column);
  void compare_selected();
  void delete_selected();
  void show_comparison(std::optional<Comparison> comparison);

  mutable Library library_;  // reading may reconnect
  LibraryModel* model_;
  QTableView* table_;
  QLineEdit* search_;
  QWidget* list_;
  QPushButton* back_;
  std::optional<Comparison> comparison_;
  QList<ChartSpec> charts_shown_;
};

}  // namespace breakeven::ui
