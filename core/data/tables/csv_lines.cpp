#include "core/data/tables/csv_lines.h"

#include <algorithm>
#include <boost/spirit/home/x3/auxiliary.hpp>
#include <boost/spirit/home/x3/char.hpp>
#include <boost/spirit/home/x3/core.hpp>
#include <boost/spirit/home/x3/directive.hpp>
#include <boost/spirit/home/x3/operator.hpp>
#include <boost/spirit/home/x3/string.hpp>

#include "core/basics/errors.h"
#include "core/basics/limits.h"
#include "core/basics/text.h"

namespace breakeven {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// The quote that closes the one at `open`. A doubled quote stands for itself.
std::size_t closing_quote(std::string_view text, std::size_t open) {
  std::size_t at = text.find('"', open + 1);
  while (at != npos && at + 1 < text.size() && text[at + 1] == '"') at = text.find('"', at + 2);
  return at;
}

}  // namespace

LineReader::LineReader(ByteSource& source, const std::string& encoding)
    : source_(source), decoder_(encoding, source.peek(4)) {}

bool LineReader::refill() {
  text_.erase(0, std::exchange(position_, 0));
  if (std::ssize(text_) > limits::csv_line_bytes) {
    refuse("{file}, line {line:count}: the line is longer than {limit:bytes}.", source_.name(), number_ + 1,
           limits::csv_line_bytes);
  }
  const std::string_view block = source_.read(std::max(text_.size(), std::size_t{1} << 18U));
  if (std::max(total_bytes_ += std::ssize(block), source_.size().value_or(0)) > limits::csv_bytes) {
    refuse("{file} holds more than the limit of {limit:bytes} of text.", source_.name(), limits::csv_bytes);
  }
  text_ += decoder_.convert(block);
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
  refuse("{file}, line {line:count}: the file holds millions of empty lines.", source_.name(), number_);
}

// RFC 4180, with padding. A field whose quotes do not enclose all of it is taken as it stands.
void LineFields::split(std::string_view line, char separator) {
  namespace x3 = boost::spirit::x3;
  clear();
  rewritten_.clear();
  const auto text_of = [](const auto& match) {
    return trim(std::string_view(x3::_attr(match).begin(), x3::_attr(match).end()));
  };
  const auto take = [&](const auto& match) { push_back(text_of(match)); };
  const auto take_quoted = [&](const auto& match) {
    const std::string_view text = text_of(match);
    const std::string_view inside = trim(text.substr(1, text.size() - 2));
    push_back(contains(inside, "\"") ? rewritten_.emplace_back(replace_all(std::string(inside), "\"\"", "\""))
                                     : inside);
  };
  if (separator == ' ') line = trim(line);
  const auto byte = x3::standard::char_;
  const auto ending = x3::lit(separator) | x3::lit(separator == ' ' ? '\t' : separator);
  const auto padding = *(x3::lit(' ') | x3::lit(separator == '\t' ? ' ' : '\t'));
  const auto quoted = '"' >> *(x3::lit("\"\"") | (byte - '"')) >> '"' >> *((x3::lit(' ') | '\t') - ending);
  const auto field = x3::raw[quoted >> &(ending | x3::eoi)][take_quoted] | x3::raw[*(byte - ending)][take];
  const char* first = line.data();
  x3::parse(first, first + line.size(), (padding >> field) % ending);
  while (!empty() && back().empty()) pop_back();
}

std::optional<double> parse_field(std::string_view field) {
  if (const auto value = parse_real(field)) return value;
  if (!contains(field, ",")) return std::nullopt;
  return parse_real(replace_all(std::string(field), ",", "."));
}

}  // namespace breakeven
