#include "core/library/schema.h"

#include <SQLiteCpp/SQLiteCpp.h>

#include <array>

#include "core/basics/errors.h"

namespace breakeven {

// `entries` holds all that a list shows, so that listing never reads a document. `rounds` holds what a
// race has done since its document was last written.
std::span<const char* const> library_migrations() {
  static constexpr std::array steps{R"(
    CREATE TABLE entries (
      id TEXT PRIMARY KEY, is_map INTEGER NOT NULL, title TEXT NOT NULL, note TEXT NOT NULL DEFAULT '',
      created TEXT NOT NULL, status TEXT NOT NULL, epochs_done INTEGER NOT NULL, summary TEXT NOT NULL,
      settings TEXT NOT NULL, deleted TEXT);
    CREATE INDEX running ON entries (status) WHERE status = 'running';
    CREATE TABLE documents (id TEXT PRIMARY KEY REFERENCES entries ON DELETE CASCADE, json TEXT NOT NULL);
    CREATE TABLE rounds (id TEXT NOT NULL REFERENCES entries ON DELETE CASCADE, contender INTEGER NOT NULL, json TEXT NOT NULL);
    CREATE INDEX rounds_by_id ON rounds (id);
  )"};
  return steps;
}

void migrate(SQLite::Database& database, std::span<const char* const> steps) {
  const auto version = [&] { return database.execAndGet("PRAGMA user_version").getInt(); };
  if (version() == std::ssize(steps)) return;
  SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
  const int found = version();  // another program may have been first
  if (found < 0 || found > std::ssize(steps)) {
    refuse(
        "The library has schema version {version}, from a newer Breakeven; this one knows up to {newest}. "
        "Update Breakeven.",
        found, steps.size());
  }
  for (const char* step : steps.subspan(found)) database.exec(step);
  database.exec(fmt::format("PRAGMA user_version = {}", steps.size()));
  transaction.commit();
}

}  // namespace breakeven
