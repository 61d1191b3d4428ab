#pragma once

#include <spdlog/common.h>

#include <filesystem>
#include <string>

namespace breakeven {

std::filesystem::path log_folder();

// Sends spdlog's default logger to a rotating file, and to `extra` if given. Nothing goes to the
// terminal, and a folder that cannot be written costs only the file.
void start_logging(const std::string& program, const spdlog::sink_ptr& extra = nullptr);

}  // namespace breakeven
