#pragma once

#include <QWidget>
#include <functional>
#include "core/experiment/experiment.h"
#include "ui/widgets/banner.h"
#include "ui/work/workspace.h"

class QFormLayout;
class QLineEdit;
class QToolButton;

namespace breakeven::ui {

// Chooses the user's script, its arguments and its folder, and asks for consent. It never runs the script.
class ScriptPicker : public QWidget {
  Q_OBJECT

 public:
  ScriptPicker(Workspace& workspace, Banner& banner);

  // Its three fields, and below them itself.
  void add_to(QFormLayout* form);
  void show_in(QFormLayout* form, bool shown);

  // Throws InputError for arguments that can be read in two ways.
  [[nodiscard]] ScriptCall script() const;
  [[nodiscard]] bool has_file() const { return !script_.file.empty(); }
  void set_script(const ScriptCall& script);
  void choose_file();
  // Those of the user's PyTorch, once it has been asked.
  [[nodiscard]] const std::optional<DeviceList>& devices() const { return devices_; }
  // Whether it may run. If not, this asks, and calls `then` once the user has agreed.
  bool has_consent(const Experiment& experiment, const std::function<void()>& then);

 signals:
  void changed();

 private:
  void choose_folder();
  void find_devices();

  Workspace& workspace_;
  Banner& banner_;
  ScriptCall script_;
  std::optional<DeviceList> devices_;
  bool has_asked_ = false;  // for the devices
  QPushButton* file_;
  QLineEdit* arguments_;
  QPushButton* folder_;
  QLabel* state_;
  QToolButton* set_up_;
};

}  // namespace breakeven::ui
