#pragma once

#include <QWidget>

#include "ui/charts/spec.h"
#include "ui/work/workspace.h"

class QComboBox;
class QLabel;
class QProgressBar;
class QToolButton;

namespace breakeven::ui {

// Chooses the data, loads or downloads it on the worker with progress, and shows its first images.
class DataPicker : public QWidget {
  Q_OBJECT

 public:
  // `random` is `images` where the built-in set is random inputs.
  enum class Kind : std::uint8_t { images, random, text };

  explicit DataPicker(Workspace& workspace);

  // The box goes into a form's row; this widget is the preview below it.
  [[nodiscard]] QComboBox* combo() const { return combo_; }
  [[nodiscard]] std::string source() const { return source_; }
  // Known once the data is loaded.
  [[nodiscard]] std::optional<DataShape> shape() const { return shape_; }

  // The first of its images.
  [[nodiscard]] QList<QImage> samples() const { return images_in(preview_); }

  void set_kind(Kind kind);
  // Reads a table again if that changes.
  void set_encoding(const std::string& encoding);
  // Without `by_user` nothing is downloaded and nothing announced. A user's choice that fails is taken back.
  void open(const std::string& source, bool by_user);

 signals:
  void changed();
  void read(const QString& how);
  void failed(const QString& why);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void fill_combo();
  void choose(int index);
  void loaded(const std::string& source, const Dataset& set, bool by_user);

  Workspace& workspace_;
  Kind kind_ = Kind::images;
  std::string source_;
  std::string encoding_;
  std::string own_path_;  // the user's last file stays in the list
  std::optional<DataShape> shape_;
  ChartSpec preview_;
  std::shared_ptr<Control> loading_;
  int request_ = 0;  // an answer to an older request is dropped
  QComboBox* combo_;
  QWidget* busy_;
  QLabel* stage_;
  QProgressBar* bar_;
};

}  // namespace breakeven::ui
