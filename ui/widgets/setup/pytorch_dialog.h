#pragma once

#include "ui/widgets/setup/setup_dialog.h"

namespace breakeven::ui {

class PyTorchDialog : public SetupDialog {
  Q_OBJECT

 public:
  PyTorchDialog(Workspace& workspace, QWidget* parent);

 protected:
  void show_state(bool idle) override;

 private:
  QPushButton* download_;
  QPushButton* remove_;
};

}  // namespace breakeven::ui
