#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/basics/note.h"

// All of these judge a file by its first few hundred bytes, after unpacking.
namespace breakeven {

bool looks_like_idx(std::string_view start);
inline bool looks_like_npy(std::string_view start) { return start.starts_with("\x93NUMPY"); }
inline bool looks_like_array(std::string_view start) {
  return looks_like_idx(start) || looks_like_npy(start);
}
inline bool looks_like_png(std::string_view start) { return start.starts_with("\x89PNG"); }
inline bool looks_like_jpeg(std::string_view start) { return start.starts_with("\xFF\xD8\xFF"); }

Note empty_file(const std::string& file);
Note excel_workbook(const std::string& file);
// What the file is and what to do about it, if it is neither an array nor text.
std::optional<Note> foreign_content(const std::string& file, std::string_view start,
                                    const std::string& encoding = "");

constexpr std::size_t sniffed_bytes = 512;

}  // namespace breakeven
