#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

// The one guard for all that is written for the user. An output replaces no file that this process has read.
// In the data's folder and in Breakeven's own, it replaces only an earlier output.
namespace breakeven {

enum class OutputKind : std::uint8_t {
  named,      // by the user
  side,       // named by Breakeven, so it replaces only an earlier output, wherever it lies
  continued,  // a later state of the very result, map or experiment that the file holds
};

struct Output {
  std::filesystem::path path;
  std::string_view bytes;
  OutputKind kind = OutputKind::named;
};

// Refuses now what writing would refuse after the work is done. Leaves nothing behind.
void check_output(const std::filesystem::path& path, OutputKind kind = OutputKind::named);
void write_output(const std::filesystem::path& path, std::string_view bytes,
                  OutputKind kind = OutputKind::named);
// Replaces none of them unless all can be written.
void write_outputs(const std::vector<Output>& outputs);

}  // namespace breakeven
