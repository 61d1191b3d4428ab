#include "ui/widgets/setup/setup_dialog.h"

#include <QCheckBox>
#include <QProgressBar>

#include "core/setup/cuda_libraries.h"
#include "ui/theme/qt_text.h"
#include "ui/widgets/parts.h"

namespace breakeven::ui {

SetupDialog::SetupDialog(Workspace& workspace, QWidget* parent)
    : QDialog(parent),
      workspace_(workspace),
      banner_(new Banner),
      state_(make_label({}, nullptr, "setupState")),
      terms_(make_label({})),
      accept_(new QCheckBox(tr("I accept these terms"))),
      stage_(make_label({}, "muted")),
      bar_(new QProgressBar),
      cancel_(make_button(tr("Cancel"), "cancelSetup", tr("What has arrived is kept for the next time."))) {
  setMinimumWidth(qRound(46 * theme().em));
  terms_->setTextFormat(Qt::RichText);
  terms_->setOpenExternalLinks(true);
  terms_->setTextInteractionFlags(Qt::TextBrowserInteraction);
  terms_->setText(
      tr("CUDA's libraries are NVIDIA's and not free software. Its terms for <a href='%1'>CUDA</a> "
         "and for <a href='%2'>cuDNN</a> apply.")
          .arg(cuda_terms, cudnn_terms));
  accept_->setObjectName("acceptTerms");
  bar_->setRange(0, 1000);
  bar_->setTextVisible(false);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(20, 18, 20, 16);
  column->setSpacing(10);
  for (QWidget* part : std::initializer_list<QWidget*>{banner_, state_, terms_, accept_, stage_, bar_})
    column->addWidget(part);
  column->addStretch();
  const auto stop = [this] {
    if (control_) control_->request_stop();
  };
  connect(cancel_, &QPushButton::clicked, this, stop);
  connect(this, &QDialog::finished, this, stop);
  connect(accept_, &QCheckBox::toggled, this, &SetupDialog::refresh);
  connect(&workspace, &Workspace::devices_changed, this, &SetupDialog::refresh);
  connect(&workspace, &Workspace::measuring_changed, this, &SetupDialog::refresh);
}

void SetupDialog::add_buttons(std::initializer_list<QWidget*> buttons) {
  QHBoxLayout* row = make_row(buttons);
  row->addWidget(cancel_);
  QPushButton* close = make_button(tr("Close"), "closeSetup");
  close->setAutoDefault(false);
  connect(close, &QPushButton::clicked, this, &QDialog::reject);
  row->addWidget(close);
  static_cast<QVBoxLayout*>(layout())->addLayout(row);
}

void SetupDialog::run(const std::function<void(Control&)>& work, const QString& outcome) {
  if (workspace_.measuring()) return;
  banner_->hide();
  bar_->reset();
  control_ = workspace_.worker().submit(
      {[this, work, outcome](Lab& lab, Control& control) {
         lab.backend().forget_devices();
         work(control);
         workspace_.worker().post([this, outcome] { banner_->tell(Banner::Tone::info, outcome); });
       },
       [this](const Stage& stage) {
         stage_->setText(qt(stage.text));
         bar_->setValue(qRound(stage.fraction.value_or(0) * 1000));
       },
       [this](const QString& why) { banner_->tell(Banner::Tone::error, why); },
       [this] {
         control_.reset();
         workspace_.set_measuring(false);
         workspace_.find_devices();
       }});
  workspace_.set_measuring(true);
}

void SetupDialog::refresh() {
  for (QWidget* part : std::initializer_list<QWidget*>{stage_, bar_, cancel_})
    part->setVisible(control_ != nullptr);
  show_state(!control_);
  resize(width(), layout()->totalHeightForWidth(width()));
}

}  // namespace breakeven::ui
