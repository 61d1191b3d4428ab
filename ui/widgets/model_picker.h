#pragma once

#include <QWidget>

#include "ui/widgets/banner.h"
#include "ui/work/workspace.h"

class QComboBox;
class QFormLayout;
class QLabel;
class QTimer;
class QToolButton;

namespace breakeven::ui {

// Chooses the user's own model, asks for consent, and shows what one trial batch made of it. It runs the
// model's code only once the user has chosen or changed the model here, never because a file was opened.
class ModelPicker : public QWidget {
  Q_OBJECT

 public:
  ModelPicker(Workspace& workspace, Banner& banner);

  // Its two boxes, and below them itself.
  void add_to(QFormLayout* form);
  void show_in(QFormLayout* form, bool shown);

  [[nodiscard]] std::string model() const;
  [[nodiscard]] bool has_file() const { return spec_.is_file && !spec_.source.empty(); }
  [[nodiscard]] const std::optional<OwnModel>& found() const { return found_; }
  [[nodiscard]] const std::optional<DeviceList>& devices() const { return devices_; }

  // Runs nothing.
  void set_model(const Experiment& experiment);
  void choose_file();
  // The user's own choice.
  void open(const ModelSpec& spec);
  // Tries the model again soon, if it is in use and these settings may change what it shows.
  void follow(const Experiment& experiment);
  // Whether its code may run. If not, this asks, and calls `then` once the user has agreed.
  bool has_consent(const Experiment& experiment, const std::function<void()>& then);
  void stop();

 signals:
  void changed();
  void input_suggested(const QString& shape);

 private:
  void fill_combo();
  void choose(int index);
  void call_edited();
  void try_model();
  void offer_calls(const Names& calls);
  void refused(const Note& why, const ModelRemedy& remedy = {});
  void tell(const QString& text, const QString& action = {}, std::function<void()> on_action = nullptr);

  Workspace& workspace_;
  Banner& banner_;
  ModelSpec spec_;
  bool in_use_ = false;
  std::optional<Experiment> wanted_;
  std::optional<OwnModel> found_;
  std::optional<DeviceList> devices_;
  std::shared_ptr<Control> trying_;
  int request_ = 0;  // an answer to an older request is dropped
  std::function<void()> on_action_;
  QComboBox* source_;
  QComboBox* call_;
  QLabel* state_;
  QToolButton* action_;
  QTimer* pause_;
};

}  // namespace breakeven::ui
