#include <iterator>

#include "core/files/forms.h"
#include "core/platform/files.h"
#include "core/platform/receipts.h"
#include "core/reports/chart_request.h"
#include "core/reports/comparison.h"

namespace breakeven {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_files = 5000;

// Sorts "desk2" before "desk10".
std::string natural_key(const fs::path& path) {
  const std::string name = lower(utf8(path));
  std::string key;
  for (std::size_t at = 0; at < name.size();) {
    const std::size_t end = std::min(name.find_first_not_of("0123456789", at), name.size());
    key += end > at ? fmt::format("{:0>20}", name.substr(at, end - at)) : name.substr(at, 1);
    at = std::max(end, at + 1);
  }
  return key;
}

// Stops looking past the limit.
std::vector<fs::path> files_of(const fs::path& path) {
  std::error_code error;
  if (!fs::exists(path, error)) refuse("{path} does not exist.", utf8(path));
  if (!fs::is_directory(path, error)) return {path};
  const Receipts receipts;
  const auto is_earlier_export = [&](const fs::path& file) {
    return is_export(file) && receipts.author_of(file) != Author::user;
  };
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator it(path, fs::directory_options::skip_permission_denied, error), end;
       !error && it != end && files.size() <= most_files; it.increment(error)) {
    const std::string name = lower(utf8(it->path().filename()));
    if (name.starts_with('.') || name == "__macosx" || name == "thumbs.db" || name == "desktop.ini") {
      it.disable_recursion_pending();
    } else if (std::error_code ignored; it->is_regular_file(ignored) && !is_earlier_export(it->path())) {
      files.push_back(it->path());
    }
  }
  std::ranges::sort(files, {}, natural_key);
  return files;
}

// Where each student has a folder, the files in them often share one name.
std::string name_among(const std::vector<fs::path>& files, const fs::path& file) {
  const fs::path name = file.filename();
  const bool shared =
      std::ranges::count(files, name, [](const fs::path& each) { return each.filename(); }) > 1;
  return valid_utf8(utf8(shared ? file.parent_path().filename() : file.stem()));
}

bool take_reference(Origin& origin, const fs::path& file, const Reading& reading) try {
  if (origin.reference || format_of(file, reading) != experiment_format) return false;
  origin.reference = open_experiment(file, reading);
  origin.reference_name = valid_utf8(utf8(file.filename()));
  return true;
} catch (const InputError&) {
  return false;
}

}  // namespace

Comparison compare_files(const std::vector<fs::path>& paths, const Control& control, const Reading& reading) {
  std::vector<fs::path> files;
  for (const fs::path& path : paths) {
    std::ranges::move(files_of(path), std::back_inserter(files));
    if (files.size() > most_files)
      refuse("With {path} there are more than {limit:count} files. Choose the folder of the results.",
             utf8(path), most_files);
  }
  std::vector<Result> results;
  Notes skipped;
  Origin origin;
  for (const fs::path& file : files) {
    control.throw_if_stopping();
    control.report({Note("Reading {file}", utf8(file.filename()))});
    try {
      Document document = open_document(file, reading);
      if (!std::holds_alternative<Result>(document))
        refuse("{file}: It is a map, and only races are compared.", utf8(file));
      results.push_back(std::get<Result>(std::move(document)));
      origin.file_names.push_back(name_among(files, file));
    } catch (const InputError& error) {
      if (!take_reference(origin, file, reading)) skipped.push_back(error.note());
    }
  }
  if (results.empty())
    refuse("No result file was found. {reasons}",
           skipped.empty() ? Note("Choose a folder with results saved as JSON.") : skipped.front());
  Comparison comparison = compare(std::move(results), origin);
  comparison.skipped.insert(comparison.skipped.begin(), skipped.begin(), skipped.end());
  return comparison;
}

}  // namespace breakeven
