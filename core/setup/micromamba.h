#pragma once

#include <filesystem>

#include "core/basics/control.h"
#include "core/basics/names.h"

// conda-forge's installer, which unpacks CUDA and sets up PyTorch.
namespace breakeven {

struct Ran {
  int status = 0;
  std::string output;
  std::string errors;
};

// A stop kills it, and throws Cancelled.
Ran run_micromamba(const std::filesystem::path& program, Names arguments, const Control& control);

// Refuses unless that many bytes fit in the folder, counting what its own files already take.
void require_room(const std::filesystem::path& folder, double bytes);

}  // namespace breakeven
