#include "ui/pages/library_model.h"

#include <QDateTime>

#include "ui/theme/qt_text.h"

namespace breakeven::ui {

LibraryModel::LibraryModel(std::function<LibraryEntry(const LibraryEntry&)> translate, QObject* parent)
    : QAbstractTableModel(parent), translate_(std::move(translate)), translator_(new QTimer(this)) {
  connect(translator_, &QTimer::timeout, this, &LibraryModel::translate_next);
}

void LibraryModel::translate_next() {
  if (wanted_.isEmpty()) {
    translator_->stop();
    return;
  }
  const int row = wanted_.takeLast();
  translated_[row] = translate_(entry(row));
  emit dataChanged(index(row, title), index(row, summary));
}

void LibraryModel::set_entries(std::vector<LibraryEntry> entries) {
  beginResetModel();
  entries_ = std::move(entries);
  translated_.clear();
  wanted_.clear();
  endResetModel();
}

QVariant LibraryModel::data(const QModelIndex& index, int role) const {
  if (role != Qt::DisplayRole && role != Qt::EditRole && role != Qt::ToolTipRole) return {};
  const bool ready = translated_.contains(index.row());
  if (!ready && is_translated() && !wanted_.contains(index.row())) {
    wanted_ << index.row();
    translator_->start(0);
  }
  const LibraryEntry& e = ready ? translated_.at(index.row()) : entry(index.row());
  const QString text =
      index.column() == created
          ? QDateTime::fromString(qt(e.created), Qt::ISODate).toLocalTime().toString("yyyy-MM-dd HH:mm")
          : qt(Names{e.title, "", worded(status_title(e.status)), e.summary, e.note}.at(index.column()));
  return role == Qt::ToolTipRole ? tooltip(text) : text;
}

QVariant LibraryModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation != Qt::Horizontal || role != Qt::DisplayRole) return {};
  return QStringList{tr("Title"), tr("When"), tr("Status"), tr("Outcome"), tr("Note")}.value(section);
}

Qt::ItemFlags LibraryModel::flags(const QModelIndex& index) const {
  return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable,
                                                   index.column() == title || index.column() == note);
}

bool LibraryModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/) {
  const std::string text = value.toString().trimmed().toStdString();
  if (index.column() == title && text.empty()) return false;
  LibraryEntry& changed = entries_.at(index.row());
  (index.column() == title ? changed.title : changed.note) = text;
  translated_.erase(index.row());
  emit dataChanged(index, index);
  emit edited(changed);
  return true;
}

}  // namespace breakeven::ui
