#include "core/results/json.h"

#include <fmt/ranges.h>

#include <charconv>
#include <set>

#include "core/basics/encoding.h"
#include "core/experiment/limits.h"

namespace breakeven {
namespace {

// Reads a document once without building it, so that limits apply before anything is allocated.
class Inspector final : public nlohmann::json_sax<Json> {
 public:
  bool null() override { return count(); }
  bool boolean(bool /*value*/) override { return count(); }
  bool number_integer(number_integer_t /*value*/) override { return count(); }
  bool number_unsigned(number_unsigned_t /*value*/) override { return count(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return count(); }
  bool string(string_t& /*value*/) override { return count(4); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return enter(); }
  bool start_array(std::size_t /*size*/) override { return enter(); }
  bool end_object() override { return leave(); }
  bool end_array() override { return leave(); }

  bool key(string_t& name) override {
    if (!keys_.back().insert(name).second) refuse("The key {} is given twice. Keep one.", in_quotes(name));
    if (keys_.back().size() > 1000) refuse("A record has more than 1,000 keys.");
    return count(2);
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    const std::string text = repair_utf8(error.what());
    const std::string detail = replace_all(text.substr(text.find(']') + 2, 200), "parse error at ", "");
    const char* hint = contains(text, "backslash") ? " In a path, write / or \\\\ for each \\." : "";
    refuse("This is not valid JSON: {}.{}", repair_utf8(detail), hint);
  }

 private:
  // `weight` is in numbers' worth of memory.
  bool count(int weight = 1) {
    if ((values_ += weight) > 30'000'000)
      refuse("It holds more values than the limit of 30 million numbers.");
    return true;
  }
  bool enter() {
    if (std::ssize(keys_) == limits::document_depth)
      refuse("It is nested more than {} levels deep.", limits::document_depth);
    keys_.emplace_back();
    return count(4);
  }
  bool leave() {
    keys_.pop_back();
    return true;
  }

  std::vector<std::set<std::string>> keys_;
  std::int64_t values_ = 0;
};

std::string on_one_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

void print(const Json& json, int depth, std::string& out) {
  const bool numbers = json.is_structured() && std::ranges::all_of(json, [](const Json& item) {
                         return item.is_number() || item.is_null();
                       });
  if (!json.is_structured() || json.empty() || (numbers && (json.is_array() || json.size() <= 3))) {
    out += on_one_line(json);
    return;
  }
  out += json.is_array() ? '[' : '{';
  const char* separator = "\n";
  for (const auto& item : json.items()) {
    out.append(std::exchange(separator, ",\n")).append(std::size_t{2} * (depth + 1), ' ');
    if (json.is_object()) out += on_one_line(item.key()) + ": ";
    print(item.value(), depth + 1, out);
  }
  out.append("\n").append(std::size_t{2} * depth, ' ') += json.is_array() ? ']' : '}';
}

}  // namespace

Json parse_json(std::string_view bytes) {
  const std::string text = decode_text(bytes);
  if (trim(text).empty()) refuse("It is empty.");
  if (contains(text, std::string_view("\0", 1))) refuse("This is not valid JSON: it holds zero bytes.");
  Inspector inspector;
  Json::sax_parse(text, &inspector, Json::input_format_t::json, true, true);
  return Json::parse(text, nullptr, true, true);
}

std::string print_json(const Json& json) {
  std::string out;
  print(json, 0, out);
  return out + "\n";
}

void check_format(const Json& json, std::string_view format, int newest_version) {
  if (!json.is_object()) refuse_value("", "a record in { }", json);
  if (json.contains("format") && from_value<std::string>(json["format"], "format") != format) {
    refuse("Its format is {}, where '{}' is needed.",
           in_quotes(from_value<std::string>(json["format"], "format")), format);
  }
  const auto version = json.contains("version") ? from_value<std::int64_t>(json["version"], "version") : 1;
  if (version > newest_version) {
    refuse(
        "It has format version {}, from a newer Breakeven; this one reads up to version {}. Update "
        "Breakeven.",
        version, newest_version);
  }
  if (version < 1) refuse("There is no format version {}.", version);
}

void refuse_value(const std::string& path, std::string_view wanted, const Json& found) {
  refuse("{} must be {}, not {}.", path.empty() ? "The whole" : path, wanted, in_quotes(on_one_line(found)));
}

Fields::Fields(const Json& in, std::string path) : in_(&in), path_(std::move(path)) {
  if (!in.is_object()) refuse_value(path_, "a record in { }", in);
}

void Fields::finish() const {
  const std::string place = path_.empty() ? "" : " in " + path_;
  for (const auto& item : in_->items()) {
    if (std::ranges::count(known_, item.key()) == 0 && !item.key().starts_with('_')) {
      refuse("There is no key {}{}. {}", in_quotes(item.key()), place, suggestion(item.key(), known_));
    }
  }
  if (!missing_.empty()) refuse("The key '{}' is missing{}.", missing_.front(), place);
}

namespace json_detail {

// 0.1f is written as 0.1, not as the double that it widens to.
Json shortest(float value) {
  const auto number = parse_real(fmt::format("{}", value));
  return number ? Json(*number) : Json();
}

Json to_hex(const std::vector<std::uint8_t>& bytes) { return fmt::format("{:02x}", fmt::join(bytes, "")); }

std::vector<std::uint8_t> from_hex(const Json& json, const std::string& path) {
  const auto text = from_value<std::string>(json, path);
  std::vector<std::uint8_t> bytes(text.size() / 2);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const char* pair = &text[2 * i];
    if (std::from_chars(pair, pair + 2, bytes[i], 16).ptr != pair + 2)
      refuse_value(path, "hexadecimal digits", json);
  }
  return bytes;
}

std::int64_t whole_number(const Json& json, double limit, const std::string& path) {
  const double value = json.is_number() ? json.get<double>() : -1;
  if (value < 0 || value >= limit || value != std::floor(value))
    refuse_value(path, "a whole number from 0 up", json);
  return json.get<std::int64_t>();
}

}  // namespace json_detail
}  // namespace breakeven
