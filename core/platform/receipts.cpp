#include "core/platform/receipts.h"

#include <fstream>

#include "core/basics/errors.h"
#include "core/basics/hash.h"
#include "core/platform/files.h"

namespace breakeven {
namespace {

std::filesystem::path receipts_folder() { return home_folder() / "written"; }

// NAME.PATH, each a fingerprint.
std::filesystem::path receipt_for(const std::filesystem::path& file) {
  return receipts_folder() / (fingerprint(utf8(file.filename())) + "." + fingerprint(utf8(real_path(file))));
}

std::string receipt_text(const std::filesystem::path& file, Author author) {
  std::error_code error;
  const auto time = std::filesystem::last_write_time(file, error).time_since_epoch();
  return fmt::format("{} {} {}", std::filesystem::file_size(file, error),
                     static_cast<std::int64_t>(time.count()), author == Author::side_file ? "side" : "named");
}

}  // namespace

void leave_receipt(const std::filesystem::path& file, Author author) try {
  if (std::error_code error; !std::filesystem::is_regular_file(file, error)) return;
  make_folder(receipts_folder());
  write_file(receipt_for(file), receipt_text(file, author));
} catch (const InputError&) {
  // Ignored: the output itself is written.
}

Receipts::Receipts() {
  std::error_code error;
  for (std::filesystem::directory_iterator each(receipts_folder(), error), end; !error && each != end;
       each.increment(error))
    names_.insert(utf8(each->path().stem()));
}

Author Receipts::author_of(const std::filesystem::path& file) const {
  if (!names_.contains(fingerprint(utf8(file.filename())))) return Author::user;
  std::ifstream receipt(receipt_for(file));
  std::string text;
  std::getline(receipt, text);
  for (const Author author : {Author::named_output, Author::side_file}) {
    if (text == receipt_text(file, author)) return author;
  }
  return Author::user;
}

}  // namespace breakeven
