#include "core/library/salvage.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <sqlite3.h>

#include <set>

#include "core/platform/files.h"
#include "core/protocol/wire/json.h"

namespace breakeven {
namespace {

// A scan ends at the first damaged page, so each row is looked up by itself.
void each_readable_row(SQLite::Database& damaged, const std::string& table,
                       const std::function<void(SQLite::Statement&)>& visit) {
  constexpr int longest_gap = 20'000;
  SQLite::Statement query(damaged,
                          "SELECT *, rowid FROM " + table + " WHERE rowid > ? ORDER BY rowid LIMIT 1");
  for (std::int64_t last = 0, failures = 0; failures < longest_gap; query.tryReset()) {
    query.bind(1, last++);
    const int code = query.tryExecuteStep();
    if (code == SQLITE_DONE) return;
    failures = code == SQLITE_ROW ? 0 : failures + 1;
    if (code != SQLITE_ROW) continue;
    last = std::max(last, query.getColumn(query.getColumnCount() - 1).getInt64());
    try {
      visit(query);
    } catch (const InputError&) {
      // Ignored: SQLite does not notice damage inside a text, but reading that does.
    }
  }
}

void copy_row(SQLite::Statement& row, const std::string& table, SQLite::Database& fresh) {
  std::string places = "?";
  for (int i = 2; i < row.getColumnCount(); ++i) places += ", ?";
  SQLite::Statement insert(fresh, "INSERT OR IGNORE INTO " + table + " VALUES (" + places + ")");
  for (int i = 0; i + 1 < row.getColumnCount(); ++i) {
    if (!row.getColumn(i).isNull()) insert.bind(i + 1, row.getColumn(i).getString());
  }
  insert.exec();
}

}  // namespace

Salvage salvage(const std::filesystem::path& damaged, SQLite::Database& fresh) {
  Salvage saved;
  SQLite::Transaction transaction(fresh, SQLite::TransactionBehavior::IMMEDIATE);
  std::set<std::string> listed;
  try {
    SQLite::Database old(utf8(damaged), SQLite::OPEN_READONLY);
    old.exec("PRAGMA writable_schema = ON");  // or a file that is cut short would be refused whole
    each_readable_row(old, "entries", [&](SQLite::Statement& row) {
      copy_row(row, "entries", fresh);
      listed.insert(row.getColumn(0).getString());
    });
    each_readable_row(old, "documents", [&](SQLite::Statement& row) {
      Document document = parse_document(row.getColumn(1).getString());
      if (!listed.contains(row.getColumn(0).getString())) {
        std::visit(
            [](Record& record) {
              if (record.status == Status::running) record.status = Status::interrupted;
            },
            document);
        saved.unlisted.push_back(std::move(document));
        return;
      }
      copy_row(row, "documents", fresh);
      ++saved.entries;
    });
    each_readable_row(old, "rounds", [&](SQLite::Statement& row) {
      parse_json(row.getColumn(2).getString());
      if (listed.contains(row.getColumn(0).getString())) copy_row(row, "rounds", fresh);
    });
  } catch (const SQLite::Exception&) {
    // Ignored: without its list of tables, nothing more can be found in it.
  }
  saved.lost = fresh.exec("DELETE FROM entries WHERE id NOT IN (SELECT id FROM documents)");
  transaction.commit();
  return saved;
}

}  // namespace breakeven
