#pragma once

#include "core/files/documents.h"
#include "core/platform/system.h"

namespace SQLite {
class Database;
}

namespace breakeven {

struct LibraryEntry {
  std::string id;
  bool is_map = false;
  std::string title;
  std::string note;
  std::string created;
  std::string status;  // as stored, so that one from a newer Breakeven is listed too
  std::int64_t epochs_done = 0;
  std::string summary;
};

// Every race and map, in SQLite. Any number of programs may have it open; one object belongs to one thread.
// Failures are InputErrors. A damaged file is renamed, never overwritten, and what can still be read of it is
// carried over into a new one. One in a folder that cannot be written can be read.
class Library {
 public:
  explicit Library(std::filesystem::path folder);
  Library(const Library&) = delete;
  Library& operator=(const Library&) = delete;
  ~Library();

  // Newest first. Each word of `search` must occur in the title, note, summary or settings.
  std::vector<LibraryEntry> list(const std::string& search = "");
  // The library holds English. This words the summary, and a title that nobody changed, from the document.
  LibraryEntry translated(LibraryEntry entry);
  bool has(const std::string& id);
  Document open(const std::string& id);
  void rename(const std::string& id, const std::string& title);
  void annotate(const std::string& id, const std::string& note);
  // A deleted entry can be restored for 30 days.
  void set_deleted(const std::string& id, bool deleted);

  // Adds or replaces. A running one stays marked as running only for as long as this object lives; after
  // that, or after a kill, the next reader finds it interrupted.
  void store(const Document& document);
  // Cheap enough for every round of a stored race, and safe from a kill once it returns.
  void store_round(const std::string& id, const RoundDone& round, std::int64_t epochs_done);
  // Whether a race or map of any other Library object is running.
  bool others_running();

  // Says once that a damaged file was set aside.
  std::optional<Note> take_notice() { return std::exchange(notice_, std::nullopt); }

 private:
  void use(const std::function<void(SQLite::Database&)>& work);
  void set_aside();
  [[nodiscard]] std::filesystem::path lock_file(const std::string& id) const;

  std::filesystem::path folder_;
  std::unique_ptr<SQLite::Database> database_;
  std::map<std::string, os::Token> locks_;
  std::optional<Note> notice_;
};

}  // namespace breakeven
