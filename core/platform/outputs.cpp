#include "core/platform/outputs.h"

#include <fstream>

#include "core/basics/errors.h"
#include "core/basics/hash.h"
#include "core/platform/files.h"
#include "core/platform/inputs.h"

namespace breakeven {
namespace {

// Each output leaves a receipt: a file that is named after its path, and holds its size, time and kind.
std::filesystem::path receipt_for(const std::filesystem::path& output) {
  return home_folder() / "written" / fingerprint(utf8(real_path(output)));
}

std::string receipt_text(const std::filesystem::path& file, bool is_side_file) {
  std::error_code error;
  const auto time = std::filesystem::last_write_time(file, error).time_since_epoch();
  return fmt::format("{} {} {}", std::filesystem::file_size(file, error),
                     static_cast<std::int64_t>(time.count()), is_side_file ? "side" : "named");
}

bool has_receipt(const std::filesystem::path& file, bool is_side_file) {
  std::string text;
  std::getline(std::ifstream(receipt_for(file)), text);
  return !text.empty() && text == receipt_text(file, is_side_file);
}

void leave_receipt(const Output& output) try {
  if (std::error_code error; !std::filesystem::is_regular_file(output.path, error)) return;
  make_folder(receipt_for(output.path).parent_path());
  write_file(receipt_for(output.path), receipt_text(output.path, output.kind == OutputKind::side));
} catch (const InputError&) {
  // Ignored: without its receipt, the file is guarded as the user's own.
}

void guard(const std::filesystem::path& path, OutputKind kind) {
  std::error_code error;
  if (kind == OutputKind::continued || !std::filesystem::is_regular_file(path, error)) return;
  if (is_input(path)) refuse("output:is-input", utf8(path));
  if (has_receipt(path, false) || has_receipt(path, true)) return;
  if (kind == OutputKind::side) refuse("output:side-file-exists", utf8(path));
  if (is_in_input_folder(path)) refuse("output:in-folder-of-data", utf8(path));
  if (lies_in(path, home_folder())) refuse("output:in-own-folder", utf8(path));
}

}  // namespace

bool is_earlier_result(const std::filesystem::path& file) { return has_receipt(file, false); }

void check_output(const std::filesystem::path& path, OutputKind kind) {
  guard(path, kind);
  check_writable(path);
}

void write_output(const std::filesystem::path& path, std::string_view bytes, OutputKind kind) {
  write_outputs({{path, bytes, kind}});
}

void write_outputs(const std::vector<Output>& outputs) {
  std::vector<std::pair<std::filesystem::path, std::string_view>> files;
  for (const Output& output : outputs) {
    guard(output.path, output.kind);
    files.emplace_back(output.path, output.bytes);
  }
  write_files(files);
  for (const Output& output : outputs) leave_receipt(output);
}

}  // namespace breakeven
