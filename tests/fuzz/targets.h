#pragma once

#include <string_view>

// Each may refuse its input, and throws only if something else happens: another exception, or a value
// that breaks what the rest of the program relies on.
namespace breakeven::testing {

// gzip, IDX images and labels, and tables.
void fuzz_images(std::string_view bytes);
// Results, maps, experiments, lessons and SPECs.
void fuzz_documents(std::string_view bytes);

}  // namespace breakeven::testing
