#pragma once

#include <map>
#include <optional>

#include "core/basics/names.h"
#include "core/platform/machine.h"
#include "core/protocol/abilities.h"
#include "core/protocol/site.h"

namespace breakeven {

struct DeviceId {
  DeviceType type = DeviceType::cpu;
  int index = 0;
  Site site;

  // The CPU of the same computer.
  [[nodiscard]] DeviceId cpu() const { return {.site = site}; }
  // As its own computer names it.
  [[nodiscard]] DeviceId at_home() const { return {type, index}; }
  auto operator<=>(const DeviceId&) const = default;
};
// "cuda:0@lab". The rest of its site stands in a SPEC's keys.
std::string to_string(const DeviceId& id);
DeviceId parse_device(std::string_view text);

// The facts that logic reads. Both engines report them.
namespace fact {
constexpr const char* blas_threads = "BLAS threads";
constexpr const char* automatic = "automatic";
constexpr const char* convolution = "convolution";
constexpr const char* nnpack = "NNPACK";
constexpr const char* built_for = "built for";
constexpr const char* capability = as_term("compute capability");
constexpr const char* pytorch = "PyTorch";
constexpr const char* other_load = as_term("other load");  // of a far GPU, before the race
constexpr const char* products = "matrix products";
}  // namespace fact

using Facts = std::map<std::string, std::string>;

struct DeviceInfo {
  DeviceId id;
  std::string name;
  std::string route;  // CPU, CUDA, ROCm, MPS, XPU, OpenCL or DirectML
  bool gpu = false;
  bool shares_memory = true;  // with the CPU
  std::optional<std::int64_t> memory_bytes;
  std::optional<std::int64_t> threads;  // the CPU's default count
  std::optional<DeviceId> same_as;      // this card's better route
  Facts facts;
  bool python_only = false;  // the user's PyTorch can use it, and this build cannot

  // A second driver of the same kind lists the card again.
  [[nodiscard]] bool is_twin() const { return same_as && same_as->type == id.type; }
  // ROCm's devices are of the type cuda too.
  [[nodiscard]] bool is_nvidia() const { return id.type == DeviceType::cuda && route != "ROCm"; }
  bool operator==(const DeviceInfo&) const = default;
};

inline bool is_native(const DeviceInfo& device) { return kind_of(device.id.type).native; }

// How to add a route, with commands that can be pasted.
struct Instructions {
  Note purpose;
  std::vector<std::string> commands;
};

// An NVIDIA card that this build cannot use.
struct CardWithoutCuda {
  std::string name;
  std::int64_t newest_cuda = 0;  // 13 or 12, or 0 if the card or its driver is too old for both
};

struct DeviceList {
  std::vector<DeviceInfo> devices;
  Notes notes;  // why a GPU is missing, and what to do
  std::optional<Instructions> instructions;
  Notes absent_drivers;  // worth saying only where there is no GPU at all
  std::optional<CardWithoutCuda> card_without_cuda;
  bool can_add_cuda = false;                  // for that card
  std::map<EngineKind, Abilities> abilities;  // from the greetings of the engines that were asked
  std::map<Site, Machine> machines;           // of the other computers that were asked

  [[nodiscard]] const DeviceInfo* find(const DeviceId& id) const;
  // The best route to the same card.
  [[nodiscard]] DeviceId card_of(DeviceId id) const;
  // Native routes come before OpenCL and DirectML, then cards with memory of their own, then more memory.
  [[nodiscard]] const DeviceInfo* best_gpu(const Site& site = {}) const;
  // Every GPU on the route of this computer's best one, once.
  [[nodiscard]] std::vector<DeviceId> all_gpus() const;
};

}  // namespace breakeven
