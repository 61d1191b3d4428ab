#pragma once

#include "core/experiment/setting.h"

namespace breakeven {

// `gpu` stands for the best one present, until resolve_devices replaces it.
enum class DeviceType : std::uint8_t { cpu, gpu, cuda, mps, xpu, opencl, dml };
inline Names names_of(DeviceType /*tag*/) { return {"cpu", "gpu", "cuda", "mps", "xpu", "opencl", "dml"}; }

struct DeviceId {
  DeviceType type = DeviceType::cpu;
  int index = 0;

  bool operator==(const DeviceId&) const = default;
};
std::string to_string(DeviceId id);
DeviceId parse_device(std::string_view text);

enum class Recipe : std::uint8_t { textbook, tuned };
inline Names names_of(Recipe /*tag*/) { return {"textbook", "tuned"}; }
enum class DataPlace : std::uint8_t { host, device };
inline Names names_of(DataPlace /*tag*/) { return {"host", "device"}; }
enum class OptimizerForm : std::uint8_t { standard, fused };
inline Names names_of(OptimizerForm /*tag*/) { return {"standard", "fused"}; }
enum class Precision : std::uint8_t { fp32, tf32, bf16, fp16 };
inline Names names_of(Precision /*tag*/) { return {"fp32", "tf32", "bf16", "fp16"}; }
enum class Engine : std::uint8_t { libtorch, python };
inline Names names_of(Engine /*tag*/) { return {"libtorch", "python"}; }
// Ways to time wrongly on purpose, for teaching. Such a contender never gets a verdict.
enum class Mistake : std::uint8_t { none, no_wait, no_warm_up, read_loss };
inline Names names_of(Mistake /*tag*/) { return {"none", "no-wait", "no-warm-up", "read-loss"}; }

// One device, or several that train one model together, and how to train there. An empty optional
// leaves the choice to the recipe.
struct Contender {
  std::vector<DeviceId> devices{DeviceId{}};
  Recipe recipe = Recipe::textbook;
  std::optional<std::int64_t> threads;
  std::int64_t workers = 0;
  bool pin = false;
  std::optional<DataPlace> data;
  std::optional<OptimizerForm> optimizer;
  Precision precision = Precision::fp32;
  bool cudnn_benchmark = false;
  bool deterministic = false;
  Engine engine = Engine::libtorch;
  Mistake mistake = Mistake::none;

  [[nodiscard]] DeviceType type() const { return devices.front().type; }
  [[nodiscard]] bool tuned() const { return recipe == Recipe::tuned; }
  [[nodiscard]] bool resident() const { return data ? data == DataPlace::device : tuned(); }
  [[nodiscard]] bool fused() const { return optimizer ? optimizer == OptimizerForm::fused : tuned(); }
  [[nodiscard]] bool in_python() const { return engine == Engine::python || type() == DeviceType::dml; }

  bool operator==(const Contender&) const = default;
};

const std::vector<Setting<Contender>>& contender_settings();

// SPEC is DEVICE[+DEVICE…][,key=value…]. to_spec writes only what differs from the defaults.
Contender parse_spec(std::string_view spec);
std::string to_spec(const Contender& contender);

}  // namespace breakeven
