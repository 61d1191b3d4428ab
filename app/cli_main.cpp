// breakeven-cli: the command line.
#include "app/backend/backend.h"
#include "app/cli/cli.h"

#ifdef BREAKEVEN_HAS_CHARTS
#include "ui/exports/headless.h"
#include "ui/language/language.h"
#endif

int main(int argc, char** argv) {
#ifdef BREAKEVEN_HAS_CHARTS
  using namespace breakeven;
  try {
    ui::set_language(ui::language_of_variable().value_or(ui::language_of(QLocale::system())));
  } catch (const InputError& error) {
    fmt::print(stderr, "error: {}\n", worded(error));
    return 2;
  }
  return cli::run(argc, argv, make_real_backend(), ui::draw_without_display);
#else
  return breakeven::cli::run(argc, argv, breakeven::make_real_backend(), nullptr);
#endif
}
