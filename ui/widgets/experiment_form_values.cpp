#include <fmt/ranges.h>

#include <QLineEdit>
#include <QTimer>

#include "core/files/forms.h"
#include "ui/theme/qt_text.h"
#include "ui/widgets/experiment_form.h"

namespace breakeven::ui {
namespace {

QString listed(const std::vector<std::int64_t>& values) {
  return qt(fmt::format("{}", fmt::join(values, ", ")));
}

}  // namespace

Experiment ExperimentForm::experiment() const {
  const bool own = workload_ == Workload::own;
  const bool script = workload_ == Workload::script;
  SettingValues values;
  if (!script) values.emplace_back("data", data_);
  if (own) values.emplace_back("model", model_->model());
  for (const auto& [key, editor] : editors_) {
    if (applies_to(workload_, editor->info())) values.emplace_back(key, editor->value());
  }
  Experiment experiment = with_settings(default_experiment(), values);
  if (script) experiment.script = script_->script();
  experiment.contenders = contenders_->chosen();
  validate(experiment);
  return experiment;
}

MapGrid ExperimentForm::plan() const {
  const auto axis = [](const QLineEdit* field, const char* key) {
    return parse_axis(field->text().toStdString(), key);
  };
  const auto budget = parse_real(budget_->text().replace(',', '.').toStdString());
  if (!budget) refuse(note_from(tr("The budget must be a number of seconds.")));
  return checked({axis(batches_, "batch"), axis(widths_, "width"), axis(sample_counts_, "samples"), *budget},
                 experiment());
}

void ExperimentForm::set_experiment(const Experiment& experiment) {
  workload_ = experiment.workload;
  show_blanks();
  for (const auto& [key, editor] : editors_)
    editor->set_value(find_setting(experiment_settings(), key).get(experiment));
  contenders_->set_chosen(experiment.contenders);
  model_->set_model(experiment);
  script_->set_script(experiment.script);
  data_ = experiment.data;
  show_rows();
  if (isVisible()) picker_->open(data_, false);
  review();
}

void ExperimentForm::set_plan(const MapGrid& plan) {
  batches_->setText(listed(plan.batches));
  widths_->setText(listed(plan.widths));
  sample_counts_->setText(listed(plan.sample_counts));
  budget_->setText(QString::number(plan.budget_seconds));
  review();
}

void ExperimentForm::show_settings_of(const Document& document) {
  const Record& record = record_of(document);
  if (!is_known(record.experiment)) return;
  Experiment shown = with_optimizer_that_ran(experiment_to_repeat(document));
  shown.label = editors_.at("label")->value();
  setting_up_ = true;
  set_experiment(shown);
  const auto* map = std::get_if<MapResult>(&document);
  if (map != nullptr) set_plan(map->grid);
  QStringList devices;
  for (std::size_t i = 0, card = 0; i < shown.contenders.size(); ++i) {
    devices << (map == nullptr                      ? qt(std::get<Result>(document).contenders[i].device)
                : shown.contenders[i].is_this_cpu() ? qt(map->machine.cpu)
                                                    : qt(map->devices).value(static_cast<qsizetype>(card++)));
  }
  if (!workspace_.is_from_here(record))
    contenders_->describe_chosen(map != nullptr ? map->contenders : titles_of(std::get<Result>(document)),
                                 devices);
  setting_up_ = false;
  try {
    borrowed_ = {experiment(), map != nullptr ? plan() : MapGrid{}};
  } catch (const InputError&) {
    borrowed_.reset();  // the review says what is wrong, and remembers nothing
  }
  review();
}

void ExperimentForm::fit_to_this_computer(Banner& banner) {
  if (!contenders_->is_from_elsewhere() || workspace_.devices().devices.empty()) return;
  const std::vector<Contender> asked = contenders_->chosen();
  const std::vector<Contender> here = fitted(asked, workspace_.devices());
  contenders_->set_chosen(here);
  if (borrowed_) borrowed_->first.contenders = here;
  if (here == asked) return;
  const Names names = worded(
      contender_names(here.empty() ? default_contenders(workspace_.devices()) : here, workspace_.devices()));
  // After the start, which clears the banner.
  QTimer::singleShot(0, &banner, [&banner, names] {
    banner.flash(
        tr("This computer lacks the recording's devices, so %1 race here.").arg(qt(list_of(names, "and"))));
  });
}

Experiment ExperimentForm::defaults_of(Workload workload) const {
  const Experiment plain = default_experiment(workload);
  return kind_ == Kind::race ? with_settings(plain, info_of(workload).window_settings) : plain;
}

void ExperimentForm::remember(Experiment current) {
  const MapGrid grid = kind_ == Kind::map ? plan() : MapGrid{};
  if (borrowed_ == std::pair(current, grid)) return;
  borrowed_.reset();
  if (contenders_->is_from_elsewhere()) current.contenders = fitted(current.contenders, workspace_.devices());
  workspace_.settings().setValue(memory_key() + "/experiment", qt(print_json(to_value(current))));
  if (kind_ == Kind::map) workspace_.settings().setValue("map/plan", qt(to_value(grid).dump()));
}

// Settings that no longer parse give way to the defaults.
void ExperimentForm::restore() {
  const auto remembered = [&](const QString& key, auto fallback) {
    try {
      return from_value<decltype(fallback)>(
          parse_json(workspace_.settings().value(key).toString().toStdString()));
    } catch (const InputError&) {
      return fallback;
    }
  };
  set_experiment(remembered(memory_key() + "/experiment", defaults_of(Workload::autoencoder)));
  if (kind_ == Kind::map) set_plan(remembered("map/plan", default_map_grid(workload_)));
  setting_up_ = false;
  review();
}

void ExperimentForm::reset() {
  borrowed_.reset();
  set_experiment(defaults_of(Workload::autoencoder));
  if (kind_ == Kind::map) set_plan(default_map_grid(workload_));
  emit was_reset();
}

}  // namespace breakeven::ui
