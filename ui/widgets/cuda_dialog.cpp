#include "ui/widgets/cuda_dialog.h"

#include <QCheckBox>
#include <QProgressBar>

#include "ui/theme/qt_text.h"
#include "ui/widgets/parts.h"

namespace breakeven::ui {

void CudaDialog::show_in(QWidget* window, Workspace& workspace) {
  auto* dialog = window->findChild<CudaDialog*>();
  if (dialog == nullptr) dialog = new CudaDialog(workspace, window);
  dialog->refresh();
  dialog->show();
  dialog->raise();
}

CudaDialog::CudaDialog(Workspace& workspace, QWidget* parent)
    : QDialog(parent),
      workspace_(workspace),
      banner_(new Banner),
      state_(make_label({}, nullptr, "cudaState")),
      terms_(make_label({})),
      accept_(new QCheckBox(tr("I accept these terms"))),
      stage_(make_label({}, "muted")),
      bar_(new QProgressBar),
      download_(make_button(tr("Download and add"), "downloadCuda",
                            tr("Goes on from where an earlier download ended."), "primary")),
      from_folder_(make_button(tr("Add from a folder…"), "cudaFromFolder",
                               tr("Such as a USB stick on which it was saved."))),
      save_(make_button(tr("Save for a class…"), "saveCuda",
                        tr("Download into a folder, from which other computers can add it."))),
      remove_(make_button(tr("Remove"), "removeCuda", tr("Delete the libraries, and what was downloaded."))),
      cancel_(make_button(tr("Cancel"), "cancelCuda", tr("What has arrived is kept for the next time."))) {
  setWindowTitle(tr("Add CUDA"));
  setMinimumWidth(qRound(46 * theme().em));
  terms_->setTextFormat(Qt::RichText);
  terms_->setOpenExternalLinks(true);
  terms_->setTextInteractionFlags(Qt::TextBrowserInteraction);
  terms_->setText(tr("The libraries are NVIDIA's and not free software. Its terms for <a href='%1'>CUDA</a> "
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
  column->addLayout(make_row({remove_, save_, nullptr, from_folder_, download_, cancel_}));

  const auto add = [this](const std::optional<std::filesystem::path>& source) {
    run([offer = *offer_, source](Control& control) { add_cuda(offer, source, control); },
        tr("CUDA is added."));
  };
  connect(download_, &QPushButton::clicked, this, [add] { add(std::nullopt); });
  connect(from_folder_, &QPushButton::clicked, this, [this, add] {
    const QString folder = workspace_.ask_for_folder(this, tr("Choose the folder in which CUDA was saved"));
    if (!folder.isEmpty() && offer_) add(path_of(folder));
  });
  connect(save_, &QPushButton::clicked, this, [this] {
    const QString folder = workspace_.ask_for_folder(this, tr("Choose a folder to save CUDA in"));
    if (folder.isEmpty()) return;
    // A class's computers need not have this one's card, and CUDA 12 suits them all, so both are saved.
    run(
        [folder](Control& control) {
          for (const int version : {12, 13}) {
            if (const auto offer = cuda_offer(version)) save_cuda(*offer, path_of(folder), control);
          }
        },
        tr("Saved. On each computer, choose Add from a folder."));
  });
  connect(remove_, &QPushButton::clicked, this,
          [this] { run([](Control&) { remove_cuda(); }, tr("CUDA is removed.")); });
  const auto stop = [this] {
    if (control_) control_->request_stop();
  };
  connect(cancel_, &QPushButton::clicked, this, stop);
  connect(this, &QDialog::finished, this, stop);
  connect(accept_, &QCheckBox::toggled, this, &CudaDialog::refresh);
  connect(&workspace, &Workspace::devices_changed, this, &CudaDialog::refresh);
  connect(&workspace, &Workspace::measuring_changed, this, &CudaDialog::refresh);
}

void CudaDialog::run(const std::function<void(Control&)>& work, const QString& outcome) {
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

void CudaDialog::refresh() {
  std::optional<std::filesystem::path> added;
  std::int64_t class_bytes = 0;
  banner_->attempt([&] {
    added = added_cuda();
    offer_ = added ? std::nullopt : cuda_offer(workspace_.devices());
    for (const int version : {12, 13}) class_bytes += cuda_offer(version).value_or(CudaOffer{}).bytes();
  });
  const auto size = [](std::int64_t bytes) { return qt(format_bytes(static_cast<double>(bytes))); };
  state_->setText(
      added    ? tr("CUDA is in %1.").arg(qt(*added))
      : offer_ ? tr("With CUDA %1, your NVIDIA card trains as it does in PyTorch. It is a download of %2, "
                    "and takes about twice that on the disk.")
                     .arg(offer_->version)
                     .arg(size(offer_->bytes()))
      : class_bytes > 0
          ? tr("No NVIDIA card here is waiting for CUDA. You can still save it for other computers, which "
               "takes up to %1.")
                .arg(size(class_bytes))
          : tr("This Breakeven cannot add CUDA. The packages for Windows and for Linux with MKL can."));
  const bool idle = !control_;
  for (QWidget* part : std::initializer_list<QWidget*>{terms_, accept_, save_})
    part->setVisible(idle && class_bytes > 0);
  for (QWidget* part : std::initializer_list<QWidget*>{stage_, bar_, cancel_}) part->setVisible(!idle);
  for (QPushButton* button : {download_, from_folder_}) button->setVisible(idle && offer_);
  for (QPushButton* button : {download_, from_folder_, save_})
    button->setEnabled(accept_->isChecked() && !workspace_.measuring());
  remove_->setVisible(idle && has_cuda_files());
  remove_->setEnabled(!workspace_.measuring());
  resize(width(), layout()->totalHeightForWidth(width()));
}

}  // namespace breakeven::ui
