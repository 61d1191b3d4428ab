#include "ui/widgets/experiment_form.h"

#include <QComboBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QLineEdit>
#include <QTimer>

#include <QFile>
#include "core/basics/limits.h"
#include "core/experiment/memory.h"
#include "core/explain/answer.h"

#include "core/basics/encoding.h"
#include "core/lab/consent.h"
#include "ui/charts/sketches.h"
#include "ui/theme/qt_text.h"
#include "ui/widgets/parts.h"

namespace breakeven::ui {
namespace {

QStringList stops_for(const std::string& key) {
  QStringList stops;
  for (int value = key == "width" ? 8 : 1; value <= 16384 && (key == "width" || key == "batch"); value *= 2)
    stops << QString::number(value);
  return key == "batch" ? stops << "full" : stops;
}

constexpr std::array model_keys{"input", "model-input", "loss"};

// One that cannot be read is reported when it is tried.
bool is_training_script(const QString& path) {
  QFile file(path);
  return file.open(QFile::ReadOnly) && seems_to_train(file.read(limits::model_bytes).toStdString());
}

}  // namespace

ExperimentForm::ExperimentForm(Workspace& workspace, Kind kind, Banner& banner)
    : workspace_(workspace),
      kind_(kind),
      form_(make_form()),
      model_(new ModelPicker(workspace, banner)),
      script_(new ScriptPicker(workspace, banner)),
      other_way_(make_tool_button({}, "otherWay", {}, "link")),
      picker_(new DataPicker(workspace)),
      contenders_(new ContenderList(workspace)),
      banner_(banner),
      sketch_(new SketchView),
      size_(make_label({}, "muted", "size")),
      problem_(make_label({}, "problem", "problem")) {
  auto* content = new QWidget;
  content->setLayout(form_);
  form_->setContentsMargins(18, 6, 16, 4);
  form_->setVerticalSpacing(5);
  setWidget(content);
  setWidgetResizable(true);
  setFocusPolicy(Qt::NoFocus);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

  add_rows();
  connect_pickers(banner);
  restore();
}

bool ExperimentForm::applies_to(Workload workload, const SettingInfo& setting) {
  if (workload == Workload::script) return setting.for_scripts;
  return workload == Workload::own || std::ranges::count(model_keys, setting.key) == 0;
}

// The devices, the batch size and the width come first.
void ExperimentForm::add_rows() {
  QToolButton* reset =
      make_tool_button(tr("Reset"), "reset", tr("Back to the settings of the first start."), "link");
  connect(reset, &QToolButton::clicked, this, &ExperimentForm::reset);
  add_heading(tr("Devices"), reset);
  form_->addRow(contenders_);
  if (kind_ == Kind::race) {
    for (const char* key : {"batch", "width"})
      connect(add_setting(form_, key), &SettingEditor::edited, this, &ExperimentForm::size_edited);
  } else {
    batches_ = add_field(form_, "batches", tr("Batch sizes"), tr("The map's columns, separated by commas."));
    widths_ = add_field(form_, "widths", tr("Widths"), tr("The map's rows, separated by commas."));
    budget_ = add_field(form_, "budget", tr("Budget (s)"),
                        tr("How long to measure. Spare time goes to the cells near the line."));
  }
  form_->addRow(sketch_);
  form_->addRow(problem_);
  size_->setWordWrap(false);
  size_->setMinimumWidth(0);
  add_heading(tr("Training"), size_);
  add_setting(form_, "workload");
  if (kind_ == Kind::map) editors_.at("workload")->remove_choice(name_of(Workload::script));
  script_->add_to(form_);
  model_->add_to(form_);
  form_->addRow(other_way_);
  for (const char* key : model_keys) add_setting(form_, key);
  form_->addRow(tr("Data"), picker_->combo());
  form_->addRow(picker_);
  add_setting(form_, "samples");
  if (kind_ == Kind::race) {
    for (const char* key : {"epochs", "sample-seconds"}) add_setting(form_, key);
  }
  form_->addRow(make_more_settings());
}

void ExperimentForm::add_heading(const QString& text, QWidget* beside) {
  QLabel* heading = make_label(text, "section");
  heading->setWordWrap(false);
  heading->setMinimumWidth(heading->sizeHint().width());
  QHBoxLayout* row = make_row({heading, nullptr, beside});
  row->setContentsMargins(0, form_->rowCount() > 0 ? 8 : 0, 0, 0);
  form_->addRow(row);
}

void ExperimentForm::connect_pickers(Banner& banner) {
  connect(picker_, &DataPicker::changed, this, [this] {
    data_ = picker_->source();
    review();
  });
  connect(picker_, &DataPicker::read, this, [this, &banner](const QString& how) {
    banner.tell(Banner::Tone::info, how);
    // The first race's count is no choice of the user's, and must not cut their data short.
    if (parse_integer(editors_.at("samples")->value()) == defaults_of(workload_).samples)
      editors_.at("samples")->set_value("auto");
    review();
  });
  connect(picker_, &DataPicker::failed, &banner,
          [&banner](const QString& why) { banner.tell(Banner::Tone::error, why); });
  connect(script_, &ScriptPicker::changed, this, &ExperimentForm::review);
  connect(other_way_, &QToolButton::clicked, this, [this, &banner] {
    banner.hide();
    banner.attempt([this] {
      if (workload_ == Workload::script) {
        open_code(script_->script().file, Workload::own);
      } else {
        open_code(parse_model(model_->model()).source, Workload::script);
      }
    });
  });
  connect(model_, &ModelPicker::changed, this, &ExperimentForm::review);
  connect(model_, &ModelPicker::input_suggested, this, [this](const QString& shape) {
    editors_.at("input")->set_value(shape.toStdString());
    review();
  });
  connect(contenders_, &ContenderList::changed, this, &ExperimentForm::review);
}

SettingEditor* ExperimentForm::add_setting(QFormLayout* form, const std::string& key) {
  auto* editor = editors_[key] = new SettingEditor(find_setting(experiment_settings(), key), stops_for(key));
  editor->add_to(form);
  connect(editor, &SettingEditor::edited, this,
          key == "workload" ? &ExperimentForm::choose_workload : &ExperimentForm::review);
  return editor;
}

QLineEdit* ExperimentForm::add_field(QFormLayout* form, const char* name, const QString& label,
                                     const QString& tip) {
  auto* field = new QLineEdit;
  field->setObjectName(name);
  field->setAccessibleName(label);
  field->setToolTip(tooltip(tip));
  form->addRow(label, field);
  connect(field, &QLineEdit::textEdited, this, &ExperimentForm::review);
  return field;
}

// Every setting that has no place of its own goes here, so a new one needs no change to this form.
QWidget* ExperimentForm::make_more_settings() {
  QToolButton* toggle = make_tool_button(tr("More settings"), "moreSettings", {});
  toggle->setCheckable(true);
  toggle->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  QIcon arrow(":/icons/right.svg");
  arrow.addFile(":/icons/down.svg", {}, QIcon::Normal, QIcon::On);
  toggle->setIcon(arrow);
  form_->addRow(make_row({toggle, nullptr}));
  auto* more = new QWidget;
  QFormLayout* form = make_form();
  more->setLayout(form);
  for (const auto& setting : experiment_settings()) {
    const bool has_picker = setting.key == "data" || setting.key == "model";
    const bool applies = kind_ == Kind::race || (setting.for_maps && setting.key != "epochs");
    if (applies && !has_picker && !editors_.contains(setting.key)) add_setting(form, setting.key);
  }
  if (kind_ == Kind::map) {
    sample_counts_ = add_field(form, "sampleCounts", tr("Sample counts"),
                               tr("Sizes of data set at which to compare the time per sample."));
    sample_counts_->setPlaceholderText(qt(Note("Automatic")));
  }
  more->hide();
  connect(toggle, &QToolButton::toggled, this, [this, more](bool open) {
    more->setVisible(open);
    if (open) QTimer::singleShot(20, more, [this, more] { ensureWidgetVisible(more, 0, 8); });
  });
  return more;
}

void ExperimentForm::showEvent(QShowEvent* event) {
  QScrollArea::showEvent(event);
  picker_->open(data_, false);
}

void ExperimentForm::set_workload(Workload workload) {
  editors_.at("workload")->set_value(name_of(workload));
  change_workload();
}

void ExperimentForm::open_code(const std::string& file, Workload as) {
  set_workload(as);
  if (as == Workload::script) {
    script_->set_script({.file = file});
    review();
    return;
  }
  for (const char* key : {"input", "model-input", "loss", "batch", "algorithm", "learning-rate"}) {
    if (editors_.contains(key))
      editors_.at(key)->set_value(find_setting(experiment_settings(), key).get(defaults_of(Workload::own)));
  }
  model_->open({file});
}

void ExperimentForm::open_data(const QString& path) {
  if (is_model_file(path.toStdString())) {
    open_code(path.toStdString(),
              kind_ == Kind::race && is_training_script(path) ? Workload::script : Workload::own);
    return;
  }
  const Takes takes = info_of(workload_).takes;
  if (!info_of(workload_).reads_data() || (takes == Takes::text && QFileInfo(path).isDir()))
    set_workload(Workload::autoencoder);
  picker_->open(path.toStdString(), true);
}

bool ExperimentForm::may_log_in(const std::function<void()>& then) {
  const std::vector<Site> sites = untrusted_sites(contenders_->chosen());
  if (sites.empty()) return true;
  // One at a time, and whole: what is allowed must have been shown.
  const QString site = qt(printable(to_text(sites.front())));
  banner_.tell(
      Banner::Tone::warning,
      tr("Breakeven will log in to this computer with your ssh, and run there what is named: %1").arg(site),
      tr("Allow and run"), [site = sites.front(), then] {
        trust(site);
        then();
      });
  return false;
}

bool ExperimentForm::may_start(const std::function<void()>& then) {
  if (!may_log_in(then)) return false;
  if (workload_ == Workload::script) return script_->has_consent(experiment(), then);
  if (workload_ != Workload::own) return true;
  model_->stop();
  return model_->has_consent(experiment(), then);
}

// Whoever chooses their own code wants to open it next.
void ExperimentForm::choose_workload() {
  change_workload();
  if (workload_ == Workload::own && model_->model().empty()) model_->choose_file();
  if (workload_ == Workload::script && !script_->has_file()) script_->choose_file();
}

// Sizes that suit one workload rarely suit another, so they go back to its defaults.
void ExperimentForm::change_workload() {
  const auto workload = parse_name<Workload>(editors_.at("workload")->value(), "workload");
  const Workload before = std::exchange(workload_, workload);
  if (before == workload) return;
  show_blanks();
  if (kind_ == Kind::race && (defaults_of(workload).sample_seconds || workload == Workload::script) &&
      defaults_of(before).sample_seconds == parse_real(editors_.at("sample-seconds")->value()))
    editors_.at("sample-seconds")
        ->set_value(find_setting(experiment_settings(), "sample-seconds").get(defaults_of(workload)));
  for (const char* key :
       {"batch", "width", "epochs", "samples", "algorithm", "learning-rate", "augment", "vary-size"}) {
    if (editors_.contains(key))
      editors_.at(key)->set_value(find_setting(experiment_settings(), key).get(defaults_of(workload)));
  }
  if ((info_of(before).takes == Takes::text) != (info_of(workload).takes == Takes::text)) data_ = "builtin";
  show_rows();
  if (isVisible()) picker_->open(data_, false);
  if (kind_ == Kind::map) set_plan(default_map_grid(workload));
  review();
}

void ExperimentForm::show_size(Experiment experiment) {
  if (workload_ == Workload::own) experiment.own = model_->found();
  experiment = with_settings_of_model(experiment);
  const bool is_known_size = !is_script(experiment) && (workload_ != Workload::own || experiment.own);
  form_->setRowVisible(sketch_, is_known_size && kind_ == Kind::race);
  if (!is_known_size) {
    sketch_->show_spec({});
    size_->clear();
    return;
  }
  DataShape shape = generated_shape(experiment);
  if (const auto loaded = picker_->shape(); loaded && !is_generated(experiment)) {
    if (experiment.samples > loaded->count)
      refuse(note_from(tr("This data has only %1 samples.").arg(qt(format_count(loaded->count)))));
    if (experiment.input.empty()) shape = *loaded;
    shape.count = experiment.samples.value_or(loaded->count);
  }
  validate(experiment, shape);
  if (kind_ == Kind::map) {
    const MapGrid grid = plan();
    const bool has_widths = !experiment.own || experiment.own->takes_width;
    size_->setText(tr("%1 cells").arg(grid.batches.size() * (has_widths ? grid.widths.size() : 1)));
    return;
  }
  sketch_->show_spec(
      Sketches::of(experiment, shape, is_generated(experiment) ? QList<QImage>() : picker_->samples()));
  if (experiment.contenders.empty()) experiment.contenders = default_contenders(contenders_->devices());
  size_->setText(
      tr("needs about %1").arg(qt(format_bytes(memory_estimate(experiment, shape, contenders_->devices())))));
}

// An empty field leaves the choice to the model's file, and shows what that says.
void ExperimentForm::show_blanks() {
  const bool own = workload_ == Workload::own;
  const OwnModel found = own ? model_->found().value_or(OwnModel{}) : OwnModel{};
  editors_.at("input")->set_blank("", qt(found.input));
  editors_.at("learning-rate")
      ->set_blank("auto", found.optimizer ? QString::number(found.optimizer->learning_rate) : QString());
  if (kind_ == Kind::map) return;
  const bool script = workload_ == Workload::script;
  editors_.at("epochs")->set_blank(script ? "auto" : "", script ? qt(Note("As in the script")) : QString());
  editors_.at("sample-seconds")
      ->set_blank("off", script ? QString::number(default_script_seconds) : QString());
  const std::int64_t batch = found.batch.value_or(info_of(Workload::own).default_batch.value_or(1));
  editors_.at("batch")->set_blank(own ? "auto" : "full", own ? QString::number(batch) : QString());
}

void ExperimentForm::show_rows() {
  show_blanks();
  const WorkloadInfo& info = info_of(workload_);
  const bool own = workload_ == Workload::own;
  const std::optional<OwnModel>& found = model_->found();
  const bool shaped = own && (!editors_.at("input")->value().empty() || (found && !found->input.empty()));
  using Data = DataPicker::Kind;
  picker_->set_kind(info.takes == Takes::text ? Data::text : shaped ? Data::random : Data::images);
  form_->setRowVisible(picker_->combo(), info.reads_data());
  form_->setRowVisible(picker_, info.reads_data());
  for (const auto& [key, editor] : editors_) {
    const bool is_fixed_width = key == "width" && own && found && !found->takes_width;
    editor->show_row(applies_to(workload_, editor->info()) && !is_fixed_width);
  }
  if (kind_ == Kind::map) form_->setRowVisible(widths_, !own || !found || found->takes_width);
  show_code_rows();
  editors_.at("workload")->setToolTip(tooltip(qt(info.summary)));
}

void ExperimentForm::show_code_rows() {
  const bool own = workload_ == Workload::own;
  const bool script = workload_ == Workload::script;
  model_->show_in(form_, own);
  script_->show_in(form_, script);
  other_way_->setText(script ? tr("Race only its model") : tr("Race the whole script"));
  form_->setRowVisible(other_way_,
                       kind_ == Kind::race && (script ? script_->has_file() : own && model_->has_file()));
}

void ExperimentForm::review() {
  if (setting_up_) return;
  show_rows();
  contenders_->set_for_script(workload_ == Workload::script);
  contenders_->use_devices(workload_ == Workload::script ? script_->devices()
                           : workload_ == Workload::own  ? model_->devices()
                                                         : std::nullopt);
  try {
    const Experiment current = experiment();
    Experiment whole = current;
    if (workload_ == Workload::own) whole.own = model_->found();
    whole = with_settings_of_model(whole);
    whole.samples.reset();
    const auto loaded = is_generated(current) ? std::nullopt : picker_->shape();
    editors_.at("samples")->findChild<QLineEdit*>()->setPlaceholderText(
        qt(format_count(loaded.value_or(generated_shape(whole)).count)));
    picker_->set_encoding(current.encoding);
    if (workload_ == Workload::own) model_->follow(current);
    show_size(current);
    say(problem_, {});
    remember(current);
  } catch (const InputError& error) {
    size_->clear();
    if (workload_ == Workload::script || workload_ == Workload::own) {
      sketch_->show_spec({});
      form_->setRowVisible(sketch_, false);
    }
    say(problem_, qt(capitalized(worded(error))));
  }
  emit changed();
}

}  // namespace breakeven::ui
