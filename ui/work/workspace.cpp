#include "ui/work/workspace.h"

#include <QFileDialog>
#include <QRegularExpression>
#include <QStandardPaths>

#include "core/experiment/engine_choice.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {

Workspace::Workspace(std::unique_ptr<Backend> backend)
    : settings_(qt(home_folder() / "settings.ini"), QSettings::IniFormat), worker_(std::move(backend)) {
  find_devices();
}

void Workspace::find_devices() {
  worker_.submit({[this, python = python().toStdString()](Lab& lab, Control& control) {
                    lab.backend().choose_python(python);
                    worker_.post([this, list = lab.backend().devices(true, control)] {
                      devices_ = list;
                      emit devices_changed();
                    });
                  },
                  [](const Stage&) {}, [this](const QString& why) { emit worker_.noticed(why); }});
}

void Workspace::add_computer(const DeviceList& list) {
  std::erase_if(far_devices_,
                [&](const DeviceInfo& device) { return list.machines.contains(device.id.site); });
  far_devices_.insert(far_devices_.end(), list.devices.begin(), list.devices.end());
  emit computer_added();
}

bool Workspace::is_from_here(const Record& record) const {
  const DeviceInfo* cpu = devices_.find({});
  return cpu != nullptr && cpu->name == record.machine.cpu &&
         std::ranges::all_of(record.experiment.contenders, [&](const Contender& contender) {
           return engine_of(contender) == EngineKind::python ||
                  devices_.find(contender.devices.back()) != nullptr;
         });
}

void Workspace::choose_python(const QString& path) {
  settings_.setValue("python", path);
  find_devices();
}

void Workspace::set_measuring(bool measuring) {
  measuring_ = measuring;
  emit measuring_changed();
}

ExportStyle Workspace::export_style() const {
  const Names sheets = names_of(Sheet{});
  const auto sheet = std::ranges::find(sheets, settings_.value("export/size").toString().toStdString());
  return {sheet == sheets.end() ? Sheet::slide : static_cast<Sheet>(sheet - sheets.begin()), theme().dark,
          std::clamp(settings_.value("export/scale", 2).toDouble(), 1.0, 4.0)};
}

QString Workspace::folder() const {
  const QString remembered = settings_.value("folder").toString();
  return QFileInfo(remembered).isDir() ? remembered
                                       : QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation);
}

QString Workspace::remember(const QString& path) {
  if (!path.isEmpty()) settings_.setValue("folder", QFileInfo(path).absolutePath());
  return path;
}

// A name without a suffix takes that of the chosen filter.
QString Workspace::ask_to_save(QWidget* parent, const QString& title, const QString& name,
                               const QStringList& filters) {
  QFileDialog dialog(parent, title, folder());
  const auto take_suffix = [&](const QString& filter) {
    dialog.setDefaultSuffix(filter.section("*.", 1).chopped(1));
  };
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setNameFilters(filters);
  take_suffix(filters.front());
  connect(&dialog, &QFileDialog::filterSelected, take_suffix);
  static const QRegularExpression unsafe(R"([^\p{L}\p{N}]+)");
  dialog.selectFile(name.toLower().replace(unsafe, " ").trimmed().replace(' ', '-').left(80));
  return remember(dialog.exec() == QDialog::Accepted ? dialog.selectedFiles().value(0) : QString());
}

QString Workspace::ask_to_open(QWidget* parent, const QString& title, const QString& filter) {
  return remember(QFileDialog::getOpenFileName(parent, title, folder(), filter));
}

QString Workspace::ask_for_folder(QWidget* parent, const QString& title) {
  return remember(QFileDialog::getExistingDirectory(parent, title, folder()));
}

}  // namespace breakeven::ui
