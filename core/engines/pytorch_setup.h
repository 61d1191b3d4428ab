#pragma once

#include <filesystem>

#include "core/basics/control.h"

// A Python with PyTorch and torchvision from conda-forge, in the user's data folder, for someone who has
// none.
namespace breakeven {

// Its interpreter, once the set-up has worked.
std::optional<std::filesystem::path> added_python();
// Whether anything of it takes room: that, or part of a download.
bool has_pytorch_files();

// With `cuda`, conda-forge chooses the build that suits the NVIDIA driver. A download goes on from where an
// earlier one ended.
void add_pytorch(bool cuda, Control& control);
void remove_pytorch();

}  // namespace breakeven
