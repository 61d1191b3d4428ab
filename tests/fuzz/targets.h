#pragma once

#include <optional>
#include <string_view>

#include "core/basics/errors.h"

// Each may refuse its input, and throws only if something else happens: another exception, or a value
// that breaks what the rest of the program relies on.
namespace breakeven::testing {

// gzip, IDX and NumPy images and labels, and tables.
void fuzz_images(std::string_view bytes);
// The pixels of a PNG, JPEG, BMP or Netpbm file.
void fuzz_pictures(std::string_view bytes);
// A zip, a tar or an .npz file, with all that it holds.
void fuzz_archives(std::string_view bytes);
// A folder, written as text. A line "@path" starts a file, and the lines after it are its content. One
// without content is a small picture. "@path>target" is a link.
void fuzz_folders(std::string_view bytes);
// Results, maps, experiments, lessons and SPECs.
void fuzz_documents(std::string_view bytes);

template <typename Parse>
auto unless_refused(const Parse& parse) -> std::optional<decltype(parse())> {
  try {
    return parse();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace breakeven::testing
