#pragma once

#include <cstdlib>
#include <functional>
#include <ostream>

#include "core/basics/errors.h"
#include "core/basics/text.h"
#include "core/basics/wording.h"
#include "core/platform/files.h"

// Tests state what they expect in English.
namespace breakeven {

inline bool operator==(const Note& note, const char* sentence) { return in_english(note) == sentence; }
template <std::derived_from<Note> Kind>
bool operator==(const std::vector<Kind>& notes, const std::vector<std::string>& sentences) {
  return worded(notes) == sentences;
}
inline std::ostream& operator<<(std::ostream& out, const Note& note) { return out << in_english(note); }

}  // namespace breakeven

namespace breakeven::testing {

inline void set_variable(const char* key, const std::string& value) {
#ifdef _WIN32
  _wputenv_s(path_from(key).c_str(), path_from(value).c_str());
#else
  setenv(key, value.c_str(), 1);
#endif
}

// A temporary folder that also holds BREAKEVEN_HOME. Its name has a space and Chinese characters, so
// every test that touches a file tests such paths.
class Scratch {
 public:
  Scratch() : folder_(std::filesystem::temp_directory_path() / path_from("breakeven 用户 " + random_id())) {
    make_folder(folder_);
    set_variable("BREAKEVEN_HOME", utf8(folder_ / "home"));
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    std::filesystem::remove_all(folder_, ignored);
  }

  [[nodiscard]] std::filesystem::path operator/(std::string_view name) const {
    return folder_ / path_from(name);
  }

  // NOLINTNEXTLINE(modernize-use-nodiscard): most callers want only the file
  std::filesystem::path write(std::string_view name, std::string_view bytes) const {
    make_folder((*this / name).parent_path());
    write_file(*this / name, bytes);
    return *this / name;
  }

 private:
  std::filesystem::path folder_;
};

// The message of the exception that `action` throws.
template <typename Error = InputError>
std::string complaint(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return worded(error);
  }
  return "(nothing was thrown)";
}

inline std::string all_of(const std::vector<std::string>& sentences) { return list_of(sentences, "and"); }
inline std::string all_of(const Notes& notes) { return all_of(worded(notes)); }

inline std::string english(std::string_view text) { return std::string(text); }
inline std::string english(const Note& note) { return in_english(note); }
inline std::string english(const std::optional<Note>& note) { return english(note.value_or(Note())); }

}  // namespace breakeven::testing

#define EXPECT_HAS(text, part) EXPECT_PRED2(breakeven::contains, breakeven::testing::english(text), part)
#define EXPECT_REFUSED(statement, part) EXPECT_HAS(breakeven::testing::complaint([&] { statement; }), part)
