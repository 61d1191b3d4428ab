#include "core/data/arrays/npy.h"

namespace breakeven {
namespace {

// The header is a Python dictionary of three keys. This gives what follows one of them.
std::string_view entry_in(std::string_view header, std::string_view key) {
  const std::size_t colon = header.find(':', std::min(header.find(key), header.size()));
  return colon == std::string_view::npos ? std::string_view() : trim(header.substr(colon + 1));
}

// Such as '<f4' or '|u1'.
void read_type(const std::string& source, std::string_view text, ArrayHeader& header) {
  using Type = ArrayHeader::Type;
  const std::string_view code = text.size() < 4 ? "" : text.substr(1, text.find(text[0], 1) - 1);
  if (code.ends_with('O'))
    refuse(
        "{file} holds Python objects in a pickle, which could run code when read. Save it as an array of "
        "numbers.",
        source);
  const std::map<char, Type> types{{'u', Type::natural}, {'b', Type::natural}, {'i', Type::integer},
                                   {'f', Type::real},    {'S', Type::bytes},   {'U', Type::characters}};
  const std::int64_t size = code.size() < 3 ? 0 : parse_integer(code.substr(2)).value_or(0);
  if (size < 1 || size > 4096 || !types.contains(code[1]))
    refuse("{file} holds values of the type {type:quoted}. Save it as an array of plain numbers.", source,
           code);
  header.type = types.at(code[1]);
  header.value_bytes = size * (header.type == Type::characters ? 4 : 1);
  header.big_endian = code[0] == '>';
  const bool usual = size == 2 || size == 4 || size == 8 || (size == 1 && header.type != Type::real);
  if (header.type <= Type::real && !usual)
    refuse("{file} holds values of the type {type:quoted}. Save it as an array of plain numbers.", source,
           code);
}

}  // namespace

ArrayHeader peek_npy_header(ByteSource& source) {
  const std::string start(source.peek(12));
  const std::size_t lead = start.size() == 12 && start[6] == 1 ? 10 : 12;
  if (start.size() < lead)
    refuse("{file} has a damaged NumPy header. Download or copy it again.", source.name());
  std::size_t length = 0;
  for (std::size_t at = lead; at-- > 8;) length = (length * 256) + static_cast<unsigned char>(start[at]);
  ArrayHeader header{.numpy = true, .length = lead + length};
  if (length > 65'535 || source.peek(header.length).size() < header.length)
    refuse("{file} has a damaged NumPy header. Download or copy it again.", source.name());
  const std::string_view text = source.peek(header.length).substr(lead);
  const std::string_view shape = entry_in(text, "shape");
  if (!shape.starts_with('('))
    refuse("{file} has a damaged NumPy header. Download or copy it again.", source.name());
  read_type(source.name(), entry_in(text, "descr"), header);
  header.by_columns = entry_in(text, "fortran_order").starts_with("True");
  // Python 2 wrote an L after each size.
  for (const std::string& size :
       split(replace_all(std::string(shape.substr(1, shape.find(')') - 1)), "L", ""), ',')) {
    if (trim(size).empty()) continue;
    header.sizes.push_back(parse_integer(size).value_or(-1));
    if (header.sizes.back() < 0)
      refuse("{file} has a damaged NumPy header. Download or copy it again.", source.name());
  }
  if (header.sizes.empty() || header.sizes.size() > 4)
    refuse("{file} has {dimensions:#dimension}; labels have 1 or 2, and images 2 to 4.", source.name(),
           header.sizes.size());
  return header;
}

}  // namespace breakeven
