// macOS: IOReport's energy model, and the SMC's power of the whole machine. Both are private, so every
// function is found by its name, and a missing one only means no meter.
#include <mach/mach.h>

#include <array>
#include <map>
#include <memory>

#include "core/basics/control.h"
#include "core/basics/text.h"
#include "core/platform/energy/energy_meters.h"
#include "core/platform/system.h"

namespace breakeven::os {
namespace {

constexpr const char* core_foundation = "/System/Library/Frameworks/CoreFoundation.framework/CoreFoundation";
constexpr const char* io_kit = "/System/Library/Frameworks/IOKit.framework/IOKit";
constexpr const char* io_report = "/usr/lib/libIOReport.dylib";
constexpr std::uint32_t utf8_encoding = 0x08000100;

using Object = const void*;
using Owned = std::shared_ptr<const void>;

template <typename Result, typename... Arguments>
Result call_in(const char* library, const char* name, Arguments... arguments) {
  auto* function = reinterpret_cast<Result (*)(Arguments...)>(library_function(library, name));
  return function == nullptr ? Result() : function(arguments...);
}

Owned owned(Object object) {
  return {object, [](Object each) {
            if (each != nullptr) call_in<void>(core_foundation, "CFRelease", each);
          }};
}

Owned string_object(const char* text) {
  return owned(call_in<Object>(core_foundation, "CFStringCreateWithCString", Object(), text, utf8_encoding));
}

std::string channel_text(const char* getter, Object channel) {
  std::array<char, 128> text{};
  if (const auto* string = call_in<Object>(io_report, getter, channel))
    call_in<unsigned char>(core_foundation, "CFStringGetCString", string, text.data(),
                           static_cast<long>(text.size()), utf8_encoding);
  return std::string(trim(text.data()));
}

class EnergyModel {
 public:
  EnergyModel() {
    const Owned group =
        owned(call_in<Object>(io_report, "IOReportCopyChannelsInGroup", string_object("Energy Model").get(),
                              Object(), std::uint64_t{0}, std::uint64_t{0}, std::uint64_t{0}));
    if (!group) return;
    channels_ =
        owned(call_in<Object>(core_foundation, "CFDictionaryCreateMutableCopy", Object(), 0L, group.get()));
    Object subscribed = nullptr;
    subscription_ = owned(call_in<Object>(io_report, "IOReportCreateSubscription", Object(), channels_.get(),
                                          &subscribed, std::uint64_t{0}, Object()));
    subscribed_ = owned(subscribed);
  }

  // Of the channels whose names start or end so, as there is one for each die. The other channels repeat
  // these.
  std::optional<double> joules(const std::string& part) {
    // A sample takes milliseconds out of the training, so meters that are read together share one.
    if (subscription_ && steady_seconds() - sampled_ > 0.02) take_sample();
    std::optional<double> total;
    for (const auto& [name, used] : latest_) {
      if (name.starts_with(part) || name.ends_with(part)) total = total.value_or(0) + used;
    }
    return total;
  }

 private:
  void take_sample() {
    const Owned sample = owned(
        call_in<Object>(io_report, "IOReportCreateSamples", subscription_.get(), channels_.get(), Object()));
    const auto* list = sample ? call_in<Object>(core_foundation, "CFDictionaryGetValue", sample.get(),
                                                string_object("IOReportChannels").get())
                              : nullptr;
    static const std::map<std::string, double> units{{"mJ", 1e-3}, {"uJ", 1e-6}, {"nJ", 1e-9}};
    latest_.clear();
    const long count = list == nullptr ? 0 : call_in<long>(core_foundation, "CFArrayGetCount", list);
    for (long i = 0; i < count; ++i) {
      const auto* channel = call_in<Object>(core_foundation, "CFArrayGetValueAtIndex", list, i);
      const std::string name = channel_text("IOReportChannelGetChannelName", channel);
      if (!contains(name, "Energy") && !contains(name, "DRAM")) continue;
      const auto unit = units.find(channel_text("IOReportChannelGetUnitLabel", channel));
      if (unit == units.end()) continue;
      latest_[name] += unit->second * static_cast<double>(call_in<std::int64_t>(
                                          io_report, "IOReportSimpleGetIntegerValue", channel, 0));
    }
    sampled_ = steady_seconds();
  }

  std::map<std::string, double> latest_;
  double sampled_ = -1;
  Owned channels_;
  Owned subscription_;
  Owned subscribed_;
};

// What the SMC's driver takes and gives.
struct SmcMessage {
  std::uint32_t key = 0;
  std::array<std::uint8_t, 24> unused{};
  std::uint32_t size = 0;
  std::uint32_t type = 0;
  std::array<std::uint8_t, 4> attributes{};
  std::uint8_t result = 0;
  std::uint8_t status = 0;
  std::uint8_t command = 0;
  std::uint32_t index = 0;
  float value = 0;
  std::array<std::uint8_t, 28> rest{};
};
static_assert(sizeof(SmcMessage) == 80);

std::optional<double> machine_watts() {
  static const mach_port_t connection = [] {
    mach_port_t opened = MACH_PORT_NULL;
    const auto service = call_in<mach_port_t>(
        io_kit, "IOServiceGetMatchingService", mach_port_t{MACH_PORT_NULL},
        call_in<Object>(io_kit, "IOServiceMatching", static_cast<const char*>("AppleSMC")));
    if (service != MACH_PORT_NULL)
      call_in<kern_return_t>(io_kit, "IOServiceOpen", service, mach_task_self(), 0U, &opened);
    return opened;
  }();
  if (connection == MACH_PORT_NULL) return std::nullopt;
  const auto ask = [](std::uint8_t command) -> std::optional<SmcMessage> {
    constexpr std::uint32_t total_power = 0x50535452;  // "PSTR"
    const SmcMessage question{.key = total_power, .size = sizeof(float), .command = command};
    SmcMessage answer;
    std::size_t size = sizeof answer;
    const auto status = call_in<kern_return_t>(io_kit, "IOConnectCallStructMethod", connection, 2U, &question,
                                               sizeof question, &answer, &size);
    return status == KERN_SUCCESS && answer.result == 0 ? std::optional(answer) : std::nullopt;
  };
  constexpr std::uint8_t describe = 9;
  constexpr std::uint8_t read = 5;
  constexpr std::uint32_t floating = 0x666C7420;  // "flt "; older Intel Macs have fixed point
  static const bool usable = ask(describe).value_or(SmcMessage{}).type == floating;
  const auto answer = usable ? ask(read) : std::nullopt;
  return answer ? std::optional<double>(answer->value) : std::nullopt;
}

}  // namespace

// Each is a meter of its own: a sum would hide a CPU counter that has stalled, as it often does on macOS 27.
std::vector<EnergyMeter> energy_meters(const std::filesystem::path& /*sys*/) {
  const auto model = std::make_shared<EnergyModel>();
  using Covers = EnergyMeter::Covers;
  return {{"IOReport CPU", Covers::processor, [model] { return model->joules("CPU Energy"); }},
          {"IOReport GPU", Covers::card, [model] { return model->joules("GPU Energy"); }},
          {"IOReport DRAM", Covers::memory, [model] { return model->joules("DRAM"); }},
          {"SMC PSTR", Covers::computer, machine_watts, true}};
}

}  // namespace breakeven::os
