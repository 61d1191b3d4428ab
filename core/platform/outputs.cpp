#include "core/platform/outputs.h"

#include "core/basics/errors.h"
#include "core/basics/hash.h"
#include "core/platform/files.h"
#include "core/platform/inputs.h"

namespace breakeven {
namespace {

// Each output leaves a receipt: a file that is named after its path, and holds its size and time.
std::filesystem::path receipt_for(const std::filesystem::path& output) {
  return home_folder() / "written" / fingerprint(utf8(real_path(output)));
}

std::string size_and_time(const std::filesystem::path& file) {
  std::error_code error;
  const auto time = std::filesystem::last_write_time(file, error).time_since_epoch();
  return fmt::format("{} {}", std::filesystem::file_size(file, error),
                     static_cast<std::int64_t>(time.count()));
}

bool is_unchanged_output(const std::filesystem::path& file) try {
  constexpr std::int64_t receipt_bytes = 100;
  return read_file(receipt_for(file), receipt_bytes) == size_and_time(file);
} catch (const InputError&) {
  return false;
}

void leave_receipt(const std::filesystem::path& output) try {
  if (std::error_code error; !std::filesystem::is_regular_file(output, error)) return;
  make_folder(receipt_for(output).parent_path());
  write_file(receipt_for(output), size_and_time(output));
} catch (const InputError&) {
  // Ignored: without its receipt, the file is guarded as the user's own.
}

void guard(const std::filesystem::path& path, OutputKind kind) {
  std::error_code error;
  if (kind == OutputKind::continued || !std::filesystem::is_regular_file(path, error)) return;
  if (is_input(path)) refuse("output:is-input", utf8(path));
  if (is_unchanged_output(path)) return;
  if (kind == OutputKind::side) refuse("output:side-file-exists", utf8(path));
  if (is_in_input_folder(path)) refuse("output:in-folder-of-data", utf8(path));
  if (lies_in(path, home_folder())) refuse("output:in-own-folder", utf8(path));
}

}  // namespace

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
  for (const Output& output : outputs) leave_receipt(output.path);
}

}  // namespace breakeven
