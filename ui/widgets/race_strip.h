#pragma once

#include <QWidget>

#include "core/explain/explanation.h"

namespace breakeven::ui {

// The last races of this sitting side by side, each named by what sets it apart. Hidden until there are two.
class RaceStrip : public QWidget {
  Q_OBJECT

 public:
  RaceStrip();

  void add(const Result& result, const std::optional<Change>& change);
  void take_over(const RaceStrip& old);
  // Marks the race with this id, if it is here.
  void show_current(const std::string& id);
  [[nodiscard]] bool has_other_than(const std::string& id) const;

 signals:
  void chosen(const breakeven::Result& result, const std::optional<breakeven::Change>& change);

 private:
  void rebuild();

  std::vector<Result> results_;
  std::vector<std::optional<Change>> changes_;
};

}  // namespace breakeven::ui
