#pragma once

#include <QSettings>

#include "ui/exports/rendering.h"
#include "ui/work/worker.h"

namespace breakeven::ui {

// What the pages share: the worker, the devices, the remembered settings, and who is measuring.
class Workspace : public QObject {
  Q_OBJECT

 public:
  explicit Workspace(std::unique_ptr<Backend> backend);

  Worker& worker() { return worker_; }
  QSettings& settings() { return settings_; }

  // Empty until devices_changed has first been sent.
  [[nodiscard]] const DeviceList& devices() const { return devices_; }
  void find_devices();
  // Those of the other computers that were added since the program started.
  [[nodiscard]] const std::vector<DeviceInfo>& far_devices() const { return far_devices_; }
  void add_computer(const DeviceList& list);
  // Whether it was measured with this computer's processor and devices.
  [[nodiscard]] bool is_from_here(const Record& record) const;
  [[nodiscard]] QString python() const { return settings_.value("python").toString(); }
  void choose_python(const QString& path);

  // Two measurements at once would spoil each other, so pages take turns.
  [[nodiscard]] bool measuring() const { return measuring_; }
  void set_measuring(bool measuring);

  [[nodiscard]] ExportStyle export_style() const;

  // File dialogs that remember their folder. They give an empty text when cancelled.
  QString ask_to_save(QWidget* parent, const QString& title, const QString& name, const QStringList& filters);
  QString ask_to_open(QWidget* parent, const QString& title, const QString& filter = {});
  QString ask_for_folder(QWidget* parent, const QString& title);

 signals:
  void devices_changed();
  void computer_added();
  void measuring_changed();
  // A page or a form asks the window for these.
  void example_requested(const QString& name);
  void devices_requested();

 private:
  [[nodiscard]] QString folder() const;
  QString remember(const QString& path);

  QSettings settings_;
  DeviceList devices_;
  std::vector<DeviceInfo> far_devices_;
  bool measuring_ = false;
  Worker worker_;
};

}  // namespace breakeven::ui
