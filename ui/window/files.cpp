#include <QDirIterator>
#include <QDragEnterEvent>
#include <QFileOpenEvent>
#include <QInputDialog>
#include <QMimeData>
#include <QTimer>

#include "core/basics/encoding.h"
#include "core/data/load.h"
#include "core/experiment/planning.h"
#include "core/files/forms.h"
#include "core/platform/receipts.h"
#include "core/reports/script.h"
#include "ui/theme/qt_text.h"
#include "ui/window/main_window.h"

namespace breakeven::ui {
namespace {

// The start of a file that is JSON, perhaps after a comment, and nothing for any other.
std::optional<std::string> json_start(const QString& path) {
  if (is_model_file(path.toStdString())) return std::nullopt;  // a notebook is JSON too
  QFile file(path);
  const std::string start(trim(decode_text(file.open(QFile::ReadOnly) ? file.read(4096).toStdString() : "")));
  return start.starts_with('{') || start.starts_with("//") || start.starts_with("/*") ? std::optional(start)
                                                                                      : std::nullopt;
}

bool holds_results(const QString& folder) {
  QDirIterator files(folder, QDir::Files, QDirIterator::Subdirectories);
  for (int looked = 0; files.hasNext() && looked < 200; ++looked) {
    if (contains(json_start(files.next()).value_or(""), result_format)) return true;
  }
  return false;
}

}  // namespace

// Finder and the Dock hand files to the application, one event for each, so those that come together are
// gathered.
bool MainWindow::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() != QEvent::FileOpen) return QMainWindow::eventFilter(watched, event);
  if (handed_over_.isEmpty()) {
    QTimer::singleShot(100, this, [this] {
      setWindowState(windowState() & ~Qt::WindowMinimized);
      raise();
      open(std::exchange(handed_over_, {}));
    });
  }
  handed_over_ << static_cast<QFileOpenEvent*>(event)->file();
  return true;
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  if (std::ranges::any_of(event->mimeData()->urls(), &QUrl::isLocalFile)) event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event) {
  QStringList paths;
  for (const QUrl& url : event->mimeData()->urls()) {
    if (url.isLocalFile()) paths << url.toLocalFile();
  }
  open(paths);
}

void MainWindow::open(const QStringList& paths) {
  if (paths.isEmpty()) return;
  const bool results = std::ranges::any_of(paths, [&](const QString& path) {
    return QFileInfo(path).isDir() ? holds_results(path) : paths.size() > 1 && json_start(path);
  });
  if (results) {
    go_to(library_);
    library_->merge(paths);
    return;
  }
  // Images dropped with their labels find those by themselves.
  const auto images = std::ranges::find_if(paths, [](const QString& path) {
    return !QFileInfo(path).fileName().contains("label", Qt::CaseInsensitive);
  });
  page().banner().attempt(
      [&] { open_one(QFileInfo(images != paths.end() ? *images : paths.front()).absoluteFilePath()); });
}

void MainWindow::open_one(const QString& path) {
  // A result that is missing or locked is not to be reported as data.
  const bool lost = path.endsWith(".json", Qt::CaseInsensitive) && !QFileInfo(path).isReadable();
  if (!json_start(path) && !lost) {
    if (&page() != map_) go_to(race_);
    &page() == map_ ? map_->open_data(path) : race_->open_data(path);
    return;
  }
  const Reading reading{.warn = [this](const Note& text) {
    QTimer::singleShot(0, this, [this, text] { page().banner().tell(Banner::Tone::warning, qt(text)); });
  }};
  const std::string format = format_of(path_of(path));
  if (format == "breakeven-lesson") {
    lessons_->open(path);
    go_to(lessons_);
  } else if (format == experiment_format) {
    const Experiment experiment = open_experiment(path_of(path), reading);
    opened_experiment_ = path_of(path);
    go_to(race_);
    if (race_->load(experiment)) {
      race_->banner().tell(Banner::Tone::info, tr("The settings are those of %1. To put your name on the "
                                                  "result, fill in Label under More settings.")
                                                   .arg(QFileInfo(path).fileName()));
    }
  } else {
    Document document = breakeven::open_document(path_of(path), reading);
    std::visit([&](Record& record) { anchor_paths(record.experiment, path_of(path)); }, document);
    opened_[record_of(document).id] = path_of(path);
    open_document(document, false);
  }
}

void MainWindow::open_document(const Document& document, bool run_again) {
  if (const auto* map = std::get_if<MapResult>(&document)) {
    go_to(map_);
    if (map_->show_map(*map) && run_again) map_->start();
    return;
  }
  go_to(race_);
  if (!run_again) {
    race_->show_recording(std::get<Result>(document));
  } else if (race_->load(experiment_to_repeat(document))) {
    race_->start();
  }
}

// Nothing if the user gives up.
std::optional<std::string> MainWindow::ask_for_name() {
  QInputDialog dialog(this);
  dialog.setWindowTitle(tr("Save the result"));
  dialog.setLabelText(tr("A name for it, such as your own. Without one, the file's name stands in."));
  if (dialog.exec() != QDialog::Accepted) return std::nullopt;
  return with_settings({}, {{"label", dialog.textValue().trimmed().toStdString()}}).label;
}

void MainWindow::save_result() {
  Banner& banner = page().banner();
  banner.attempt([&] {
    auto document = page().document();
    if (!document)
      refuse(note_from(tr("There is no result to save. Run a race, or select one in the library.")));
    if (auto* result = std::get_if<Result>(&*document);
        result != nullptr && result->experiment.label.empty()) {
      const auto name = ask_for_name();
      if (!name) return;
      result->experiment.label = *name;
    }
    const QString file =
        workspace_.ask_to_save(this, tr("Save the result"), qt(title_of(*document)), {tr("Result (*.json)")});
    if (file.isEmpty()) return;
    const auto source = opened_.find(record_of(*document).id);
    const bool continues = source != opened_.end() && same_file(source->second, path_of(file));
    save_document(path_of(file), *document, continues ? OutputKind::continued : OutputKind::named);
    banner.flash_saved(file);
  });
}

// Each student's computer races its own devices.
void MainWindow::save_experiment_file() {
  go_to(race_);
  race_->banner().attempt([&] {
    Experiment experiment = race_->experiment();
    experiment.contenders = portable(experiment.contenders, workspace_.devices());
    const QString file = workspace_.ask_to_save(this, tr("Save the experiment"), tr("experiment"),
                                                {tr("Experiment (*.json)")});
    if (file.isEmpty()) return;
    // One that was written by hand would lose its comments.
    const bool continues = same_file(opened_experiment_, path_of(file)) &&
                           Receipts().author_of(path_of(file)) == Author::named_output;
    const bool beside =
        save_experiment(path_of(file), experiment, continues ? OutputKind::continued : OutputKind::named);
    race_->banner().flash_saved(file);
    if (const std::string& model = experiment.model; !model.empty() && parse_model(model).is_file) {
      race_->banner().tell(
          Banner::Tone::warning,
          tr("Saved. Others will need the model too, so keep %1 in the same folder, and hand out both.")
              .arg(qt(parse_model(model).name())));
    }
    if (!info_of(experiment.workload).reads_data() || !is_data_path(experiment.data)) return;
    race_->banner().tell(Banner::Tone::warning,
                         (beside ? tr("Saved. Others will need the data too, so hand out %1 with the file.")
                                 : tr("Saved, but it names the data by a path on this computer. To hand it "
                                      "out, save it in the folder that holds %1, and give others both."))
                             .arg(QFileInfo(qt(experiment.data)).fileName()));
  });
}

// Of the race that is shown, or else of the settings.
void MainWindow::save_script() {
  go_to(race_);
  Banner& banner = race_->banner();
  banner.attempt([&] {
    const bool has_raced = race_->shows_race_of_settings();
    const Experiment experiment = has_raced ? race_->result().experiment : race_->experiment();
    const std::optional<ContenderResult> raced =
        has_raced ? std::optional(contender_to_export(race_->result())) : std::nullopt;
    const QString file = workspace_.ask_to_save(
        this, tr("Export as PyTorch script"), qt(name_of(experiment.workload)), {tr("Python script (*.py)")});
    if (file.isEmpty()) return;
    banner.tell(Banner::Tone::info, tr("Writing the script and its data…"));
    workspace_.worker().submit(
        {.work =
             [&banner, this, experiment, raced, file](Lab& lab, Control& control) {
               const Experiment tried = lab.with_model(experiment, control);
               const auto samples = lab.data(tried, control);
               const Contender first = tried.contenders.empty() ? Contender{} : tried.contenders.front();
               const ContenderResult contender =
                   raced.value_or(ContenderResult{.plan = make_plan(first, tried, samples->shape(), {})});
               QStringList names;
               for (const auto& path : export_script(path_of(file), tried, *samples, contender))
                 names << qt(path.filename());
               workspace_.worker().post(
                   [&banner, names] { banner.flash(tr("Exported %1").arg(names.join(", "))); });
             },
         .failed = [&banner](const QString& why) { banner.tell(Banner::Tone::error, why); }});
  });
}

}  // namespace breakeven::ui
