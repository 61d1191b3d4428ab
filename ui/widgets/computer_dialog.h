#pragma once

#include <QDialog>

#include "ui/widgets/banner.h"
#include "ui/widgets/device_choices.h"
#include "ui/work/workspace.h"

class QLineEdit;
class QListWidget;

namespace breakeven::ui {

// Connects to another computer, and lists its devices. Typing its name here is the consent to log in there.
class ComputerDialog : public QDialog {
  Q_OBJECT

 public:
  ComputerDialog(Workspace& workspace, QWidget* parent);

 signals:
  void chosen(const breakeven::Contender& contender);

 private:
  [[nodiscard]] Site typed_site() const;
  void connect_to(const Site& site);
  void show_devices(const Site& site, const DeviceList& list);
  void forget_devices();
  void refresh();

  Workspace& workspace_;
  Banner* banner_;
  QLineEdit* host_;
  std::map<std::string, QLineEdit*> keys_;
  QLabel* state_;
  QListWidget* devices_;
  QPushButton* connect_;
  QPushButton* add_;
  QList<DeviceChoice> choices_;
  std::shared_ptr<Control> control_;
};

}  // namespace breakeven::ui
