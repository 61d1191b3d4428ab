#include "core/experiment/contender.h"

#include <set>

#include "core/basics/limits.h"
#include "core/basics/stored.h"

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

void check_parallel(const Contender& contender) {
  const bool is_ddp = contender.parallel == Parallel::ddp;
  if (is_ddp && !contender.kind().distributes)
    refuse("parallel=ddp works on cpu and cuda, not on {device}.", name_of(contender.type()));
  if (!is_ddp && contender.sites().size() > 1)
    refuse("Devices of several computers train together only with parallel=ddp.");
  if (!is_ddp && contender.type() == DeviceType::cpu && contender.devices.size() > 1)
    refuse("cpu is named twice. For several processes on it, add parallel=ddp.");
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

Note without_loader(const Situation& s) { return s.loader ? Note() : coded("setting:data-stays-device"); }

Note without_pinning(const Situation& s) {
  return s.asked.kind().pins_memory ? without_loader(s) : coded("setting:only-cuda-xpu");
}

Note without_host_data(const Situation& s) {
  return s.loader || s.asked.data != DataPlace::host ? Note() : coded("setting:full-batch-regressions");
}

Note without_cudnn(const Situation& s) {
  if (!s.asked.kind().has_cudnn) return coded("setting:only-cuda-devices");
  return s.convolves ? Note() : coded("setting:only-convolutions-use");
}

Note without_precision(const Situation& s) {
  const Facts& facts = s.device.facts;
  const bool before_ampere =
      facts.contains(fact::capability) && parse_real(facts.at(fact::capability)).value_or(8) < 8;
  if (s.asked.precision == Precision::tf32 && (!s.device.is_nvidia() || before_ampere))
    return coded("setting:tf32-needs-nvidia");
  if (s.asked.precision == Precision::bf16 && before_ampere) return coded("setting:bf16-needs-compute");
  return is_native(s.device) ? Note() : coded("setting:route-computes-fp32");
}

template <typename T, typename Base>
ContenderSetting row(T Base::* member, const SettingInfo& info,
                     Note (*obstacle)(const Situation&) = nullptr) {
  return {describe_setting<Contender>(member, info), obstacle};
}

// It holds for each of the contender's devices on another computer.
ContenderSetting site_row(std::string Site::* member, const SettingInfo& info) {
  const auto get = [member](const Contender& contender) {
    const auto far = std::ranges::find_if(contender.devices, &Site::is_far, &DeviceId::site);
    return far == contender.devices.end() ? "" : far->site.*member;
  };
  const auto set = [member, key = info.key](Contender& contender, std::string_view text) {
    const std::string value = checked_line(text, key);
    if (member == &Site::launch) split_command(value);
    if (!value.empty() && !contender.is_far())
      refuse("{key} is for another computer. Name one, as in cuda:0@lab.", key);
    for (DeviceId& id : contender.devices) {
      if (id.site.is_far()) id.site.*member = value;
    }
  };
  return {{info, get, set}};
}

}  // namespace

Contender contender_on(std::vector<DeviceId> devices) { return {{.devices = std::move(devices)}}; }

const std::vector<ContenderSetting>& contender_settings() {
  using C = Contender;
  static const std::vector<ContenderSetting> settings{
      row(&C::recipe,
          {.key = "recipe",
           .label = Note("Recipe"),
           .help = Note("Three ways to the same losses. textbook is the loop as tutorials write it. tuned "
                        "adds resident data, a fused optimizer and the best thread count. fastest plans or "
                        "compiles the whole step once, for the best kernels of this device.")}),
      row(&C::threads, {.key = "threads",
                        .label = Note("Threads"),
                        .help = Note("CPU threads for arithmetic."),
                        .min = 1,
                        .max = limits::threads,
                        .for_scripts = true}),
      row(&C::workers,
          {.key = "workers",
           .label = Note("Loader workers"),
           .help = Note("Workers that prepare batches ahead of the training."),
           .min = 0,
           .max = limits::workers,
           .for_scripts = true},
          without_loader),
      row(&C::pin,
          {.key = "pin",
           .label = Note("Pinned memory"),
           .help = Note("Page-locked batches, which CUDA and XPU copy while they compute."),
           .for_scripts = true},
          without_pinning),
      row(&C::data,
          {.key = "data",
           .label = Note("Data kept on"),
           .help = Note("From the computer's memory (host), every batch is built and copied. On the device, "
                        "the whole set stays there.")},
          without_host_data),
      row(&C::optimizer, {.key = "optimizer",
                          .label = Note("Optimizer"),
                          .help = Note("standard updates with many small operations, fused with one."),
                          .for_scripts = true}),
      row(&C::precision,
          {.key = "precision",
           .label = Note("Precision"),
           .help = Note("fp32 is exact single precision. tf32 needs a recent NVIDIA card. bf16 and fp16 use "
                        "autocast, fp16 with loss scaling."),
           .for_scripts = true},
          without_precision),
      row(&C::cudnn_benchmark,
          {.key = "cudnn-benchmark",
           .label = Note("cuDNN autotuning"),
           .help = Note("Lets cuDNN try its convolution algorithms for each new input size."),
           .for_scripts = true},
          without_cudnn),
      row(&C::deterministic,
          {.key = "deterministic",
           .label = Note("cuDNN deterministic"),
           .help = Note("Allows only cuDNN algorithms that repeat bit for bit."),
           .for_scripts = true},
          without_cudnn),
      row(&C::engine, {.key = "engine",
                       .label = Note("Engine"),
                       .help = Note("libtorch is built in. python uses your own Python and PyTorch.")}),
      row(&C::mistake,
          {.key = "mistake",
           .label = Note("Timing mistake"),
           .help =
               Note("Times wrongly on purpose, for teaching. The figure is marked and gets no verdict.")}),
      row(&C::parallel, {.key = "parallel",
                         .label = Note("Several devices"),
                         .help = Note("single drives all devices from one process. ddp gives each a process, "
                                      "with PyTorch's torchrun and DistributedDataParallel."),
                         .for_scripts = true}),
      site_row(&Site::python,
               {.key = "python",
                .label = Note("Python"),
                .help = Note(
                    "A Python with PyTorch on the other computer. Without it, Breakeven searches for one."),
                .for_scripts = true}),
      site_row(&Site::folder,
               {.key = "folder",
                .label = Note("Project folder"),
                .help = Note("The folder on the other computer that holds your script and its data."),
                .for_scripts = true}),
      site_row(&Site::launch,
               {.key = "launch",
                .label = Note("Launch command"),
                .help = Note("A command to put in front on the other computer, such as srun --gres=gpu:1."),
                .for_scripts = true}),
  };
  return settings;
}

bool is_of_site(const SettingInfo& setting) { return setting.kind == SettingKind::text; }

bool states(const Contender& contender, const ContenderSetting& setting) {
  return setting.get(contender) != setting.get({}) || std::ranges::count(contender.insisted, setting.key) > 0;
}

void insist(Contender& contender, const ContenderSetting& setting, std::string_view value) {
  setting.set(contender, value);
  const bool overrides = setting.for_scripts && !is_of_site(setting) && setting.key != "parallel";
  if (states(contender, setting) || !overrides || !setting.unset.empty()) return;
  contender.insisted.push_back(setting.key);
  std::ranges::sort(contender.insisted);
}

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
