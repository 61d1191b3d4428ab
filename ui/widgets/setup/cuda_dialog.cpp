#include "ui/widgets/setup/cuda_dialog.h"

#include <QCheckBox>

#include "ui/theme/qt_text.h"
#include "ui/widgets/parts.h"

namespace breakeven::ui {

CudaDialog::CudaDialog(Workspace& workspace, QWidget* parent)
    : SetupDialog(workspace, parent),
      download_(make_button(tr("Download and add"), "downloadCuda",
                            tr("Goes on from where an earlier download ended."), "primary")),
      from_folder_(make_button(tr("Add from a folder…"), "cudaFromFolder",
                               tr("Such as a USB stick on which it was saved."))),
      save_(make_button(tr("Save for a class…"), "saveCuda",
                        tr("Download into a folder, from which other computers can add it."))),
      remove_(make_button(tr("Remove"), "removeCuda", tr("Delete the libraries, and what was downloaded."))) {
  setWindowTitle(tr("Add CUDA"));
  add_buttons({remove_, save_, nullptr, from_folder_, download_});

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
}

void CudaDialog::show_state(bool idle) {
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
  for (QWidget* part : std::initializer_list<QWidget*>{terms_, accept_, save_})
    part->setVisible(idle && class_bytes > 0);
  for (QPushButton* button : {download_, from_folder_}) button->setVisible(idle && offer_);
  for (QPushButton* button : {download_, from_folder_, save_})
    button->setEnabled(accept_->isChecked() && !workspace_.measuring());
  remove_->setVisible(idle && has_cuda_files());
  remove_->setEnabled(!workspace_.measuring());
}

}  // namespace breakeven::ui
