#pragma once

#include <map>
#include <string>
#include <string_view>

namespace breakeven {

// The files of examples/, lessons/ and python/, by their path from resources/.
const std::map<std::string, std::string_view>& embedded_files();

}  // namespace breakeven
