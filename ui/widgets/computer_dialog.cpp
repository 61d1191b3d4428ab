#include "ui/widgets/computer_dialog.h"

#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>

#include "core/lab/consent.h"
#include "ui/theme/qt_text.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/setting_editor.h"

namespace breakeven::ui {

ComputerDialog::ComputerDialog(Workspace& workspace, QWidget* parent)
    : QDialog(parent),
      workspace_(workspace),
      banner_(new Banner),
      host_(new QLineEdit(workspace.settings().value("computer/host").toString())),
      state_(make_label({}, "muted", "computerState")),
      devices_(new QListWidget),
      connect_(make_button(tr("Connect"), "connectComputer", {}, "primary")),
      add_(make_button(tr("Add to the race"), "addFarDevice", {}, "primary")) {
  setWindowTitle(tr("Add a computer"));
  setMinimumWidth(qRound(42 * theme().em));
  host_->setObjectName("host");
  host_->setPlaceholderText(tr("lab, or me@example.org:2222"));
  devices_->setObjectName("farDevices");
  devices_->setAccessibleName(tr("Its devices"));
  QFormLayout* form = make_form();
  form->addRow(tr("Computer"), host_);
  const std::map<std::string, QString> examples{{"python", tr("Find one with PyTorch")},
                                                {"folder", tr("Only for a script: ~/project")},
                                                {"launch", tr("Only for a queue: srun --gres=gpu:1")}};
  for (const ContenderSetting& setting : contender_settings()) {
    if (setting.concern != Concern::site) continue;
    QLineEdit* field = keys_[setting.key] =
        new QLineEdit(workspace.settings().value("computer/" + qt(setting.key)).toString());
    field->setObjectName(qt(setting.key));
    field->setPlaceholderText(examples.at(setting.key));
    field->setToolTip(tooltip(qt(setting.help)));
    form->addRow(qt(setting.label), field);
    connect(field, &QLineEdit::textEdited, this, &ComputerDialog::forget_devices);
  }
  QPushButton* cancel = make_button(tr("Cancel"), "cancelComputer");
  cancel->setAutoDefault(false);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(20, 18, 20, 16);
  column->setSpacing(10);
  column->addWidget(
      make_label(tr("Breakeven logs in with your own ssh. The other computer needs only a Python with "
                    "PyTorch, and nothing is installed or left there.")));
  column->addLayout(form);
  for (QWidget* part : std::initializer_list<QWidget*>{banner_, state_, devices_}) column->addWidget(part);
  column->addStretch();
  column->addLayout(make_row({nullptr, cancel, connect_, add_}));

  connect(host_, &QLineEdit::textEdited, this, &ComputerDialog::forget_devices);
  connect(connect_, &QPushButton::clicked, this,
          [this] { banner_->attempt([this] { connect_to(typed_site()); }); });
  connect(add_, &QPushButton::clicked, this, &QDialog::accept);
  connect(devices_, &QListWidget::itemDoubleClicked, this, &QDialog::accept);
  connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
  connect(this, &QDialog::accepted, this,
          [this] { emit chosen(choices_.at(devices_->currentRow()).contender); });
  connect(this, &QDialog::finished, this, [this] {
    if (control_) control_->request_stop();
  });
  refresh();
}

Site ComputerDialog::typed_site() const {
  Contender contender = contender_on({{.site = {checked_host(host_->text().trimmed().toStdString())}}});
  for (const auto& [key, field] : keys_)
    find_setting(contender_settings(), key).set(contender, field->text().toStdString());
  return contender.devices.front().site;
}

void ComputerDialog::connect_to(const Site& site) {
  if (workspace_.measuring()) refuse(note_from(tr("A race is running. Stop it first.")));
  banner_->hide();
  trust(site);
  workspace_.settings().setValue("computer/host", host_->text());
  for (const auto& [key, field] : keys_) workspace_.settings().setValue("computer/" + qt(key), field->text());
  control_ = workspace_.worker().submit(
      {[this, site](Lab& lab, Control& control) {
         DeviceList list;
         lab.backend().visit(site, list, control);
         workspace_.worker().post([this, site, list] { show_devices(site, list); });
       },
       [this](const Stage& stage) { say(state_, qt(stage.text)); },
       [this](const QString& why) { banner_->tell(Banner::Tone::error, why); },
       [this] {
         control_.reset();
         refresh();
       }});
  refresh();
}

void ComputerDialog::show_devices(const Site& site, const DeviceList& list) {
  workspace_.add_computer(list);
  choices_ = device_choices(list);
  devices_->clear();
  const DeviceInfo* gpu = list.best_gpu(site);
  const Contender best = contender_on({gpu != nullptr ? gpu->id : DeviceId{.site = site}});
  for (const DeviceChoice& choice : choices_) {
    devices_->addItem(choice.title);
    if (choice.contender == best) devices_->setCurrentRow(devices_->count() - 1);
  }
  const Note no_gpu =
      gpu != nullptr ? Note()
                     : Note("The PyTorch in {python} sees no GPU.", list.devices.front().facts.at("Python"));
  say(state_, (qt(machine_line(list.machines.at(site))) + "\n" + qt(no_gpu)).trimmed());
}

void ComputerDialog::forget_devices() {
  choices_.clear();
  refresh();
}

void ComputerDialog::refresh() {
  const bool is_listed = !choices_.isEmpty();
  if (!is_listed && !control_) state_->hide();
  for (QLineEdit* field : findChildren<QLineEdit*>()) field->setReadOnly(control_ != nullptr);
  devices_->setVisible(is_listed);
  add_->setVisible(is_listed);
  connect_->setVisible(!is_listed);
  connect_->setEnabled(!control_);
  (is_listed ? add_ : connect_)->setDefault(true);
  resize(width(), layout()->totalHeightForWidth(width()));
}

}  // namespace breakeven::ui
