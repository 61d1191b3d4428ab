// A contender as text: its SPEC.
#include <set>

#include "core/basics/limits.h"
#include "core/experiment/contender.h"

namespace breakeven {
namespace {

std::vector<DeviceId> parse_devices(std::string_view text) {
  std::vector<DeviceId> devices;
  for (const std::string& word : split(text, '+')) {
    const DeviceId id = parse_device(word);
    if (id.type != DeviceType::cpu && std::ranges::count(devices, id) > 0)
      refuse("{device} is named twice. Join different devices.", to_string(id));
    if (!devices.empty() && id.type != devices.front().type) {
      refuse("Devices that train together must be of one kind, as in cuda:0+cuda:1.");
    }
    if (std::ssize(devices) == limits::devices_per_contender) {
      refuse("At most {limit} devices can train together.", limits::devices_per_contender);
    }
    devices.push_back(id);
  }
  return devices;
}

// At each single comma.
Names parts_of(std::string_view spec) {
  Names parts(1);
  for (std::size_t i = 0; i < spec.size(); ++i) {
    if (spec.substr(i).starts_with(",,")) {
      parts.back() += spec[i++];
    } else if (spec[i] == ',') {
      parts.emplace_back();
    } else {
      parts.back() += spec[i];
    }
  }
  return parts;
}

}  // namespace

Contender parse_spec(std::string_view spec) {
  Contender contender = parse_spec_for_script(spec);
  contender.insisted.clear();
  return contender;
}

Contender parse_spec_for_script(std::string_view spec) {
  try {
    const Names parts = parts_of(spec);
    Contender contender = contender_on(parse_devices(parts.front()));
    std::set<std::string> given;
    for (std::size_t i = 1; i < parts.size(); ++i) {
      const std::string_view part = trim(parts[i]);
      const std::size_t mark = part.find('=');
      if (mark == std::string_view::npos)
        refuse("{text:quoted} should have the form key=value, as in threads=2.", part);
      const auto& setting = find_setting(contender_settings(), trim(part.substr(0, mark)));
      if (!given.insert(setting.key).second) refuse("{key} is given twice. Keep one.", setting.key);
      insist(contender, setting, trim(part.substr(mark + 1)));
    }
    check_parallel(contender);
    return contender;
  } catch (const InputError& error) {
    refuse("Contender {spec:quoted}: {cause}", spec, note_of(error));
  }
}

std::string to_spec(const Contender& contender) {
  if (!contender.unknown_spec.empty()) return contender.unknown_spec;
  std::string spec;
  for (const DeviceId& id : contender.devices) spec += (spec.empty() ? "" : "+") + to_string(id);
  for (const auto& setting : contender_settings()) {
    if (states(contender, setting))
      spec += fmt::format(",{}={}", setting.key, replace_all(setting.get(contender), ",", ",,"));
  }
  return spec;
}

Site parse_site(std::string_view text) {
  checked_host(text.substr(0, text.find(',')));
  return parse_spec("cpu@" + std::string(text)).devices.front().site;
}

std::string to_text(const Site& site) {
  const std::string spec = to_spec(contender_on({{.site = site}}));
  return spec.substr(spec.find('@') + 1);
}

}  // namespace breakeven
