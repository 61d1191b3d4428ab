#include "core/protocol/wire/json.h"

#include <fmt/ranges.h>

#include <charconv>
#include <set>

#include "core/basics/encoding.h"
#include "core/basics/limits.h"

namespace breakeven {
namespace {

std::string on_one_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

// Copying or printing a value recurses, so nothing may do either before this.
void check_shape(const nlohmann::json& json, int depth) {
  if (!json.is_structured()) return;
  if (depth == limits::document_depth)
    refuse("It is nested more than {limit} levels deep.", limits::document_depth);
  if (json.is_object() && json.size() > 1000) refuse("A record has more than 1,000 keys.");
  for (const nlohmann::json& item : json) check_shape(item, depth + 1);
}

// What parsing would take in memory, counted in numbers.
struct Bulk {
  std::int64_t losses = 0;
  std::int64_t others = 0;
};

Bulk bulk_of(std::string_view text) {
  constexpr std::int64_t for_container = 4;
  constexpr std::int64_t for_quote = 2;
  Bulk bulk;
  bool in_losses = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == ',') ++(in_losses ? bulk.losses : bulk.others);
    if (c == '[' || c == '{') bulk.others += for_container;
    if (c != '"') continue;
    bulk.others += for_quote;
    in_losses = text.substr(0, at).ends_with("\"losses");
  }
  return bulk;
}

// Indented, each loss would take a line, and twice the room.
bool has_long_list(const Json& json) {
  constexpr std::size_t long_list = 100'000;
  return json.is_structured() && (json.size() > long_list || std::ranges::any_of(json, has_long_list));
}

Note hint_for(std::string_view complaint) {
  if (contains(complaint, "backslash")) return Note("In a path, write / or \\\\ for each \\.");
  const bool after_comma = contains(complaint, "unexpected '}'; expected string literal") ||
                           contains(complaint, "unexpected ']'; expected '['");
  return after_comma ? Note("Remove the comma after the last entry.") : Note();
}

// A callback makes the parser quadratic on long lists, so this is for files that a person may have typed.
nlohmann::json::parser_callback_t refuse_repeated_keys() {
  return [keys = std::vector<std::set<std::string>>()](int, nlohmann::json::parse_event_t event,
                                                       const nlohmann::json& name) mutable {
    using enum nlohmann::json::parse_event_t;
    if (event == object_start) keys.emplace_back();
    if (event == object_end) keys.pop_back();
    if (event == key && !keys.back().insert(name.get<std::string>()).second)
      refuse("The key {key:quoted} is given twice. Keep one.", name.get<std::string>());
    return true;
  };
}

}  // namespace

Json parse_json(std::string_view text) {
  if (trim(text).empty()) refuse("It is empty.");
  if (contains(text, std::string_view("\0", 1))) refuse("This is not valid JSON: it holds zero bytes.");
  const Bulk bulk = bulk_of(text);
  if (bulk.others > limits::document_values)
    refuse("It holds more values than the limit of 30 million numbers.");
  if (bulk.losses > limits::document_losses)
    refuse("It holds more losses than the limit of {limit:count}.", limits::document_losses);
  try {
    const auto json =
        nlohmann::json::parse(text, text.size() < 100'000 ? refuse_repeated_keys() : nullptr, true, true);
    check_shape(json, 0);
    return json;
  } catch (const nlohmann::json::exception& error) {
    const std::string what = error.what();
    const std::string detail = replace_all(what.substr(what.find(']') + 2, 200), "parse error at ", "");
    refuse(sentences({Note("This is not valid JSON: {detail}.", valid_utf8(detail)), hint_for(what)}));
  }
}

std::string print_json(const Json& json) {
  return json.dump(has_long_list(json) ? -1 : 2, ' ', false, Json::error_handler_t::replace) + "\n";
}

void check_format(const Json& json, std::string_view format, int newest_version) {
  if (!json.is_object()) refuse_value({}, Note("a record in { }"), json);
  if (json.contains("format") && from_value<std::string>(json["format"], {"format"}) != format) {
    refuse("Its format is {format:quoted}, where '{needed}' is needed.",
           from_value<std::string>(json["format"], {"format"}), format);
  }
  const auto version = json.contains("version") ? from_value<std::int64_t>(json["version"], {"version"}) : 1;
  if (version > newest_version) {
    refuse(
        "It has format version {version}, from a newer Breakeven; this one reads up to version {newest}. "
        "Update Breakeven.",
        version, newest_version);
  }
  if (version < 1) refuse("There is no format version {version}.", version);
}

void refuse_value(const Place& path, const Note& wanted, const Json& found) {
  if (path.text.empty())
    refuse("The whole must be {wanted}, not {found:quoted}.", wanted, on_one_line(found));
  refuse("{place} must be {wanted}, not {found:quoted}.", path.text, wanted, on_one_line(found));
}

Fields::Fields(const Json& in, Place path) : in_(&in), path_(std::move(path)) {
  if (!in.is_object()) refuse_value(path_, Note("a record in { }"), in);
}

Names Fields::unknown_keys() const {
  Names unknown;
  for (const auto& item : in_->items()) {
    if (std::ranges::count(known_, item.key()) == 0 && !item.key().starts_with('_'))
      unknown.push_back(item.key());
  }
  return unknown;
}

void Fields::finish() const {
  if (const Names unknown = unknown_keys(); !unknown.empty() && !path_.tolerant) {
    const std::string& key = unknown.front();
    if (path_.text.empty())
      refuse("There is no key {key:quoted}. {suggestion}", key, suggestion(key, known_));
    refuse("There is no key {key:quoted} in {path}. {suggestion}", key, path_.text, suggestion(key, known_));
  }
  if (missing_.empty()) return;
  if (path_.text.empty()) refuse("The key '{key}' is missing.", missing_.front());
  refuse("The key '{key}' is missing in {path}.", missing_.front(), path_.text);
}

namespace json_detail {

// 0.1f is written as 0.1, not as the double that it widens to.
Json shortest(float value) {
  const auto number = parse_real(fmt::format("{}", value));
  return number ? Json(*number) : Json();
}

Json to_hex(const std::vector<std::uint8_t>& bytes) { return fmt::format("{:02x}", fmt::join(bytes, "")); }

std::vector<std::uint8_t> from_hex(const Json& json, const Place& path) {
  const auto text = from_value<std::string>(json, path);
  std::vector<std::uint8_t> bytes(text.size() / 2);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const char* pair = &text[2 * i];
    if (std::from_chars(pair, pair + 2, bytes[i], 16).ptr != pair + 2)
      refuse_value(path, Note("hexadecimal digits"), json);
  }
  return bytes;
}

std::int64_t whole_number(const Json& json, double limit, const Place& path) {
  const double value = json.is_number() ? json.get<double>() : -1;
  if (value < 0 || value >= limit || value != std::floor(value))
    refuse_value(path, Note("a whole number from 0 up"), json);
  return json.get<std::int64_t>();
}

}  // namespace json_detail
}  // namespace breakeven
