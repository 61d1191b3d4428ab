#pragma once

#include <QCoreApplication>

#include "core/measure/map/map.h"
#include "ui/charts/spec.h"

namespace breakeven::ui {

class MapCharts {
  Q_DECLARE_TR_FUNCTIONS(MapCharts)

 public:
  // One contender against the first. A box's id is its cell's index.
  static ChartSpec heat(const MapResult& map, std::size_t contender);
  // Along the row or column of one cell.
  static ChartSpec by_batch(const MapResult& map, std::size_t cell);
  static ChartSpec by_width(const MapResult& map, std::size_t cell);
  static ChartSpec by_samples(const MapResult& map);

  // The cell whose row and column have the most measurements.
  static std::size_t richest_cell(const MapResult& map);

 private:
  static Box cell_box(const MapResult& map, std::size_t index, std::size_t contender);
  static ChartSpec slice(const MapResult& map, const std::vector<Cell>& cells, std::int64_t Cell::* along,
                         const QString& label);
};

}  // namespace breakeven::ui
