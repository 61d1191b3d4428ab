#include "core/lab/logging.h"

#include <spdlog/sinks/rotating_file_sink.h>
#include <spdlog/spdlog.h>

#include "core/basics/wording.h"
#include "core/platform/files.h"
#include "core/platform/machine.h"

namespace breakeven {

std::filesystem::path log_folder() { return home_folder() / "logs"; }

// On Windows spdlog opens files by narrow name, which the programs' manifest makes UTF-8.
void start_logging(const std::string& program, const spdlog::sink_ptr& extra) {
  auto logger = std::make_shared<spdlog::logger>(program);
  if (extra) logger->sinks().push_back(extra);
  std::string problem;
  try {
    make_folder(log_folder());
    logger->sinks().push_back(std::make_shared<spdlog::sinks::rotating_file_sink_mt>(
        utf8(log_folder() / (program + ".log")), 1'000'000, 3));
  } catch (const std::exception& error) {
    problem = worded(error);
  }
  logger->set_pattern("%Y-%m-%d %H:%M:%S %-7l %v");
  logger->flush_on(spdlog::level::info);
  logger->set_error_handler([](const std::string&) {});  // a full disk must not spill onto the terminal
  spdlog::set_default_logger(logger);
  spdlog::info("Breakeven {}", app_version());
  if (!problem.empty()) spdlog::warn("There is no log file: {}", problem);
}

}  // namespace breakeven
