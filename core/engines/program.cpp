#include "core/engines/program.h"

#include <reproc/reproc.h>
#include <reproc++/reproc.hpp>

#include "core/basics/stored.h"
#include "core/engines/engine_process.h"
#include "core/platform/files.h"

namespace breakeven {

// Its streams go to files, so that it can be waited for in short turns.
Ran run_program(const Note& title, const std::filesystem::path& program, Names arguments,
                const Control& control, double seconds) {
  arguments.insert(arguments.begin(), utf8(program));
  const auto output = temporary_path();
  const auto errors = temporary_path();
  const Names paths{utf8(*output), utf8(*errors)};
  reproc::options options;
  options.redirect.in.type = reproc::redirect::discard;
  options.redirect.out.path = paths[0].c_str();
  options.redirect.err.path = paths[1].c_str();
  options.stop = {{reproc::stop::kill, reproc::milliseconds(5000)}, {}, {}};
  reproc::process process;
  if (const std::error_code error = process.start(arguments, options))
    refuse(why_not_started(title, arguments[0], error));
  for (const double start = steady_seconds(); steady_seconds() - start < seconds;) {
    const auto [status, error] = process.wait(reproc::milliseconds(100));
    control.throw_if_stopping();
    if (status == REPROC_ETIMEDOUT || error == std::errc::interrupted) continue;
    constexpr std::int64_t longest = 64'000'000;
    return {status, read_file(*output, longest), read_file(*errors, longest)};
  }
  refuse(coded("process:hung", title, seconds));
}

}  // namespace breakeven
