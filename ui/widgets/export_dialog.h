#pragma once

#include <QDialog>

#include "ui/widgets/banner.h"
#include "ui/work/workspace.h"

class QComboBox;

namespace breakeven::ui {

// Shows a picture before it is saved or copied.
class ExportDialog : public QDialog {
  Q_OBJECT

 public:
  // It opens on that chart, or else on the figure's slide.
  ExportDialog(Workspace& workspace, Banner& banner, Figure figure, std::optional<qsizetype> chart,
               QWidget* parent);

  // Asks for a file, whose suffix chooses the format. A report and a table always hold the whole figure.
  static bool save(Workspace& workspace, Banner& banner, const Figure& whole, const Figure& shown,
                   const ExportStyle& style, QWidget* parent);
  static void copy(Banner& banner, const Figure& figure, const ExportStyle& style);

 private:
  QComboBox* add_remembered(const char* name, const QString& key,
                            const QList<QPair<QString, QString>>& choices, const QString& usual);
  [[nodiscard]] Figure chosen() const;
  void show_preview();

  Workspace& workspace_;
  Figure figure_;
  QComboBox* content_;
  QLabel* preview_;
};

}  // namespace breakeven::ui
