#pragma once

#include <filesystem>
#include <set>
#include <string>

// Each output leaves a receipt in the home folder, by which it is later told from the user's own files.
namespace breakeven {

enum class Author : std::uint8_t {
  user,          // also of an output that was changed or moved
  named_output,  // a result, chart, table, experiment or script
  side_file,
};

// Where none can be stored, the file will count as the user's.
void leave_receipt(const std::filesystem::path& file, Author author);

// The receipts that there are now. Asking is quick, and does not count as reading the file.
class Receipts {
 public:
  Receipts();
  [[nodiscard]] Author author_of(const std::filesystem::path& file) const;

 private:
  std::set<std::string> names_;  // fingerprints of the files' names, without their folders
};

}  // namespace breakeven
