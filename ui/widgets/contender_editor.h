#pragma once

#include <QDialog>

#include "ui/widgets/device_choices.h"
#include "ui/widgets/setting_editor.h"
#include "ui/work/workspace.h"

class QLabel;

namespace breakeven::ui {

// A pop-up with one contender's device and settings. Every valid change takes effect at once.
class ContenderEditor : public QDialog {
  Q_OBJECT

 public:
  ContenderEditor(Workspace& workspace, const DeviceList& devices, const Contender& contender,
                  bool for_script, QWidget* parent);

 signals:
  void changed(const breakeven::Contender& contender);

 private:
  void choose_device(int index);
  void apply();
  void offer_pythons();
  void choose_python(int index);

  Workspace& workspace_;
  bool for_script_;
  QList<DeviceChoice> choices_;
  QFormLayout* form_;
  QComboBox* device_;
  QComboBox* python_;
  QList<SettingEditor*> editors_;
  QLabel* spec_;
  bool searched_ = false;
};

}  // namespace breakeven::ui
