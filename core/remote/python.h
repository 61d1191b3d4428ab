#pragma once

#include <filesystem>

#include "core/remote/helper.h"

namespace breakeven {

struct Interpreter {
  std::filesystem::path path;
  bool has_torch = false;
  bool has_directml = false;
};

// Asks an interpreter which packages it has, without importing them. Nothing if it does not run.
std::optional<Interpreter> inspect_python(const std::filesystem::path& path);
// Those on the PATH and in the usual conda and virtual-environment folders.
std::vector<Interpreter> find_pythons(const Control& control);

// Runs resources/python/worker.py, which is first written to the cache.
HelperCommand python_command(const std::filesystem::path& interpreter);

// This process's variables without the folders that hold our own LibTorch, which would be loaded in place of
// PyTorch's.
std::vector<std::string> without_our_libraries(std::vector<std::string> environment);

// The commands that install DirectML, to be copied.
std::string directml_instructions();

}  // namespace breakeven
