#include "ui/widgets/contender_list.h"

#include <QCheckBox>
#include <QMenu>
#include <QScreen>

#include "core/basics/limits.h"
#include "core/experiment/engine_choice.h"
#include "core/reports/differences.h"
#include "ui/charts/inks.h"
#include "ui/theme/qt_text.h"
#include "ui/widgets/computer_dialog.h"
#include "ui/widgets/contender_editor.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/setup/cuda_dialog.h"

namespace breakeven::ui {
namespace {

// Explains the words in a contender's name.
QString settings_help(const Contender& contender) {
  QString help;
  for (const auto& setting : contender_settings()) {
    if (setting.get(contender) != setting.get({}))
      help += "\n\n" + qt(about(setting.label, plain_value(setting, setting.get(contender)))) + "\n" +
              qt(setting.help);
  }
  return help;
}

}  // namespace

ContenderList::ContenderList(Workspace& workspace)
    : workspace_(workspace),
      rows_(new QVBoxLayout),
      add_(make_tool_button(tr("+ Add contender"), "addContender",
                            tr("Race another device, or the same one with other settings."), "link")),
      no_gpu_(make_label(tr("Looking for devices…"), "muted", "noGpu")) {
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(1);
  rows_->setSpacing(3);
  column->addLayout(rows_);
  column->addLayout(make_row({add_, nullptr}));
  QToolButton* why = make_tool_button(tr("Why?"), "whyNoGpu",
                                      tr("The devices that were found, and what is missing."), "link");
  why->hide();
  QHBoxLayout* absence = make_row({no_gpu_, why});
  absence->setStretch(0, 1);
  column->addLayout(absence);
  connect(why, &QToolButton::clicked, &workspace, &Workspace::devices_requested);
  QToolButton* cuda =
      make_tool_button(tr("Add CUDA…"), "addCuda", tr("Get NVIDIA's own libraries for your card."), "link");
  cuda->hide();
  column->addLayout(make_row({cuda, nullptr}));
  connect(cuda, &QToolButton::clicked, this,
          [this] { SetupDialog::show_in<CudaDialog>(window(), workspace_); });
  connect(&workspace, &Workspace::devices_changed, cuda, [this, cuda, why] {
    why->setVisible(workspace_.devices().best_gpu() == nullptr || !workspace_.devices().notes.empty());
    cuda->setVisible(workspace_.devices().can_add_cuda);
  });
  add_->setMenu(new QMenu(add_));
  connect(&workspace, &Workspace::devices_changed, this, &ContenderList::follow_devices);
  connect(&workspace, &Workspace::computer_added, this, &ContenderList::follow_devices);
  devices_ = workspace.devices();
}

std::vector<Contender> ContenderList::chosen() const {
  std::vector<Contender> contenders;
  if (is_default_) return contenders;
  for (const Entry& entry : entries_) {
    if (entry.ticked) contenders.push_back(entry.contender);
  }
  if (contenders.empty()) refuse(note_from(tr("Tick or add at least one contender.")));
  return contenders;
}

void ContenderList::set_chosen(const std::vector<Contender>& contenders) {
  const DeviceList& devices = this->devices();
  is_default_ = contenders.empty();
  entries_.clear();
  for (Contender contender :
       is_default_ && !devices.devices.empty() ? default_contenders(devices) : contenders) {
    if (contender.type() == DeviceType::gpu && devices.best_gpu() != nullptr &&
        engine_of(contender) != EngineKind::python)
      contender.devices = {devices.best_gpu()->id};
    entries_ << Entry{contender};
  }
  rebuild();
}

void ContenderList::describe_chosen(const ContenderNames& names, const QStringList& devices) {
  for (qsizetype i = 0; i < std::min(entries_.size(), devices.size()); ++i) {
    entries_[i].name_elsewhere = names.at(i);
    entries_[i].device_elsewhere = devices[i];
  }
  rebuild();
}

void ContenderList::add(const Contender& contender) {
  entries_ << Entry{contender};
  user_changed();
}

void ContenderList::set_for_script(bool for_script) {
  const bool leaves_scripts = for_script_ && !for_script;
  for_script_ = for_script;
  if (!leaves_scripts) return;
  for (Entry& entry : entries_) entry.contender.insisted.clear();
  rebuild();
}

void ContenderList::use_devices(const std::optional<DeviceList>& devices) {
  const auto listed = [](const std::optional<DeviceList>& list) {
    return list ? list->devices : std::vector<DeviceInfo>();
  };
  const bool differ = listed(other_devices_) != listed(devices);
  other_devices_ = devices;
  if (differ) follow_devices();
}

void ContenderList::user_changed() {
  is_default_ = false;
  for (Entry& entry : entries_) entry = {entry.contender, entry.ticked};
  rebuild();
  emit changed();
}

void ContenderList::follow_devices() {
  devices_ = other_devices_.value_or(workspace_.devices());
  std::ranges::copy(workspace_.far_devices(), std::back_inserter(devices_.devices));
  const DeviceList& devices = devices_;
  add_->menu()->clear();
  for (const DeviceChoice& choice : device_choices(devices)) {
    add_->menu()->addAction(QString(choice.title).replace('&', "&&"), this,
                            [this, choice] { add(choice.contender); });
  }
  add_->menu()->addSeparator();
  add_->menu()->addAction(tr("Add a computer…"), this, &ContenderList::add_computer);
  say(no_gpu_, devices.best_gpu() == nullptr ? tr("No GPU can be used.")
               : devices.notes.empty()       ? QString()
                                             : tr("A device may be missing."));
  no_gpu_->setToolTip(tooltip(paragraph_of(qt(devices.notes))));
  if (is_default_) set_chosen({});
  rebuild();
  emit changed();
}

void ContenderList::add_computer() {
  auto* dialog = findChild<ComputerDialog*>();
  if (dialog == nullptr) {
    dialog = new ComputerDialog(workspace_, this);
    connect(dialog, &ComputerDialog::chosen, this, &ContenderList::add);
  }
  dialog->open();
}

void ContenderList::changeEvent(QEvent* event) {
  if (event->type() == QEvent::StyleChange)
    QMetaObject::invokeMethod(this, &ContenderList::rebuild, Qt::QueuedConnection);
}

// Rows are made anew at each change, since one contender's name and colour depend on the others.
void ContenderList::rebuild() {
  const QWidget* focused = isAncestorOf(focusWidget()) && focusWidget()->hasFocus() ? focusWidget() : nullptr;
  const QString focus = focused != nullptr ? focused->objectName() : QString();
  while (const QLayoutItem* item = rows_->takeAt(0)) {
    item->widget()->hide();  // or a row that was just added would come up as a window
    item->widget()->setParent(nullptr);
    item->widget()->deleteLater();
    delete item;
  }
  std::vector<Contender> contenders;
  std::vector<Contender> racing;
  for (const Entry& entry : entries_) {
    contenders.push_back(entry.contender);
    if (entry.ticked) racing.push_back(entry.contender);
  }
  const QList<Ink> inks = inks_of(racing);
  const ContenderNames names = contender_names(contenders, devices());
  int ticked = 0;
  QWidget* previous = add_->previousInFocusChain();
  while (previous != add_ && (previous->focusPolicy() & Qt::TabFocus) == 0)
    previous = previous->previousInFocusChain();
  for (qsizetype i = 0; i < entries_.size(); ++i) {
    QWidget* row =
        make_entry(i, entries_[i].name_elsewhere.empty() ? qt(names[i]) : qt(entries_[i].name_elsewhere),
                   entries_[i].ticked ? std::optional(inks[ticked++].index) : std::nullopt);
    rows_->addWidget(row);
    for (auto* button : row->findChildren<QAbstractButton*>()) {
      setTabOrder(std::exchange(previous, button), button);
      if (button->objectName() == focus) button->setFocus();
    }
  }
  add_->setEnabled(entries_.size() < limits::contenders && !devices().devices.empty());
}

QWidget* ContenderList::make_entry(qsizetype index, const QString& name, std::optional<int> colour) {
  const Contender& contender = entries_[index].contender;
  const DeviceInfo* device = devices().find(contender.devices.front());
  const auto numbered = [&](const char* stem) { return QByteArray(stem) + QByteArray::number(index); };
  auto* tick = new QCheckBox;
  tick->setObjectName(numbered("tick"));
  tick->setAccessibleName(name);
  tick->setChecked(colour.has_value());
  if (colour)
    tick->setStyleSheet(QString("QCheckBox::indicator:checked { background: %1 }")
                            .arg(theme().contenders.at(*colour % 8).name()));
  QToolButton* settings = make_icon_button("settings", numbered("settings"), tr("Settings of %1").arg(name));
  QToolButton* remove = make_icon_button("close", numbered("remove"), tr("Remove %1").arg(name));

  QString detail = devices().devices.empty()                      ? ""
                   : (engine_of(contender) == EngineKind::python) ? tr("if your PyTorch has it")
                                                                  : tr("not on this computer");
  if (contender.is_far()) detail = tr("by ssh, when the race starts");
  if (device != nullptr) {
    detail = qt(device->name);
    if (device->facts.contains("cores"))
      detail += ", " + qt(Note("{cores:#core}", parse_integer(device->facts.at("cores")).value_or(0)));
    if (device->gpu && device->memory_bytes)
      detail += ", " + qt(format_bytes(static_cast<double>(*device->memory_bytes)));
  }
  if (!entries_[index].name_elsewhere.empty()) {
    detail = entries_[index].device_elsewhere;
    device = nullptr;
  }
  auto* words = new QVBoxLayout;
  words->setSpacing(0);
  words->addWidget(make_label(name, nullptr, numbered("name")));
  words->addWidget(make_label(detail, "muted"));
  QHBoxLayout* layout = make_row({tick, settings, remove}, 2);
  layout->insertLayout(1, words, 1);
  auto* row = new QWidget;
  row->setLayout(layout);
  row->setToolTip(tooltip((device != nullptr ? qt(device->name + "\n" + device_details(*device)) : detail) +
                          settings_help(contender)));

  connect(tick, &QCheckBox::clicked, this, [this, index](bool on) {
    entries_[index].ticked = on;
    user_changed();
  });
  connect(settings, &QToolButton::clicked, this, [this, index, row] { edit(index, row); });
  connect(remove, &QToolButton::clicked, this, [this, index] {
    entries_.removeAt(index);
    user_changed();
  });
  return row;
}

void ContenderList::edit(qsizetype index, QWidget* beside) {
  auto* editor = new ContenderEditor(workspace_, devices(), entries_[index].contender, for_script_, this);
  connect(editor, &ContenderEditor::changed, this, [this, index](const Contender& contender) {
    if (index < entries_.size()) entries_[index].contender = contender;
    user_changed();
  });
  const QPoint corner = beside->mapToGlobal(QPoint(beside->width() + 8, -editor->height() / 2));
  const QRect room = screen()->availableGeometry();
  editor->move(corner.x(), std::max(room.top(), std::min(corner.y(), room.bottom() - editor->height() - 40)));
  editor->show();
}

}  // namespace breakeven::ui
