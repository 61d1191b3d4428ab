#pragma once

#include <QDialog>

#include "ui/widgets/run_controls.h"

class QCheckBox;
class QProgressBar;

namespace breakeven::ui {

// Adds or removes a large download on the worker, with NVIDIA's terms, progress and cancel. It outlives its
// closing, because the worker may still report to it.
class SetupDialog : public QDialog {
  Q_OBJECT

 public:
  template <typename Dialog>
  static void show_in(QWidget* window, Workspace& workspace) {
    SetupDialog* dialog = window->findChild<Dialog*>();
    if (dialog == nullptr) dialog = new Dialog(workspace, window);
    dialog->refresh();
    dialog->show();
    dialog->raise();
  }

 protected:
  SetupDialog(Workspace& workspace, QWidget* parent);
  // A null stands for stretchable space. Cancel comes last.
  void add_buttons(std::initializer_list<QWidget*> buttons);
  void run(const std::function<void(Control&)>& work, const QString& outcome);
  virtual void show_state(bool idle) = 0;

  Workspace& workspace_;
  Banner* banner_;
  QLabel* state_;
  QLabel* terms_;
  QCheckBox* accept_;

 private:
  void refresh();

  std::shared_ptr<Control> control_;
  QLabel* stage_;
  QProgressBar* bar_;
  QPushButton* cancel_;
};

}  // namespace breakeven::ui
