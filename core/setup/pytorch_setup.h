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

// Where micromamba unpacks the packages of the PyTorch in `home`. Its cache repeats the path of the archives,
// and the files inside them lie 180 characters deep, so on Windows the folder has to be a short one.
std::filesystem::path unpacking_folder(const std::filesystem::path& home,
                                       const std::optional<std::filesystem::path>& short_paths);

// With `cuda`, conda-forge chooses the build that suits the NVIDIA driver. A download goes on from where an
// earlier one ended.
void add_pytorch(bool cuda, Control& control);
void remove_pytorch();

}  // namespace breakeven
