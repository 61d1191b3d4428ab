#pragma once

#include <string>
#include <string_view>

namespace breakeven {

std::string md5_of(std::string_view bytes);
std::string sha256_of(std::string_view bytes);

}  // namespace breakeven
