#pragma once

#include <filesystem>

// What this process has read, so that no output replaces it. Safe from any thread.
namespace breakeven {

// open_to_read does this. Call it for what a library or another process reads.
void note_input(const std::filesystem::path& file);
// For a folder that data is taken from: all that lies in it then counts, read or not.
void note_input_folder(const std::filesystem::path& folder);

// Whether the file is one of them, by any name or link.
bool is_input(const std::filesystem::path& file);
bool is_in_input_folder(const std::filesystem::path& file);

}  // namespace breakeven
