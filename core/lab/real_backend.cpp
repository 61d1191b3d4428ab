#include "core/lab/real_backend.h"

#include <thread>

#include "core/engines/cuda_libraries.h"
#include "core/engines/engine_table.h"
#include "core/engines/interpreter.h"
#include "core/engines/python.h"
#include "core/engines/python_places.h"
#include "core/engines/pytorch_setup.h"
#include "core/engines/remote_engine.h"
#include "core/measure/policy.h"
#include "core/platform/files.h"
#include "core/platform/graphics_cards.h"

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
  list.notes.insert(list.notes.end(), more.notes.begin(), more.notes.end());
}

// The note has the card's name, and the newest CUDA that suits it. CUDA 12 suits wherever 13 does.
void offer_cuda(Note& note) {
  const auto* newest =
      note.code == "cuda:not-in-build" ? std::get_if<std::int64_t>(&note.args.at(1)) : nullptr;
  for (std::int64_t version = newest != nullptr ? *newest : 0; version >= 12; --version) {
    if (!cuda_offer(version)) continue;
    note = Note("cuda:can-be-added", std::get<std::string>(note.args[0]), version);
    return;
  }
}

// The one that was set up here comes last, since the user's own has their packages.
std::vector<std::filesystem::path> all_python_places() {
  std::vector<std::filesystem::path> places = python_places();
  if (const auto ours = added_python()) places.push_back(*ours);
  return places;
}

class RealBackend final : public Backend {
 public:
  explicit RealBackend(std::optional<Service> built_in) : table_(std::move(built_in)) {}

  Machine machine(Control& control) override {
    Machine machine = describe_machine();
    Facts versions = table_.versions(control);
    machine.libtorch = versions["libtorch"];
    machine.blas = versions["blas"];
    return machine;
  }

  [[nodiscard]] bool engine_is_apart() const override { return table_.is_apart(); }

  DeviceList devices(bool ask_helpers, Control& control) override {
    if (!native_ || native_->devices.empty()) {
      native_ = table_.native_devices(control);
      all_.reset();
      std::ranges::for_each(native_->notes, offer_cuda);
      add_left_out_parts(*native_, BREAKEVEN_LEFT_OUT);
    }
    if (!ask_helpers) return all_.value_or(*native_);
    if (!all_) {
      control.report({Note("device:looking-devices")});
      DeviceList list = *native_;
      if (has_opencl)
        add_new(list, EngineTable::opencl_devices(control), [](const DeviceInfo&) { return true; });
      add_directml(list, control);
      link_routes(list);
      // With a GPU at hand, only what concerns a card that is present but unusable is worth saying.
      if (list.best_gpu() != nullptr)
        std::erase_if(list.notes, [](const Note& note) {
          return note.code == "cuda:no-driver" || note.code == "opencl:no-gpu";
        });
      all_ = list;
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
      devices.notes.push_back(os::is_windows ? Note("device:directml-needs-python")
                                             : Note("device:directml-needs-windows"));
      return;
    }
    const Interpreter interpreter = required_python(contender, control);
    // The user's PyTorch may have CUDA where this build has none.
    const bool native_gpu =
        contender.type() == DeviceType::gpu &&
        (devices.best_gpu() == nullptr || devices.best_gpu()->id.type == DeviceType::opencl);
    if (native_gpu ||
        (contender.type() != DeviceType::gpu && devices.find(contender.devices.back()) == nullptr)) {
      DeviceList theirs =
          probe_remote_devices(process_of(python_command(interpreter.path)), "native", control);
      for (DeviceInfo& device : theirs.devices) device.python_only = true;
      add_new(devices, theirs, [](const DeviceInfo&) { return true; });
      if (contender.type() == DeviceType::cuda) devices.notes.push_back(how_to_get_cuda(interpreter));
    }
  }

  std::unique_ptr<Trainer> make_trainer(const Plan& plan) override { return trainer_in(table_, plan); }

  TrainerFactory fresh_trainers() override {
    return [this, table = std::make_shared<EngineTable>(EngineTable::always_apart())](const Plan& plan) {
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
    std::erase_if(list.devices, [](const DeviceInfo& device) { return device.id.type != DeviceType::cpu; });
    list.notes = {Note("model:pytorchs-devices")};
    add_new(list, probe_remote_devices(inspector(control), "native", control),
            [](const DeviceInfo&) { return true; });
    link_routes(list);
    return list;
  }

  OwnModel try_model(const Experiment& experiment, const OwnModel& model, const DataShape& shape,
                     const std::vector<std::int64_t>& widths, Control& control) override {
    const double seconds = parse_real(os::variable("BREAKEVEN_MODEL_SECONDS").value_or("")).value_or(45);
    const std::shared_ptr<EngineProcess> process = inspector(control)(control);
    try {
      return model_from(process->call(inspect_request(experiment, model, shape, widths, seconds), control,
                                      (seconds * static_cast<double>(widths.size())) + 30));
    } catch (const Cancelled&) {
      throw;
    } catch (const Failure& error) {
      const std::string& code = error.note().code;
      if (code == "model:hangs" || code == "model:memory") inspector_ = nullptr;
      refuse(code.starts_with("helper:") ? Note("model:ended", model.name, error.note()) : error.note());
    }
  }

  std::vector<PythonChoice> pythons(Control& control) override {
    std::vector<PythonChoice> choices;
    for (const Interpreter& found : inspect_pythons(all_python_places(), control))
      choices.push_back({utf8(found.path), found.usable()});
    return choices;
  }

  void choose_python(const std::string& path) override {
    if (std::exchange(chosen_, path) == path) return;
    forget_python();
  }

 private:
  std::unique_ptr<Trainer> trainer_in(EngineTable& table, const Plan& plan) {
    const Control quiet;
    return breakeven::make_trainer(
        plan.engine == EngineKind::python
            ? make_remote_engine(process_of(python_command(required_python(plan, quiet).path)))
            : table.make_engine(plan),
        describe_machine());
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
    refuse("model:needs-pytorch", error.note());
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
    if (const auto named = named_python()) refuse("device:does-not-run", *named);
    refuse("device:engine-python-needs");
  }

  // Searching for interpreters is worth its time only where DirectML exists.
  void add_directml(DeviceList& list, Control& control) {
    if (!os::is_windows && !named_python()) return;
    if (const auto found = python(true, control); found && found->has_directml) {
      add_new(list, probe_remote_devices(process_of(python_command(found->path)), "native", control),
              [](const DeviceInfo& d) { return d.id.type == DeviceType::dml; });
    } else if (os::is_windows) {
      list.instructions = directml_instructions(os::user_home());
    }
  }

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
    if (!part.empty()) list.notes.insert(list.notes.begin(), Note("device:part-left-out", part));
  }
}

std::unique_ptr<Backend> make_real_backend(std::optional<Service> built_in) {
  return std::make_unique<RealBackend>(std::move(built_in));
}

}  // namespace breakeven
