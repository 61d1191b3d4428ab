#pragma once

#include <QAbstractTableModel>
#include <QTimer>

#include "core/library/library.h"

namespace breakeven::ui {

// The library's entries as a table whose titles and notes can be edited.
class LibraryModel : public QAbstractTableModel {
  Q_OBJECT

 public:
  enum Column : std::uint8_t { title, created, status, summary, note, count };

  // `translate` may take a moment, so it is asked only for rows that are seen, one at a time.
  LibraryModel(std::function<LibraryEntry(const LibraryEntry&)> translate, QObject* parent);

  void set_entries(std::vector<LibraryEntry> entries);
  [[nodiscard]] const LibraryEntry& entry(int row) const { return entries_.at(row); }

  [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override {
    return parent.isValid() ? 0 : static_cast<int>(entries_.size());
  }
  [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override {
    return parent.isValid() ? 0 : count;
  }
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
  [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
  bool setData(const QModelIndex& index, const QVariant& value, int role) override;

 signals:
  void edited(const breakeven::LibraryEntry& entry);

 private:
  void translate_next();

  std::vector<LibraryEntry> entries_;
  std::function<LibraryEntry(const LibraryEntry&)> translate_;
  std::map<int, LibraryEntry> translated_;  // by row
  mutable QList<int> wanted_;
  QTimer* translator_;
};

}  // namespace breakeven::ui
