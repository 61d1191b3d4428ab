#pragma once

#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>

#include "core/basics/names.h"

// A type's JSON form is stated once, as `void describe(Fields&, T&)`, and serves reading and writing.
namespace breakeven {

using Json = nlohmann::ordered_json;

// Takes UTF-8, and comments. Refuses deep nesting and repeated keys, with the place.
Json parse_json(std::string_view text);
std::string print_json(const Json& json);

// Refuses a document of another kind or of a newer version.
void check_format(const Json& json, std::string_view format, int newest_version);

// Where a value stands in its file, and how it is to be read.
struct Place {
  std::string text;       // "contenders[0].rounds"
  bool tolerant = false;  // in a record, which a newer Breakeven may have added to
  bool is_loss = false;   // JSON has no NaN, so a loss that diverged is written as null
  bool newer = false;  // in a record that says it is a newer Breakeven's, whose choices may be unknown here

  Place operator/(const std::string& key) const { return at(text.empty() ? key : text + "." + key); }
  Place operator[](std::size_t index) const { return at(text + "[" + std::to_string(index) + "]"); }
  [[nodiscard]] Place at(std::string other) const { return {std::move(other), tolerant, is_loss, newer}; }
};

[[noreturn]] void refuse_value(const Place& path, const Note& wanted, const Json& found);

template <typename T>
Json to_value(const T& value);
template <typename T>
void from_value(const Json& json, T& value, const Place& path);

class Fields {
 public:
  explicit Fields(Json& out) : out_(&out) {}
  Fields(const Json& in, Place path);

  [[nodiscard]] bool reading() const { return in_ != nullptr; }
  [[nodiscard]] const Place& path() const { return path_; }

  // A key that is missing leaves the value as it is.
  template <typename T>
  void operator()(const std::string& key, T& value) {
    known_.push_back(key);
    if (out_ != nullptr) {
      (*out_)[key] = to_value(value);
    } else if (const auto found = in_->find(key); found != in_->end()) {
      from_value(*found, value, path_ / key);
    }
  }

  template <typename T>
  void required(const std::string& key, T& value) {
    (*this)(key, value);
    if (reading() && !in_->contains(key)) missing_.push_back(key);
  }

  template <typename T>
  void losses(const std::string& key, T& value, bool needed = false) {
    path_.is_loss = true;
    if (needed) {
      required(key, value);
    } else {
      (*this)(key, value);
    }
    path_.is_loss = false;
  }

  // An English sentence under `key`, as version 1 has it, with its code and values beside it.
  void note(const std::string& key, Note& note);
  void notes(const std::string& key, const std::string& codes_key, Notes& notes);

  // Written for readers outside, and worked out anew after reading.
  template <typename T>
  void derived(const std::string& key, T value) {
    (*this)(key, value);
  }

  // Refuses unknown keys, unless the place is tolerant, and then missing ones. Keys that start with '_' are
  // remarks.
  void finish() const;
  // Those that were not asked for, and are no remarks.
  [[nodiscard]] Names unknown_keys() const;

 private:
  Json* out_ = nullptr;
  const Json* in_ = nullptr;
  Place path_;
  Names known_;
  Names missing_;
};

Json encode(const Note& note);
void decode(const Json& json, Note& note, const Place& path);

namespace json_detail {

template <typename T, template <typename...> typename Template>
constexpr bool is_a = false;
template <template <typename...> typename Template, typename... Args>
constexpr bool is_a<Template<Args...>, Template> = true;

// A type with a form of its own offers `encode` and `decode` in place of `describe`.
template <typename T>
concept Coded = requires(const T& value) { encode(value); };

Json shortest(float value);
Json to_hex(const std::vector<std::uint8_t>& bytes);
std::vector<std::uint8_t> from_hex(const Json& json, const Place& path);
std::int64_t whole_number(const Json& json, double limit, const Place& path);

}  // namespace json_detail

template <typename T>
Json to_value(const T& value) {
  using namespace json_detail;
  if constexpr (Coded<T>) {
    return encode(value);
  } else if constexpr (Named<T>) {
    return name_of(value);
  } else if constexpr (std::is_same_v<T, float>) {
    return shortest(value);
  } else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, std::string> || std::is_same_v<T, Json>) {
    return value;
  } else if constexpr (std::is_same_v<T, std::vector<std::uint8_t>>) {
    return to_hex(value);
  } else if constexpr (is_a<T, std::optional>) {
    return value ? to_value(*value) : Json();
  } else if constexpr (is_a<T, std::vector>) {
    Json list = Json::array();
    for (const auto& item : value) list.push_back(to_value(item));
    return list;
  } else if constexpr (is_a<T, std::map>) {
    Json object = Json::object();
    for (const auto& [key, item] : value) object[to_value(key).template get<std::string>()] = to_value(item);
    return object;
  } else {
    Json object = Json::object();
    Fields fields(object);
    describe(fields, const_cast<T&>(value));  // a writing Fields changes nothing
    return object;
  }
}

template <typename T>
void from_value(const Json& json, T& value, const Place& path) {
  using namespace json_detail;
  if constexpr (Coded<T>) {
    decode(json, value, path);
  } else if constexpr (std::is_same_v<T, Json>) {
    value = json;
  } else if constexpr (Named<T> || std::is_same_v<T, std::string>) {
    if (!json.is_string()) refuse_value(path, Note("text in quotes"), json);
    if constexpr (Named<T>) {
      const bool unknown = path.newer && std::ranges::count(names_of(value), json.get<std::string>()) == 0;
      if (!unknown) value = parse_name<T>(json.get<std::string>(), path.text);
    } else {
      value = json.get<std::string>();
    }
  } else if constexpr (std::is_same_v<T, bool>) {
    if (!json.is_boolean()) refuse_value(path, Note("true or false"), json);
    value = json.get<bool>();
  } else if constexpr (std::is_integral_v<T>) {
    value = static_cast<T>(whole_number(json, static_cast<double>(std::numeric_limits<T>::max()), path));
  } else if constexpr (std::is_floating_point_v<T>) {
    if (!json.is_number() && !(json.is_null() && path.is_loss)) refuse_value(path, Note("a number"), json);
    value = json.is_null() || std::abs(json.get<double>()) > std::numeric_limits<T>::max()
                ? std::numeric_limits<T>::quiet_NaN()
                : json.get<T>();
  } else if constexpr (std::is_same_v<T, std::vector<std::uint8_t>>) {
    value = from_hex(json, path);
  } else if constexpr (is_a<T, std::optional>) {
    value.reset();
    // Clang takes a nested type with default member values for one that `emplace()` cannot make.
    if (!json.is_null()) from_value(json, value.emplace(typename T::value_type{}), path);
  } else if constexpr (is_a<T, std::vector>) {
    if (!json.is_array()) refuse_value(path, Note("a list in [ ]"), json);
    value.clear();
    for (const Json& item : json) {
      const Place place = path[value.size()];
      from_value(item, value.emplace_back(), place);
    }
  } else if constexpr (is_a<T, std::map>) {
    if (!json.is_object()) refuse_value(path, Note("a record in { }"), json);
    for (const auto& item : json.items()) {
      typename T::key_type key{};
      if constexpr (Named<typename T::key_type>) {
        if (path.tolerant && std::ranges::count(names_of(key), item.key()) == 0) continue;
      }
      from_value(Json(item.key()), key, path);
      from_value(item.value(), value[key], path / item.key());
    }
  } else {
    Fields fields(json, path);
    describe(fields, value);
    fields.finish();
  }
}

template <typename T>
T from_value(const Json& json, const Place& path = {}) {
  T value{};
  from_value(json, value, path);
  return value;
}

}  // namespace breakeven
