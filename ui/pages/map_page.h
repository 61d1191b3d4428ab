#pragma once

#include "ui/pages/page.h"
#include "ui/widgets/experiment_form.h"

namespace breakeven::ui {

class MapPage : public Page {
  Q_OBJECT

 public:
  explicit MapPage(Workspace& workspace);

  [[nodiscard]] std::optional<Figure> figure() const override;
  [[nodiscard]] std::optional<Document> document() const override;

  void start() override;
  [[nodiscard]] QString presenting_hint() const override;
  void play() override;
  void take_over(const Page& old) override;

  // Does nothing but say so while a map is being drawn, and then returns false.
  bool show_map(const MapResult& map);
  void open_data(const QString& path) { form_->open_data(path); }

 signals:
  void cell_chosen(const breakeven::MapResult& map, std::size_t cell);

 protected:
  void redraw() override;

 private:
  void measure(const std::function<void(Lab&, Control&, const MapListener&)>& work);
  void resume();
  void take(const MapResult& map);
  [[nodiscard]] std::size_t rival() const;
  [[nodiscard]] std::size_t slice() const;

  ExperimentForm* form_;
  QComboBox* rival_;
  QPushButton* resume_;
  QPushButton* watch_;
  bool recorded_ = false;  // it was opened, not drawn in this sitting
  MapResult map_;
  double ends_at_ = 0;                  // in the map's seconds
  std::optional<std::size_t> clicked_;  // the line charts run through this cell
};

}  // namespace breakeven::ui
