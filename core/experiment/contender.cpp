#include "core/experiment/contender.h"

#include "core/basics/limits.h"
#include "core/basics/stored.h"

namespace breakeven {
namespace {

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

template <typename T, typename Base>
ContenderSetting process_row(T Base::* member, const SettingInfo& info) {
  return {describe_setting<Contender>(member, info), nullptr, Concern::processes};
}

// It holds for each of the contender's devices on another computer.
ContenderSetting site_row(std::string Site::* member, const SettingInfo& info) {
  const auto get = [member](const Contender& contender) {
    const auto found = std::ranges::find_if(contender.devices, &Site::is_far, &DeviceId::site);
    return found == contender.devices.end() ? "" : found->site.*member;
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
  return {{info, get, set}, nullptr, Concern::site};
}

std::vector<ContenderSetting> how_it_trains() {
  using C = Contender;
  return {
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
  };
}

std::vector<ContenderSetting> how_it_is_run() {
  using C = Contender;
  return {
      process_row(
          &C::engine,
          {.key = "engine",
           .label = Note("Engine"),
           .help = Note("libtorch is built in. python uses your own Python and PyTorch. auto is libtorch, "
                        "except beside another computer or DDP, which train only in Python.")}),
      row(&C::mistake,
          {.key = "mistake",
           .label = Note("Timing mistake"),
           .help =
               Note("Times wrongly on purpose, for teaching. The figure is marked and gets no verdict.")}),
      process_row(&C::parallel,
                  {.key = "parallel",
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
}

}  // namespace

Contender contender_on(std::vector<DeviceId> devices) { return {{.devices = std::move(devices)}}; }

const std::vector<ContenderSetting>& contender_settings() {
  static const std::vector<ContenderSetting> settings = [] {
    std::vector<ContenderSetting> all = how_it_trains();
    std::ranges::copy(how_it_is_run(), std::back_inserter(all));
    return all;
  }();
  return settings;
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

bool states(const Contender& contender, const ContenderSetting& setting) {
  return setting.get(contender) != setting.get({}) || std::ranges::count(contender.insisted, setting.key) > 0;
}

void insist(Contender& contender, const ContenderSetting& setting, std::string_view value) {
  setting.set(contender, value);
  if (states(contender, setting) || !setting.overrides_script() || !setting.unset.empty()) return;
  contender.insisted.push_back(setting.key);
  std::ranges::sort(contender.insisted);
}

}  // namespace breakeven
