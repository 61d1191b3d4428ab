#include "core/lab/real_backend.h"

#include <thread>

#include "core/basics/stored.h"
#include "core/engines/engine_table.h"
#include "core/engines/interpreter.h"
#include "core/engines/model_request.h"
#include "core/engines/python.h"
#include "core/engines/python_places.h"
#include "core/engines/remote_engine.h"
#include "core/experiment/engine_choice.h"
#include "core/measure/race/policy.h"
#include "core/measure/script/script_trainer.h"
#include "core/platform/files.h"
#include "core/platform/graphics_cards.h"
#include "core/setup/cuda_libraries.h"
#include "core/setup/pytorch_setup.h"

namespace breakeven {
namespace {

#ifdef BREAKEVEN_HAS_OPENCL
constexpr bool has_opencl = true;
#else
constexpr bool has_opencl = false;
#endif

void add_new(DeviceList& list, const DeviceList& more, const std::function<bool(const DeviceInfo&)>& wanted) {
  for (const DeviceInfo& device : more.devices) {
    if (list.find(device.id) == nullptr && wanted(device)) list.devices.push_back(device);
  }
  list.abilities.insert(more.abilities.begin(), more.abilities.end());
  std::ranges::copy(more.notes, std::back_inserter(list.notes));
  std::ranges::copy(more.absent_drivers, std::back_inserter(list.absent_drivers));
}

void explain_missing_cuda(DeviceList& list) {
  if (!list.card_without_cuda) return;
  const std::string& card = list.card_without_cuda->name;
  const auto offer = cuda_offer(list);
  list.can_add_cuda = offer.has_value();
  list.notes.push_back(offer ? Note("{card} is present, and can use CUDA {version} once that is added: "
                                    "choose Add CUDA, or run the cuda command.",
                                    card, offer->version)
                             : Note("{card} is present, but this build of Breakeven has no CUDA. Use a "
                                    "package that offers Add CUDA, or build with BREAKEVEN_TORCH=cuda12. "
                                    "Both need driver 525 and compute capability 5.0.",
                                    card));
}

// With a GPU at hand, only what concerns a card that is present but unusable is worth saying.
DeviceList with_absences_told(DeviceList list) {
  if (list.best_gpu() == nullptr) std::ranges::copy(list.absent_drivers, std::back_inserter(list.notes));
  list.absent_drivers.clear();
  return list;
}

// The one that was set up here comes last, since the user's own has their packages.
std::vector<std::filesystem::path> all_python_places() {
  std::vector<std::filesystem::path> places = python_places();
  if (const auto ours = added_python()) places.push_back(*ours);
  return places;
}

std::unique_ptr<Trainer> trainer_in(EngineTable& table, const Plan& plan) {
  return plan.runs_script ? make_script_trainer(table.make_engine(plan))
                          : make_trainer(table.make_engine(plan));
}

// The name of one that PyTorch could use, if it were built for it.
std::optional<std::string> native_gpu_in(const DeviceList& list) {
  if (list.best_gpu() != nullptr) return list.best_gpu()->name;
  return list.card_without_cuda ? std::optional(list.card_without_cuda->name) : std::nullopt;
}

class RealBackend final : public Backend {
 public:
  explicit RealBackend(std::optional<Service> built_in) : table_(std::move(built_in), sources()) {}

  Machine machine(Control& control) override {
    Machine machine = describe_machine();
    Facts versions = table_.greeting(control).versions;
    machine.libtorch = versions["libtorch"];
    machine.blas = versions["blas"];
    return machine;
  }

  [[nodiscard]] bool engine_is_apart() const override { return table_.is_apart(); }

  DeviceList devices(bool ask_helpers, Control& control) override {
    if (!native_ || native_->devices.empty()) {
      native_ = table_.native_devices(control);
      all_.reset();
      explain_missing_cuda(*native_);
      add_left_out_parts(*native_, BREAKEVEN_LEFT_OUT);
    }
    if (!ask_helpers) return all_.value_or(with_absences_told(*native_));
    if (!all_) {
      control.report({Note("Looking for devices")});
      DeviceList list = *native_;
      if (has_opencl)
        add_new(list, EngineTable::opencl_devices(control), [](const DeviceInfo&) { return true; });
      add_directml(list, control);
      link_routes(list);
      all_ = with_absences_told(list);
    }
    return *all_;
  }

  void forget_devices() override {
    table_.restart();
    native_.reset();
    forget_python();
  }

  void admit(const Contender& contender, DeviceList& devices, Control& control) override {
    if (engine_of(contender) != EngineKind::python) return;
    if (contender.type() == DeviceType::dml && devices.find(contender.devices.front()) == nullptr) {
      devices.notes.push_back(os::is_windows
                                  ? Note("DirectML needs a Python with torch-directml; the list of devices "
                                         "says how to install it.")
                                  : Note("DirectML needs Windows, and a Python with torch-directml."));
      return;
    }
    const Interpreter interpreter = required_python(contender, control);
    // The user's PyTorch may have CUDA where this build has none.
    const bool native_gpu =
        contender.type() == DeviceType::gpu &&
        (devices.best_gpu() == nullptr || devices.best_gpu()->id.type == DeviceType::opencl);
    if (native_gpu ||
        (contender.type() != DeviceType::gpu && devices.find(contender.devices.back()) == nullptr)) {
      DeviceList theirs = probe_remote_devices(process_of(python_command(interpreter.path)),
                                               EngineKind::python, "native", control);
      for (DeviceInfo& device : theirs.devices) device.python_only = true;
      add_new(devices, theirs, [](const DeviceInfo&) { return true; });
      if (contender.type() == DeviceType::cuda) devices.notes.push_back(how_to_get_cuda(interpreter));
    }
  }

  os::Token visit(const Site& site, DeviceList& devices, Control& control) override {
    const std::shared_ptr<Agent> agent = far_agents_.at(site, control);
    try {
      const DeviceList theirs = agent->devices(control);
      add_new(devices, theirs, [](const DeviceInfo&) { return true; });
      devices.machines.insert(theirs.machines.begin(), theirs.machines.end());
    } catch (const EngineError& error) {
      refuse(about(site.name(), error.note()));
    }
    return agent;
  }

  void ask_with(const std::string& askpass) override { far_agents_.ask_with(askpass); }

  std::unique_ptr<Trainer> make_trainer(const Plan& plan) override { return trainer_in(table_, plan); }

  TrainerFactory fresh_trainers() override {
    return [table = std::make_shared<EngineTable>(EngineTable::always_apart(sources()))](const Plan& plan) {
      return trainer_in(*table, plan);
    };
  }

  void add_surroundings(Host& host) override {
    host.others_busy_seconds = [] { return os::busy_seconds().value_or(0) - os::own_busy_seconds(); };
    host.energy_meters = find_energy_meters;
    host.sleep = [](double seconds) { std::this_thread::sleep_for(std::chrono::duration<double>(seconds)); };
  }

  DeviceList python_devices(Control& control) override {
    DeviceList list = devices(false, control);
    const std::optional<std::string> gpu = native_gpu_in(native_.value_or(DeviceList{}));
    std::erase_if(list.devices, [](const DeviceInfo& device) { return device.id.type != DeviceType::cpu; });
    list.notes = {
        Note("Your own code runs on the devices that your PyTorch has, and PyTorch has no OpenCL.")};
    add_new(list, probe_remote_devices(inspector(control), EngineKind::python, "native", control),
            [](const DeviceInfo&) { return true; });
    if (gpu && list.best_gpu() == nullptr) list.notes.push_back(coded("script:gpu-unseen", *gpu));
    link_routes(list);
    return list;
  }

  OwnModel try_model(const Experiment& experiment, const OwnModel& model, const DataShape& shape,
                     const std::vector<std::int64_t>& widths, Control& control) override {
    const double seconds = parse_real(os::variable("BREAKEVEN_MODEL_SECONDS").value_or("")).value_or(45);
    const std::shared_ptr<Helper> process = inspector(control)(control);
    try {
      return model_from(process->call(inspect_request(experiment, model, shape, widths, seconds), control,
                                      (seconds * static_cast<double>(widths.size())) + 30));
    } catch (const Cancelled&) {
      throw;
    } catch (const EngineError& error) {
      const Json& facts = error.facts();
      if (facts.value("ends", false)) inspector_ = nullptr;
      throw ModelRefusal(error.note(), {.choices = facts.value("choices", Names()),
                                        .input = facts.value("input", ""),
                                        .input_is_example = facts.value("input_is_example", false)});
    } catch (const Failure& error) {
      refuse("Python ended while it ran {file}. {cause}", model.name, error.note());
    }
  }

  std::vector<PythonChoice> pythons(Control& control) override {
    std::vector<PythonChoice> choices;
    for (const Interpreter& found : inspect_pythons(all_python_places(), control))
      choices.push_back({utf8(found.path), found.usable()});
    return choices;
  }

  void choose_python(const std::string& path) override {
    if (chosen_ == path) return;
    chosen_ = path;
    forget_python();
  }

 private:
  EngineSources sources() {
    return {added_cuda, [this](const Plan& plan) { return required_python(plan, Control()).path; },
            [this](const Site& site, Control& control) { return far_agents_.at(site, control); }};
  }

  void forget_python() {
    pythons_.clear();
    all_.reset();
    inspector_ = nullptr;
  }

  // It stays, so that the next look at a model need not wait for PyTorch to load. No contender trains in it.
  const ProcessSource& inspector(const Control& control) try {
    if (!inspector_) inspector_ = process_of(python_command(required_python({}, control).path));
    return inspector_;
  } catch (const InputError& error) {
    throw ModelRefusal(
        Note("Your own model runs in PyTorch. Breakeven can set one up in your data folder: run "
             "'breakeven-cli pytorch add', or choose Set up PyTorch in the Help menu. {cause}",
             error.note()),
        {.needs_pytorch = true});
  }

  [[nodiscard]] std::optional<std::string> named_python() const {
    return chosen_.empty() ? os::variable("BREAKEVEN_PYTHON") : chosen_;
  }

  std::optional<Interpreter> python(bool for_directml, const Control& control) {
    if (std::ranges::none_of(pythons_, &Interpreter::usable)) {
      const auto named = named_python();
      pythons_ = inspect_pythons(named ? std::vector{path_from(*named)} : all_python_places(), control);
    }
    return best_python(pythons_, for_directml);
  }

  Interpreter required_python(const Options& contender, const Control& control) {
    const auto found = python(contender.type() == DeviceType::dml, control);
    if (found && found->usable()) return *found;
    if (found) refuse(why_unusable(*found, !ask_nvidia_driver().cards.empty()));
    if (const auto named = named_python())
      refuse(
          "{python} does not run as Python 3.9 or later. Choose another interpreter, or correct "
          "BREAKEVEN_PYTHON.",
          *named);
    refuse(
        "engine=python needs a Python with PyTorch, and none was found. Name one in the window or with "
        "BREAKEVEN_PYTHON.");
  }

  // Searching for interpreters is worth its time only where DirectML exists.
  void add_directml(DeviceList& list, Control& control) {
    if (!os::is_windows && !named_python()) return;
    if (const auto found = python(true, control); found && found->has_directml) {
      add_new(list,
              probe_remote_devices(process_of(python_command(found->path)), EngineKind::python, "native",
                                   control),
              [](const DeviceInfo& d) { return d.id.type == DeviceType::dml; });
    } else if (os::is_windows) {
      list.instructions = directml_instructions(os::user_home());
    }
  }

  FarAgents far_agents_;
  EngineTable table_;
  std::optional<DeviceList> native_;
  std::optional<DeviceList> all_;
  std::string chosen_;
  std::vector<Interpreter> pythons_;
  ProcessSource inspector_;
};

}  // namespace

void add_left_out_parts(DeviceList& list, std::string_view parts) {
  for (const std::string& part : split(parts, ' ')) {
    if (!part.empty())
      list.notes.insert(list.notes.begin(),
                        Note("{part} could not be built on this computer, so this build goes without it. The "
                             "cause is in build/{part}.log, and the command \"dev build\" tries again.",
                             part));
  }
}

std::unique_ptr<Backend> make_real_backend(std::optional<Service> built_in) {
  return std::make_unique<RealBackend>(std::move(built_in));
}

}  // namespace breakeven
