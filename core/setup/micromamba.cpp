#include "core/setup/micromamba.h"

#include <reproc++/reproc.hpp>

#include "core/engines/engine_process.h"
#include "core/platform/files.h"

namespace breakeven {

namespace fs = std::filesystem;

// Its streams go to files, so that it can be waited for in short turns.
Ran run_micromamba(const fs::path& program, Names arguments, const Control& control) {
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
  std::pair<int, std::error_code> end{0, process.start(arguments, options)};
  if (end.second) refuse(why_not_started(foreign("micromamba"), arguments[0], end.second));
  while ((end = process.wait(reproc::milliseconds(100))).second == std::errc::timed_out ||
         end.second == std::errc::interrupted)
    control.throw_if_stopping();
  control.throw_if_stopping();
  constexpr std::int64_t longest = 64'000'000;
  return {end.first, read_file(*output, longest), read_file(*errors, longest)};
}

void require_room(const fs::path& folder, double bytes) {
  make_folder(folder);
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(folder))
    bytes -= entry.is_regular_file(error) ? static_cast<double>(entry.file_size()) : 0;
  if (const auto free = static_cast<double>(fs::space(folder, error).available); !error && free < bytes)
    refuse("This needs about {needed:bytes} more in {folder}; {free:bytes} is free.", bytes, utf8(folder),
           free);
}

}  // namespace breakeven
