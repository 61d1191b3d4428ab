#include "ui/exports/headless.h"

#include <QApplication>
#include <QDir>

#include "core/platform/files.h"
#include "core/platform/system.h"
#include "ui/exports/rendering.h"
#include "ui/language/language.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {

// A package's libraries would otherwise look for their data where they were built: on Linux for fonts and
// keyboards, and on macOS for Qt's plug-ins, since conda-forge's Qt does not read the qt.conf of an app.
void use_bundled_files() {
  const std::filesystem::path plugins = os::executable().parent_path() / "../PlugIns";
  if (std::error_code error; std::filesystem::exists(plugins, error))
    qputenv("QT_PLUGIN_PATH", utf8(plugins.lexically_normal()));
  const std::filesystem::path settings = os::executable().parent_path() / "../share/breakeven/fonts.conf";
  if (std::error_code error; std::filesystem::exists(settings, error) && !os::variable("FONTCONFIG_FILE")) {
    qputenv("FONTCONFIG_FILE", utf8(settings.lexically_normal()));
    if (!os::variable("HOME") && !os::variable("XDG_CACHE_HOME"))
      qputenv("XDG_CACHE_HOME", utf8(cache_folder()));
    if (!os::variable("XKB_CONFIG_ROOT")) qputenv("XKB_CONFIG_ROOT", "/usr/share/X11/xkb");
    if (!os::variable("XLOCALEDIR")) qputenv("XLOCALEDIR", "/usr/share/X11/locale");
  }
}

void draw_without_display(const ChartRequest& request) {
  use_bundled_files();
  // Only Linux may lack a display, and only there does the offscreen platform see the system's fonts.
#ifdef Q_OS_LINUX
  qputenv("QT_QPA_PLATFORM", "offscreen");
#endif
  qputenv("QT_MAC_DISABLE_FOREGROUND_APPLICATION_TRANSFORM", "1");
  qInstallMessageHandler([](QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    if (type == QtFatalMsg) std::fprintf(stderr, "error: %s\n", qUtf8Printable(message));
  });
  std::string name = "breakeven-cli";
  std::array<char*, 2> arguments{name.data()};
  int count = 1;
  const QApplication application(count, arguments.data());
  set_language(language());
  add_chinese_font();
  export_figure(figure_of(request), {request.sheet, request.dark}, request.file);
}

}  // namespace breakeven::ui
