#include "core/platform/outputs.h"

#include "core/basics/errors.h"
#include "core/platform/files.h"
#include "core/platform/inputs.h"
#include "core/platform/receipts.h"

namespace breakeven {
namespace {

void guard(const std::filesystem::path& path, OutputKind kind) {
  std::error_code error;
  if (kind == OutputKind::continued || !std::filesystem::is_regular_file(path, error)) return;
  if (is_input(path))
    refuse("{file} is one of the files that Breakeven has read, so it is not replaced. Choose another name.",
           utf8(path));
  if (Receipts().author_of(path) != Author::user) return;
  if (kind == OutputKind::side)
    refuse(
        "The script needs to write {file} beside it, but that file exists and is not Breakeven's. Give the "
        "script another name, or put it in another folder.",
        utf8(path));
  if (is_in_input_folder(path))
    refuse("{file} lies in the folder of the data, so it is not replaced. Choose another name.", utf8(path));
  if (lies_in(path, home_folder()))
    refuse(
        "{file} lies in the folder where Breakeven keeps its library and settings, so it is not replaced. "
        "Choose another name.",
        utf8(path));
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
  for (const Output& output : outputs)
    leave_receipt(output.path, output.kind == OutputKind::side ? Author::side_file : Author::named_output);
}

}  // namespace breakeven
