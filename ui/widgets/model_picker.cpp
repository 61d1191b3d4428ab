#include "ui/widgets/model_picker.h"

#include <QComboBox>
#include <QFormLayout>
#include <QInputDialog>
#include <QLineEdit>
#include <QTimer>

#include "core/basics/encoding.h"
#include "core/lab/consent.h"
#include "ui/theme/qt_text.h"
#include "ui/widgets/parts.h"
#include "ui/widgets/setting_editor.h"
#include "ui/widgets/setup/pytorch_dialog.h"

namespace breakeven::ui {
namespace {

QString what_was_found(const Experiment& experiment) {
  QStringList lines{qt(experiment.own->call) + ": " + qt(model_reading(experiment))};
  if (!experiment.own->taken.empty())
    lines << qt(Note("Taken from {file}: {settings:and}.", experiment.own->name, experiment.own->taken));
  for (const Note& assumption : experiment.own->assumed) lines << qt(assumption);
  return lines.join('\n');
}

}  // namespace

ModelPicker::ModelPicker(Workspace& workspace, Banner& banner)
    : workspace_(workspace),
      banner_(banner),
      source_(make_combo("modelSource")),
      call_(make_combo("modelCall")),
      state_(make_label({}, "muted", "modelState")),
      action_(make_tool_button({}, "modelAction", {}, "link")),
      pause_(new QTimer(this)) {
  source_->setAccessibleName(tr("Model"));
  source_->setPlaceholderText(tr("Choose…"));
  call_->setAccessibleName(tr("Built as"));
  call_->setEditable(true);
  call_->setInsertPolicy(QComboBox::NoInsert);
  call_->setCompleter(nullptr);
  call_->lineEdit()->setPlaceholderText(qt(Note("Automatic")));
  call_->lineEdit()->setAccessibleName(tr("Built as"));
  call_->setToolTip(
      tooltip(tr("A class, function or variable of the file, or a call such as Net(784, width, 10). "
                 "The word width stands for the model width.")));
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(2);
  column->addWidget(state_);
  column->addLayout(make_row({action_, nullptr}));
  pause_->setSingleShot(true);
  pause_->setInterval(500);
  connect(pause_, &QTimer::timeout, this, &ModelPicker::try_model);
  connect(source_, &QComboBox::activated, this, &ModelPicker::choose);
  connect(call_, &QComboBox::activated, this, &ModelPicker::call_edited);
  connect(call_->lineEdit(), &QLineEdit::editingFinished, this, &ModelPicker::call_edited);
  connect(action_, &QToolButton::clicked, this, [this] {
    const auto action = on_action_;  // which may replace itself
    action();
  });
  connect(&workspace, &Workspace::devices_changed, this, [this] {
    if (in_use_ && !found_ && !trying_) pause_->start();  // PyTorch may have come
  });
  set_model({});
}

void ModelPicker::add_to(QFormLayout* form) {
  form->addRow(tr("Model"), source_);
  form->addRow(tr("Built as"), call_);
  form->addRow(this);
}

void ModelPicker::show_in(QFormLayout* form, bool shown) {
  for (QWidget* row : std::initializer_list<QWidget*>{source_, call_, this}) form->setRowVisible(row, shown);
  if (!shown) stop();
}

std::string ModelPicker::model() const {
  return spec_.source.empty() ? ""
                              : ModelSpec{spec_.source, call_->currentText().trimmed().toStdString()}.text();
}

void ModelPicker::fill_combo() {
  source_->clear();
  if (!spec_.source.empty()) source_->addItem(qt(spec_.name()));
  source_->addItems({tr("Open a .py file or notebook…"), tr("An installed model…")});
  source_->setCurrentIndex(spec_.source.empty() ? -1 : 0);
  source_->setToolTip(
      tooltip(spec_.source.empty() ? tr("You can also drop the file on the window.") : qt(spec_.source)));
}

void ModelPicker::set_model(const Experiment& experiment) {
  stop();
  in_use_ = false;
  spec_ = experiment.model.empty() ? ModelSpec{} : parse_model(experiment.model);
  found_ = experiment.own;
  fill_combo();
  call_->clear();
  call_->setEditText(qt(spec_.call));
  tell(found_ ? what_was_found(experiment) : QString());
}

void ModelPicker::open(const ModelSpec& spec) {
  set_model({.model = spec.text()});
  in_use_ = true;
  emit changed();
  if (pause_->isActive()) try_model();
}

void ModelPicker::choose_file() {
  const QString file =
      workspace_.ask_to_open(this, tr("Open a PyTorch model"), tr("Python code (*.py *.ipynb)"));
  if (!file.isEmpty()) banner_.attempt([&] { open({file.toStdString()}); });
}

void ModelPicker::choose(int index) {
  const int from_end = source_->count() - index;
  fill_combo();
  if (from_end == 2) {
    choose_file();
  } else if (from_end == 1) {
    QInputDialog dialog(this);
    dialog.setWindowTitle(tr("An installed model"));
    dialog.setLabelText(tr("A module of your Python, a colon, and the call that builds the model:"));
    dialog.setTextValue(spec_.is_file ? "torchvision.models:resnet18(num_classes=10)" : qt(model()));
    if (dialog.exec() == QDialog::Accepted)
      banner_.attempt([&] { open(parse_model(dialog.textValue().trimmed().toStdString())); });
  }
}

void ModelPicker::call_edited() {
  const std::string call = call_->currentText().trimmed().toStdString();
  if (spec_.call == call) return;
  spec_.call = call;
  in_use_ = true;
  found_.reset();
  emit changed();
}

void ModelPicker::follow(const Experiment& experiment) {
  Experiment telling = default_experiment(Workload::own);
  const auto of = [](auto& e) {
    return std::tie(e.model, e.data, e.encoding, e.input, e.model_input, e.loss, e.width, e.algorithm,
                    e.learning_rate, e.batch_from_model);
  };
  of(telling) = of(experiment);
  if (!in_use_ || wanted_ == telling) return;
  wanted_ = telling;
  pause_->start();
}

bool ModelPicker::has_consent(const Experiment& experiment, const std::function<void()>& then) {
  const OwnModel model = locate_model(experiment);
  if (is_trusted(model)) return true;
  const QString name = qt(printable(model.digest.empty() ? experiment.model : model.local.source));
  banner_.tell(
      Banner::Tone::warning,
      tr("To race %1, Breakeven must run its code, with your rights and in no sandbox. Allow only code that "
         "you trust.")
          .arg(name),
      tr("Allow and run"), [this, model, then] {
        banner_.hide();
        if (banner_.attempt([&] { trust(model); })) then();
      });
  return false;
}

void ModelPicker::stop() {
  pause_->stop();
  wanted_.reset();
  if (!trying_) return;
  ++request_;
  std::exchange(trying_, nullptr)->request_stop();
  tell({});
}

void ModelPicker::try_model() {
  const std::optional<Experiment> experiment = wanted_;
  stop();
  wanted_ = experiment;
  bool allowed = false;
  if (!experiment || workspace_.measuring()) return;
  banner_.attempt([&] { allowed = has_consent(*experiment, [this] { try_model(); }); });
  if (!allowed) {
    tell(tr("Its code has not run yet."), tr("Try it…"), [this] { try_model(); });
    return;
  }
  tell(tr("Trying one batch…"), tr("Cancel"), [this] { stop(); });
  const auto post = [this, request = ++request_](const std::function<void()>& action) {
    workspace_.worker().post([this, request, action] {
      if (request != request_) return;
      trying_.reset();
      action();
      emit changed();
    });
  };
  trying_ = workspace_.worker().submit({[this, post, asked = *experiment](Lab& lab, Control& control) {
    try {
      post([this, tried = lab.with_model(asked, control), devices = lab.backend().python_devices(control)] {
        found_ = tried.own;
        devices_ = devices;
        offer_calls(tried.own->local.choices);
        tell(what_was_found(tried));
      });
    } catch (const Cancelled&) {
      throw;
    } catch (const ModelRefusal& error) {
      post([this, why = error.note(), remedy = error.remedy()] { refused(why, remedy); });
    } catch (const std::exception& error) {
      post([this, why = note_of(error)] { refused(why); });
    }
  }});
}

void ModelPicker::offer_calls(const Names& calls) {
  const QString typed = call_->currentText();
  call_->clear();
  call_->addItems(qt(calls));
  call_->setCurrentIndex(-1);
  call_->setEditText(typed);
}

void ModelPicker::refused(const Note& why, const ModelRemedy& remedy) {
  found_.reset();
  if (!remedy.choices.empty()) {
    offer_calls(remedy.choices);
    tell(tr("The file has several models."), tr("Choose one…"), [this] { call_->showPopup(); });
  } else if (!remedy.input.empty()) {
    const QString shape = qt(remedy.input);
    tell(remedy.input_is_example
             ? qt(why)
             : tr("The model does not take this data. It takes inputs of the shape %1.").arg(shape),
         tr("Use %1").arg(shape), [this, shape] { emit input_suggested(shape); });
  } else if (remedy.needs_pytorch) {
    tell(tr("Your own model runs in PyTorch, and none was found."), tr("Set up PyTorch…"),
         [this] { SetupDialog::show_in<PyTorchDialog>(window(), workspace_); });
  } else {
    tell(qt(shortened(worded(why), 400)), tr("Try again"), [this] { try_model(); });
  }
  set_style_property(state_, "role", "problem");
}

void ModelPicker::tell(const QString& text, const QString& action, std::function<void()> on_action) {
  set_style_property(state_, "role", "muted");
  say(state_, text);
  action_->setText(action);
  action_->setVisible(!action.isEmpty());
  on_action_ = std::move(on_action);
}

}  // namespace breakeven::ui
