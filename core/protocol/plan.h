#pragma once

#include "core/protocol/devices.h"

namespace breakeven {

enum class Precision : std::uint8_t { fp32, tf32, bf16, fp16 };
inline Names names_of(Precision /*tag*/) { return {"fp32", "tf32", "bf16", "fp16"}; }
inline bool is_half(Precision precision) {
  return precision == Precision::bf16 || precision == Precision::fp16;
}
// Ways to time wrongly on purpose, for teaching. Such a contender never gets a verdict.
enum class Mistake : std::uint8_t { none, no_wait, no_warm_up, read_loss };
inline Names names_of(Mistake /*tag*/) { return {"none", "no-wait", "no-warm-up", "read-loss"}; }
// How several devices train one model: from one process, or as ranks of DistributedDataParallel.
enum class Parallel : std::uint8_t { single, ddp };
inline Names names_of(Parallel /*tag*/) { return {"single", "ddp"}; }

// What a contender asks for and, where it applies, its plan passes on as it is.
struct Options {
  std::vector<DeviceId> devices = std::vector<DeviceId>(1);  // several train one model together
  std::optional<std::int64_t> threads;                       // empty for the library's own count
  std::int64_t workers = 0;
  bool pin = false;
  Precision precision = Precision::fp32;
  bool cudnn_benchmark = false;
  bool deterministic = false;
  Mistake mistake = Mistake::none;
  Parallel parallel = Parallel::single;

  // Of its devices, each once, in their order.
  [[nodiscard]] std::vector<Site> sites() const {
    std::vector<Site> all;
    for (const DeviceId& id : devices) add_once(all, id.site);
    return all;
  }
  [[nodiscard]] bool is_far() const {
    return std::ranges::any_of(devices, [](const DeviceId& id) { return id.site.is_far(); });
  }
  // Only an agent starts engines on other computers, and under torchrun.
  [[nodiscard]] bool needs_agent() const { return is_far() || parallel == Parallel::ddp; }
  [[nodiscard]] bool is_this_cpu() const { return type() == DeviceType::cpu && !is_far(); }
  [[nodiscard]] DeviceType type() const { return devices.front().type; }
  [[nodiscard]] const DeviceKind& kind() const { return kind_of(type()); }
  bool operator==(const Options&) const = default;
};

// `loader` builds each batch on the host, `resident` picks it from a copy on the device, and `whole` trains
// on that copy as it stands.
enum class Feed : std::uint8_t { loader, resident, whole };
inline Names names_of(Feed /*tag*/) { return {"loader", "resident", "whole"}; }

// How a contender really runs: no recipe, and nothing that does not apply. Engines see only this.
struct Plan : Options {
  EngineKind engine = EngineKind::libtorch;
  Feed feed = Feed::loader;
  Step step = Step::autograd;
  bool channels_last = false;  // for convolutions
  bool fused = false;
  bool search_threads = false;  // the warm-up measures the best count
  bool in_place = false;        // activations overwrite their inputs
  bool flush_denormals = false;
  bool keep_freed = false;        // the CPU's freed tensors are kept for reuse
  bool inline_backward = false;   // the backward pass stays on the calling thread
  bool nnpack = true;             // convolutions may go there
  bool own_process = false;       // shared with no rival
  bool restarts_workers = false;  // in every epoch, as PyTorch's DataLoader does
  Notes dropped;                  // what was asked for and could not apply
  Names dropped_keys;             // of the settings among that
  bool runs_script = false;
  Names overrides;  // the keys that take the place of that script's own choices

  // Whether the fastest recipe found anything to do beyond the tuned one.
  [[nodiscard]] bool goes_beyond_tuned() const { return step != Step::autograd || channels_last; }
  bool operator==(const Plan&) const = default;
};

}  // namespace breakeven
