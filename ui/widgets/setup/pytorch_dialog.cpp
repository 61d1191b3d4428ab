#include "ui/widgets/setup/pytorch_dialog.h"

#include <QCheckBox>

#include "core/setup/pytorch_setup.h"
#include "ui/theme/qt_text.h"
#include "ui/widgets/parts.h"

namespace breakeven::ui {

PyTorchDialog::PyTorchDialog(Workspace& workspace, QWidget* parent)
    : SetupDialog(workspace, parent),
      download_(make_button(tr("Download and set up"), "downloadPyTorch",
                            tr("Goes on from where an earlier download ended."), "primary")),
      remove_(
          make_button(tr("Remove"), "removePyTorch", tr("Delete this Python, and what was downloaded."))) {
  setWindowTitle(tr("Set up PyTorch"));
  accept_->setText(tr("I accept these terms, and want the build for my NVIDIA card (about 3 GB)"));
  add_buttons({remove_, nullptr, download_});
  connect(download_, &QPushButton::clicked, this, [this] {
    // A Python that was chosen by name would go on being the only one that is asked.
    workspace_.choose_python({});
    run([cuda = accept_->isChecked()](Control& control) { add_pytorch(cuda, control); },
        tr("PyTorch is set up."));
  });
  connect(remove_, &QPushButton::clicked, this,
          [this] { run([](Control&) { remove_pytorch(); }, tr("PyTorch is removed.")); });
}

void PyTorchDialog::show_state(bool idle) {
  const auto python = added_python();
  const DeviceList& list = workspace_.devices();
  const bool nvidia =
      std::ranges::any_of(list.devices,
                          [](const DeviceInfo& device) { return contains(device.name, "NVIDIA"); }) ||
      list.card_without_cuda.has_value();
  state_->setText(python ? qt(Note("PyTorch is set up for {python}.", utf8(*python)))
                         : tr("Your own models run in PyTorch. This downloads Python, PyTorch and "
                              "torchvision from conda-forge, "
                              "some hundred MB, into %1. Nothing else on the computer changes.")
                               .arg(qt(home_folder())));
  for (QWidget* part : std::initializer_list<QWidget*>{terms_, accept_})
    part->setVisible(idle && !python && nvidia);
  download_->setVisible(idle && !python);
  remove_->setVisible(idle && has_pytorch_files());
  for (QPushButton* button : {download_, remove_}) button->setEnabled(!workspace_.measuring());
}

}  // namespace breakeven::ui
