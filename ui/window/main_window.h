#pragma once

#include <QMainWindow>

#include "ui/pages/lessons_page.h"
#include "ui/pages/library_page.h"
#include "ui/pages/map_page.h"
#include "ui/pages/race_page.h"

class QActionGroup;
class QTabBar;

namespace breakeven::ui {

// Holds the pages and routes to them: main_window.cpp has the frame, menus.cpp the menus, and files.cpp
// opening and saving.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  explicit MainWindow(std::unique_ptr<Backend> backend);
  ~MainWindow() override;

  // Results, maps, experiments, lessons or data, told apart by content. Several results, or a folder of them,
  // are merged.
  void open(const QStringList& paths);

 protected:
  void closeEvent(QCloseEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void build();
  void change_language();
  [[nodiscard]] Page& page() const;
  void go_to(Page* page);
  QWidget* make_top_bar();
  void apply_theme();
  void set_presenting(bool presenting);
  // Of the page that is measuring, whichever is shown.
  [[nodiscard]] RunControls* running_controls() const;

  void make_menus();
  void make_file_menu(QMenu* menu);
  void make_run_menu(QMenu* menu);
  void make_view_menu(QMenu* menu);
  void make_presenting_keys();
  void show_hint();
  void add_choice_menu(QMenu* parent, const QString& title, const QString& key,
                       const QList<QPair<QString, QString>>& choices, const QString& usual);
  [[nodiscard]] std::optional<std::string> ask_for_name();

  void open_one(const QString& path);
  void open_document(const Document& document, bool run_again);
  void save_result();
  void save_experiment_file();
  void save_script();

  Workspace workspace_;
  QTabBar* tabs_ = nullptr;
  QStackedWidget* pages_ = nullptr;
  RacePage* race_ = nullptr;
  MapPage* map_ = nullptr;
  LessonsPage* lessons_ = nullptr;
  LibraryPage* library_ = nullptr;

  QAction* present_ = nullptr;
  QLabel* hint_ = nullptr;
  QActionGroup* presenting_keys_ = nullptr;
  std::map<std::string, std::filesystem::path> opened_;  // the file of each result and map, by its id
  std::filesystem::path opened_experiment_;
  QStringList handed_over_;
  QByteArray geometry_before_presenting_;
  Qt::WindowStates state_before_presenting_;
};

}  // namespace breakeven::ui
