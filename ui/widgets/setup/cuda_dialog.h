#pragma once

#include "core/setup/cuda_libraries.h"
#include "ui/widgets/setup/setup_dialog.h"

namespace breakeven::ui {

class CudaDialog : public SetupDialog {
  Q_OBJECT

 public:
  CudaDialog(Workspace& workspace, QWidget* parent);

 protected:
  void show_state(bool idle) override;

 private:
  std::optional<CudaOffer> offer_;
  QPushButton* download_;
  QPushButton* from_folder_;
  QPushButton* save_;
  QPushButton* remove_;
};

}  // namespace breakeven::ui
