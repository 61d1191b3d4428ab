#pragma once

#include <QWidget>

#include "ui/work/workspace.h"

class QLabel;
class QToolButton;
class QVBoxLayout;

namespace breakeven::ui {

// Who races. Until the user changes something, the list follows this computer's default.
class ContenderList : public QWidget {
  Q_OBJECT

 public:
  explicit ContenderList(Workspace& workspace);

  // Those that are ticked. Empty while the default stands, and refused if none is ticked.
  [[nodiscard]] std::vector<Contender> chosen() const;
  void set_chosen(const std::vector<Contender>& contenders);
  // What the chosen ones were called, and ran on, where they were measured.
  void describe_chosen(const ContenderNames& names, const QStringList& devices);
  [[nodiscard]] bool is_from_elsewhere() const {
    return !entries_.isEmpty() && !entries_[0].name_elsewhere.empty();
  }
  void add(const Contender& contender);
  // Their settings then override a script's own.
  void set_for_script(bool for_script);
  // In place of the workspace's, as for a model that runs in the user's PyTorch. Nothing goes back to those.
  void use_devices(const std::optional<DeviceList>& devices);
  // With those of the computers that were added.
  [[nodiscard]] const DeviceList& devices() const { return devices_; }

 signals:
  void changed();

 protected:
  void changeEvent(QEvent* event) override;

 private:
  struct Entry {
    Contender contender;
    bool ticked = true;
    Note name_elsewhere;
    QString device_elsewhere;
  };

  void follow_devices();
  void add_computer();
  void rebuild();
  QWidget* make_entry(qsizetype index, const QString& name, std::optional<int> colour);
  void edit(qsizetype index, QWidget* beside);
  void user_changed();

  Workspace& workspace_;
  std::optional<DeviceList> other_devices_;
  DeviceList devices_;
  QList<Entry> entries_;
  bool is_default_ = true;
  bool for_script_ = false;
  QVBoxLayout* rows_;
  QToolButton* add_;
  QLabel* no_gpu_;
};

}  // namespace breakeven::ui
