#include "app/cli/terminal.h"

#include <cerrno>
#include <indicators/progress_bar.hpp>
#include <iostream>

#include "core/basics/errors.h"
#include "core/platform/system.h"

namespace breakeven::cli {

Terminal::Terminal() {
  namespace option = indicators::option;
  os::use_utf8_terminal();
  if (!os::error_stream_is_terminal()) return;
  bar_ = std::make_unique<indicators::ProgressBar>(option::BarWidth{20}, option::Fill{"="}, option::Lead{">"},
                                                   option::MaxProgress{1000}, option::Stream{std::cerr});
}

Terminal::~Terminal() { clear_progress(); }

void Terminal::show_progress(const Stage& stage) {
  if (!bar_ || (stage.fraction && steady_seconds() - last_drawn_ < 0.1)) return;
  last_drawn_ = steady_seconds();
  clear_progress();
  bar_->set_option(indicators::option::PostfixText{shortened(printable(worded(stage.text)), 55)});
  // A full bar would end its line.
  bar_->set_progress(stage.fraction ? static_cast<std::size_t>(std::clamp(*stage.fraction, 0.0, 0.999) * 1000)
                                    : bar_->current());
  bar_shown_ = true;
}

void Terminal::clear_progress() {
  if (bar_shown_) std::cerr << '\r' << std::string(79, ' ') << '\r' << std::flush;
  bar_shown_ = false;
}

void Terminal::write(std::string_view text) {
  clear_progress();
  const bool written =
      std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0;
  // A reader such as head may leave when it has had enough.
  if (!written && errno != EPIPE) write_error_ = std::generic_category().message(errno);
}

void Terminal::check_output() const {
  if (write_error_) refuse("Cannot write the output: {cause}.", *write_error_);
}

void Terminal::say(std::string_view line) { write(printable(line) + "\n"); }
void Terminal::show(const Table& table) { write(to_text(table)); }

void Terminal::warn(std::string_view message) {
  clear_progress();
  std::cerr << "warning: " << printable(message) << '\n';
}

void Terminal::error(std::string_view message) {
  clear_progress();
  std::cerr << "error: " << printable(message) << '\n';
}

}  // namespace breakeven::cli
