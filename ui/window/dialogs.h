#pragma once

#include <QCoreApplication>

#include "ui/work/workspace.h"

namespace breakeven::ui {

// The windows of the Help menu. None is modal.
class Dialogs {
  Q_DECLARE_TR_FUNCTIONS(Dialogs)

 public:
  static void show_devices(Workspace& workspace, QWidget* parent);
  static void show_selftest(Workspace& workspace, QWidget* parent);
  static void show_guide(QWidget* parent);
  static void show_about(QWidget* parent);
};

}  // namespace breakeven::ui
