#pragma once

#include <QScrollArea>

#include "ui/widgets/banner.h"
#include "ui/widgets/contender_list.h"
#include "ui/widgets/data_picker.h"
#include "ui/widgets/model_picker.h"
#include "ui/widgets/script_picker.h"
#include "ui/widgets/setting_editor.h"
#include "ui/widgets/sketch_view.h"

namespace breakeven::ui {

// The settings of a race or a map, remembered between runs. What is wrong with them is said in place, as it
// is typed. experiment_form.cpp lays it out and reviews it, and experiment_form_values.cpp reads, sets and
// remembers it.
class ExperimentForm : public QScrollArea {
  Q_OBJECT

 public:
  enum class Kind : std::uint8_t { race, map };

  ExperimentForm(Workspace& workspace, Kind kind, Banner& banner);

  // Both throw InputError.
  [[nodiscard]] Experiment experiment() const;
  [[nodiscard]] MapGrid plan() const;
  void set_experiment(const Experiment& experiment);
  void set_plan(const MapGrid& plan);
  // The settings of something that was opened. They take the place of the remembered ones only once the user
  // changes them, and the user's label stays.
  void show_settings_of(const Document& document);
  [[nodiscard]] bool shows_borrowed() const { return borrowed_.has_value(); }
  // With the contenders that this computer has for those of a record from another, which it then says.
  void fit_to_this_computer(Banner& banner);
  // The race form's batch size and width.
  [[nodiscard]] SettingEditor& editor(const std::string& key) const { return *editors_.at(key); }

  [[nodiscard]] Workload workload() const { return workload_; }
  // Of the last settings that were right.
  [[nodiscard]] const ChartSpec& sketch() const { return sketch_->spec(); }

  // Data, a script, or a model's file.
  void open_data(const QString& path);
  // Whether the user's code may run. If not, this asks, and calls `then` once the user has agreed.
  bool may_start(const std::function<void()>& then);

 signals:
  void changed();
  // By the user, after `changed`.
  void size_edited();
  void was_reset();

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  static bool applies_to(Workload workload, const SettingInfo& setting);
  void add_rows();
  void add_heading(const QString& text, QWidget* beside);
  bool may_log_in(const std::function<void()>& then);
  void connect_pickers(Banner& banner);
  SettingEditor* add_setting(QFormLayout* form, const std::string& key);
  QLineEdit* add_field(QFormLayout* form, const char* name, const QString& label, const QString& tip);
  QWidget* make_more_settings();
  void choose_workload();
  void change_workload();
  void set_workload(Workload workload);
  void open_code(const std::string& file, Workload as);
  void show_rows();
  void show_code_rows();
  void show_blanks();
  void review();
  void show_size(Experiment experiment);
  void remember(Experiment current);
  void restore();
  void reset();
  [[nodiscard]] Experiment defaults_of(Workload workload) const;
  [[nodiscard]] QString memory_key() const { return kind_ == Kind::race ? "race" : "map"; }

  Workspace& workspace_;
  Kind kind_;
  Workload workload_ = Workload::autoencoder;
  std::string data_;  // loaded when the form is first seen
  bool setting_up_ = true;
  std::optional<std::pair<Experiment, MapGrid>> borrowed_;  // by show_settings_of
  QFormLayout* form_;
  std::map<std::string, SettingEditor*> editors_;
  ModelPicker* model_;
  ScriptPicker* script_;
  QToolButton* other_way_;  // from a script to its model, and back
  DataPicker* picker_;
  ContenderList* contenders_;
  Banner& banner_;
  SketchView* sketch_;
  QLabel* size_;
  QLabel* problem_;
  QLineEdit* batches_ = nullptr;
  QLineEdit* widths_ = nullptr;
  QLineEdit* budget_ = nullptr;
  QLineEdit* sample_counts_ = nullptr;
};

}  // namespace breakeven::ui
