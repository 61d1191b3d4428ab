// breakeven: the window.
#include <QApplication>

#include "app/backend/backend.h"
#include "core/lab/logging.h"
#include "ui/exports/headless.h"
#include "ui/window/askpass.h"
#include "ui/window/log_panel.h"
#include "ui/window/main_window.h"

int main(int argc, char** argv) {
  using namespace breakeven;
  os::survive_failed_writes();
  ui::use_bundled_files();
  const QApplication application(argc, argv);
  QApplication::setApplicationName("Breakeven");
  QApplication::setDesktopFileName("breakeven");
  if (os::variable(askpass_variable)) return ui::run_askpass(QApplication::arguments().value(1));
  start_logging("breakeven", ui::log_panel_sink());
  std::unique_ptr<Backend> backend = make_real_backend();
  backend->ask_with(QApplication::applicationFilePath().toStdString());
  ui::MainWindow window(std::move(backend));
  window.show();
  window.open(QApplication::arguments().mid(1));
  return QApplication::exec();
}
