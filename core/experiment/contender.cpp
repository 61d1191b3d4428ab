#include "core/experiment/contender.h"

#include <set>

#include "core/experiment/limits.h"

namespace breakeven {
namespace {

bool is_numbered(DeviceType type) {
  return type != DeviceType::cpu && type != DeviceType::gpu && type != DeviceType::mps;
}

std::vector<DeviceId> parse_devices(std::string_view text) {
  std::vector<DeviceId> devices;
  for (const std::string& word : split(text, '+')) {
    const DeviceId id = parse_device(word);
    if (std::ranges::count(devices, id) > 0)
      refuse("{} is named twice. Join different devices.", to_string(id));
    if (!devices.empty() && id.type != devices.front().type) {
      refuse("Devices that train together must be of one kind, as in cuda:0+cuda:1.");
    }
    if (std::ssize(devices) == limits::devices_per_contender) {
      refuse("At most {} devices can train together.", limits::devices_per_contender);
    }
    devices.push_back(id);
  }
  return devices;
}

}  // namespace

std::string to_string(DeviceId id) {
  return is_numbered(id.type) ? fmt::format("{}:{}", name_of(id.type), id.index) : name_of(id.type);
}

DeviceId parse_device(std::string_view text) {
  const std::size_t colon = text.find(':');
  DeviceId id{.type = parse_name<DeviceType>(text.substr(0, colon), "A device")};
  if (colon == std::string_view::npos) return id;
  const auto index = parse_integer(text.substr(colon + 1));
  if (!is_numbered(id.type) && index != 0) refuse("{0} has no number. Write just '{0}'.", name_of(id.type));
  if (!index || *index < 0 || *index > 127) {
    refuse("{} needs a device number from 0 to 127, as in {}:0.", in_quotes(text), name_of(id.type));
  }
  id.index = static_cast<int>(*index);
  return id;
}

const std::vector<Setting<Contender>>& contender_settings() {
  using C = Contender;
  static const std::vector<Setting<C>> settings{
      describe_setting(&C::recipe,
                       {"recipe", "Recipe",
                        "textbook is the loop that tutorials write. tuned is the fastest way to the same "
                        "losses: resident data, a fused optimizer, the best thread count, denormals "
                        "flushed and freed memory kept."}),
      describe_setting(&C::threads,
                       {"threads", "Threads", "CPU threads for arithmetic.", 1, limits::threads}),
      describe_setting(&C::workers,
                       {"workers", "Loader workers", "Workers that prepare batches ahead of the training.", 0,
                        limits::workers}),
      describe_setting(&C::pin, {"pin", "Pinned memory",
                                 "Page-locked batches, which CUDA and XPU copy while they compute."}),
      describe_setting(&C::data,
                       {"data", "Data kept on",
                        "host builds and copies every batch. device keeps the whole set on the device."}),
      describe_setting(&C::optimizer, {"optimizer", "Optimizer",
                                       "standard updates with many small operations, fused with one."}),
      describe_setting(&C::precision,
                       {"precision", "Precision",
                        "fp32 is exact single precision. tf32 needs a recent NVIDIA card. bf16 and "
                        "fp16 use autocast, fp16 with loss scaling."}),
      describe_setting(&C::cudnn_benchmark,
                       {"cudnn-benchmark", "cuDNN autotuning",
                        "Lets cuDNN try its convolution algorithms for each new input size."}),
      describe_setting(&C::deterministic, {"deterministic", "cuDNN deterministic",
                                           "Allows only cuDNN algorithms that repeat bit for bit."}),
      describe_setting(
          &C::engine, {"engine", "Engine", "libtorch is built in. python uses your own Python and PyTorch."}),
      describe_setting(&C::mistake,
                       {"mistake", "Timing mistake",
                        "Times wrongly on purpose, for teaching. The figure is marked and gets no verdict."}),
  };
  return settings;
}

Contender parse_spec(std::string_view spec) {
  try {
    const std::vector<std::string> parts = split(spec, ',');
    Contender contender{.devices = parse_devices(parts.front())};
    std::set<std::string> given;
    for (std::size_t i = 1; i < parts.size(); ++i) {
      const std::vector<std::string> pair = split(parts[i], '=');
      if (pair.size() != 2)
        refuse("{} should have the form key=value, as in threads=2.", in_quotes(parts[i]));
      const auto& setting = find_setting(contender_settings(), pair[0]);
      if (!given.insert(setting.key).second) refuse("{} is given twice. Keep one.", setting.key);
      setting.set(contender, pair[1]);
    }
    return contender;
  } catch (const InputError& error) {
    refuse("Contender {}: {}", in_quotes(spec), error.what());
  }
}

std::string to_spec(const Contender& contender) {
  std::string spec;
  for (const DeviceId id : contender.devices) spec += (spec.empty() ? "" : "+") + to_string(id);
  for (const auto& setting : contender_settings()) {
    const std::string value = setting.get(contender);
    if (value != setting.get(Contender{})) spec += fmt::format(",{}={}", setting.key, value);
  }
  return spec;
}

}  // namespace breakeven
