#include "core/engines/hosts/script_copies.h"

#include "core/basics/limits.h"
#include "core/basics/stored.h"
#include "core/network/digest.h"
#include "core/platform/files.h"

namespace breakeven {

Names compare_copies(Json& reply, const std::string& script, const std::string& host) {
  const auto digests = from_value<std::map<std::string, std::string>>(reply.value("copies", Json::object()));
  reply.erase("copies");
  Names copies;
  Names different;
  for (const auto& [name, digest] : digests) {
    const std::filesystem::path file = (path_from(script).parent_path() / path_from(name)).lexically_normal();
    std::error_code error;
    const bool is_here = std::filesystem::is_regular_file(file, error);
    if (is_here) copies.push_back(utf8(file));
    if (!is_here || sha256_of(replace_all(read_file(file, limits::model_bytes), "\r\n", "\n")) != digest)
      different.push_back(name);
  }
  if (!different.empty()) reply["notes"].push_back(to_value(coded("host:copies-differ", host, different)));
  return copies;
}

}  // namespace breakeven
