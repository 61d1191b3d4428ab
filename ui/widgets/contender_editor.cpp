#include "ui/widgets/contender_editor.h"

#include <QComboBox>
#include <QFormLayout>
#include <QPointer>

#include "core/experiment/engine_choice.h"
#include "core/platform/shell.h"
#include "ui/theme/qt_text.h"
#include "ui/widgets/parts.h"

namespace breakeven::ui {

namespace {

constexpr const char* left_to_script = "script";

// With one more value, which leaves the choice to the script.
SettingInfo as_override(SettingInfo setting) {
  setting.unset = left_to_script;
  if (setting.kind == SettingKind::flag) setting.kind = SettingKind::choice;
  return setting;
}

}  // namespace

ContenderEditor::ContenderEditor(Workspace& workspace, const DeviceList& devices, const Contender& contender,
                                 bool for_script, QWidget* parent)
    : QDialog(parent, Qt::Popup),
      workspace_(workspace),
      for_script_(for_script),
      choices_(device_choices(devices)),
      form_(make_form()),
      device_(make_combo("device")),
      python_(make_combo("python")),
      spec_(make_label({}, "muted", "spec")) {
  setAttribute(Qt::WA_DeleteOnClose);
  setObjectName("contenderEditor");
  setProperty("role", "popup");
  setMinimumWidth(qRound(theme().em * 28));
  setLayout(form_);
  form_->setContentsMargins(16, 14, 16, 12);

  Contender present = contender_on(contender.devices);
  if (contender.devices.size() > 1) present.parallel = contender.parallel;
  if (std::ranges::count(choices_, present, &DeviceChoice::contender) == 0)
    choices_ << DeviceChoice{qt(to_spec(present)), present};
  for (const DeviceChoice& choice : choices_) {
    device_->addItem(choice.title);
    if (choice.contender == present) device_->setCurrentIndex(device_->count() - 1);
  }
  form_->addRow(tr("Device"), device_);
  for (const auto& setting : contender_settings()) {
    if ((for_script && !setting.for_scripts) || setting.concern == Concern::site) continue;
    const bool overrides = for_script && setting.overrides_script();
    auto* editor =
        editors_.emplace_back(new SettingEditor(overrides ? as_override(setting) : SettingInfo(setting)));
    editor->set_value(overrides && !states(contender, setting) ? left_to_script : setting.get(contender));
    editor->add_to(form_);
    connect(editor, &SettingEditor::edited, this, &ContenderEditor::apply);
    if (setting.key == "engine") form_->addRow(tr("Python"), python_);
  }
  if (for_script) form_->addRow(tr("Python"), python_);
  python_->addItem(tr("Find one with PyTorch"), "");
  if (!workspace.python().isEmpty()) python_->addItem(workspace.python(), workspace.python());
  python_->setCurrentIndex(python_->count() - 1);
  python_->addItem(tr("Choose…"));
  spec_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  form_->addRow(spec_);
  connect(device_, &QComboBox::activated, this, &ContenderEditor::choose_device);
  connect(python_, &QComboBox::activated, this, &ContenderEditor::choose_python);
  apply();
}

void ContenderEditor::choose_device(int index) {
  for (SettingEditor* editor : editors_) {
    if (editor->key() == "parallel") editor->set_value(name_of(choices_.at(index).contender.parallel));
  }
  apply();
}

void ContenderEditor::apply() {
  Contender contender = choices_.at(device_->currentIndex()).contender;
  try {
    for (const SettingEditor* editor : editors_) {
      const ContenderSetting& setting = find_setting(contender_settings(), editor->key());
      if (!for_script_) setting.set(contender, editor->value());
      if (for_script_ && editor->value() != left_to_script) insist(contender, setting, editor->value());
    }
    check_parallel(contender);
  } catch (const InputError& error) {
    set_style_property(spec_, "role", "problem");
    spec_->setText(qt(error));
    return;
  }
  set_style_property(spec_, "role", "muted");
  spec_->setText(tr("On the command line: --on %1")
                     .arg(qt(contender.is_far() ? shell_command({to_spec(contender)}) : to_spec(contender))));
  const bool needs_python =
      !contender.is_far() && (for_script_ || engine_of(contender) == EngineKind::python);
  form_->setRowVisible(python_, needs_python);
  if (needs_python && !searched_) {
    searched_ = true;
    offer_pythons();
  }
  adjustSize();
  emit changed(contender);
}

void ContenderEditor::offer_pythons() {
  workspace_.worker().submit(
      {[combo = QPointer(python_), &worker = workspace_.worker()](Lab& lab, Control& control) {
        worker.post([combo, found = lab.backend().pythons(control)] {
          for (const PythonChoice& python : found) {
            if (combo.isNull() || combo->findData(qt(python.path)) >= 0) continue;
            combo->insertItem(
                combo->count() - 1,
                python.usable ? qt(python.path) : tr("%1 (no PyTorch 2.4 or later)").arg(qt(python.path)),
                qt(python.path));
          }
        });
      }});
}

// A file dialog closes this pop-up, which is then deleted.
void ContenderEditor::choose_python(int index) {
  Workspace& workspace = workspace_;
  const bool browse = index == python_->count() - 1;
  const QString path = browse ? workspace.ask_to_open(parentWidget(), tr("Choose a Python interpreter"))
                              : python_->itemData(index).toString();
  if (!browse || !path.isEmpty()) workspace.choose_python(path);
}

}  // namespace breakeven::ui
