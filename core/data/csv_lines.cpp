#include "core/data/csv_lines.h"

#include <algorithm>

#include "core/basics/errors.h"
#include "core/basics/format.h"
#include "core/basics/text.h"
#include "core/experiment/limits.h"

namespace breakeven {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

bool is_blank(char c) { return c == ' ' || c == '\t'; }

// The quote that closes the one at `open`. A doubled quote stands for itself.
std::size_t closing_quote(std::string_view text, std::size_t open) {
  std::size_t at = text.find('"', open + 1);
  while (at != npos && at + 1 < text.size() && text[at + 1] == '"') at = text.find('"', at + 2);
  return at;
}

}  // namespace

LineReader::LineReader(ByteSource& source) : source_(source), encoding_(detect_encoding(source.peek(4))) {}

bool LineReader::refill() {
  text_.erase(0, std::exchange(position_, 0));
  if (std::ssize(text_) > limits::csv_line_bytes) {
    refuse("{}, line {}: the line is longer than {}.", source_.name(), format_count(number_ + 1),
           format_bytes(limits::csv_line_bytes));
  }
  const std::string_view block = source_.read(std::max(text_.size(), std::size_t{1} << 18U));
  if ((total_bytes_ += std::ssize(block)) > limits::csv_bytes) {
    refuse("{} holds more than the limit of {} of text.", source_.name(), format_bytes(limits::csv_bytes));
  }
  if (encoding_ == Encoding::utf8) {
    text_ += block;
  } else {
    std::string_view rest = undecoded_ += block;
    text_ += wide_to_utf8(rest, encoding_);
    undecoded_ = std::string(rest);
  }
  return !block.empty();
}

// The offset of the next line break after position_, if the text read so far holds one.
std::size_t LineReader::line_end() {
  constexpr std::size_t longest_quote = 4096;  // past this, a quote is taken to be a stray one
  const std::string_view rest = std::string_view(text_).substr(position_);
  breaks_in_quotes_ = 0;
  for (std::size_t at = 0; at < rest.size(); ++at) {
    if (static_cast<unsigned char>(rest[at]) > '"') continue;
    if (rest[at] == '\n' || rest[at] == '\r') return at;
    if (rest[at] == '"' && (at == 0 || contains(",;\t|\xBF", rest.substr(at - 1, 1)))) {
      const std::size_t close = closing_quote(rest.substr(0, at + longest_quote), at);
      if (close == npos && rest.size() < at + longest_quote) return npos;
      if (close == npos) continue;
      breaks_in_quotes_ += std::ranges::count(rest.substr(at, close - at), '\n');
      at = close;
    }
  }
  return npos;
}

std::optional<std::string_view> LineReader::next() {
  for (std::int64_t blank_lines = 0; blank_lines < 2'000'000; ++blank_lines) {
    std::size_t end = line_end();
    // One more byte is needed to tell CR from CR LF.
    for (bool more = true; more && (end == npos || position_ + end + 1 == text_.size()); end = line_end())
      more = refill();
    if (position_ == text_.size()) return std::nullopt;
    const std::string_view rest = std::string_view(text_).substr(position_);
    if (end == npos) end = std::min(rest.find_first_of("\r\n"), rest.size());
    std::string_view line = rest.substr(0, end);
    position_ += std::min(rest.size(), end + (rest.substr(end).starts_with("\r\n") ? 2 : 1));
    number_ += 1 + breaks_in_quotes_;
    while (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
    if (line.find_first_not_of(" \t,;|\"\x1A") != npos) return line;
  }
  refuse("{}, line {}: the file holds millions of empty lines.", source_.name(), format_count(number_));
}

void split_fields(std::string_view line, char separator, std::vector<std::string_view>& fields) {
  fields.clear();
  if (separator == ' ') line = trim(line);
  const auto ends_field = [&](char c) { return c == separator || (separator == ' ' && c == '\t'); };
  const auto is_padding = [&](char c) { return is_blank(c) && (c != separator || separator == ' '); };
  for (std::size_t at = 0; at <= line.size(); ++at) {
    while (at < line.size() && is_padding(line[at])) ++at;
    std::size_t start = at;
    const std::size_t close = at < line.size() && line[at] == '"' ? closing_quote(line, at) : npos;
    if (close != npos) at = close;
    while (at < line.size() && !ends_field(line[at])) ++at;
    std::size_t end = at;
    while (end > start && is_blank(line[end - 1])) --end;
    if (close != npos && close + 1 == end) {
      for (++start, --end; end > start && is_blank(line[end - 1]);) --end;
    }
    fields.emplace_back(line.data() + start, end - start);
  }
  while (!fields.empty() && fields.back().empty()) fields.pop_back();
}

std::optional<double> parse_field(std::string_view field) {
  if (const auto value = parse_real(field)) return value;
  if (!contains(field, ",")) return std::nullopt;
  return parse_real(replace_all(std::string(field), ",", "."));
}

}  // namespace breakeven
