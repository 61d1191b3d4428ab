#pragma once

#include <map>
#include <string>
#include <string_view>

namespace breakeven {

// The files of resources/lessons and resources/python, by their path from resources/.
const std::map<std::string, std::string_view>& embedded_files();

}  // namespace breakeven
