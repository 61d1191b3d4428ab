#pragma once

#include "core/experiment/contender.h"

namespace breakeven {

enum class NameKind : std::uint8_t { cpu, gpu, other };

// A contender's name, "GPU (CUDA, tuned)", together with the parts that it is made of.
struct Name : Note {
  Name() = default;
  // One that has no parts.
  explicit Name(const Note& whole) : Note(whole), stem(whole) {}
  Name(NameKind its_kind, const Note& its_stem, const Notes& its_details);

  NameKind kind = NameKind::other;
  Note stem;      // "GPU"
  Notes details;  // "CUDA", "tuned"
};
using ContenderNames = std::vector<Name>;

// "lab", or "the computer" for this one.
Note computer_name(const Site& site);
// "GPU on lab"
Note on_hosts(const Note& device, const Contender& contender);

// Short, distinct names that say what sets each contender apart: "CPU (1 thread)", "GPU (CUDA, tuned)".
ContenderNames contender_names(const std::vector<Contender>& contenders, const DeviceList& list);
// The part of each name that tells it from the others: "GPU", or "2 threads".
Notes short_names(const ContenderNames& names);
// Whether they are one CPU and one GPU.
bool is_cpu_against_gpu(const ContenderNames& names);
// "The GPU" or "The CPU" in that case, and otherwise the name itself.
Note everyday_name(const ContenderNames& names, std::size_t index);

}  // namespace breakeven
