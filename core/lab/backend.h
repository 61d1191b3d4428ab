#pragma once

#include "core/measure/setup.h"
#include "core/platform/system.h"

namespace breakeven {

struct PythonChoice {
  std::string path;
  bool usable = false;  // with a PyTorch that is new enough
};

// What would let a user's model run.
struct ModelRemedy {
  Names choices;                  // the file's models, one of which must be named
  std::string input;              // a shape that the model takes
  bool input_is_example = false;  // it takes other sizes too
  bool needs_pytorch = false;
};

class ModelRefusal : public InputError {
 public:
  ModelRefusal(const Note& note, ModelRemedy remedy)
      : InputError(note), remedy_(std::make_shared<ModelRemedy>(std::move(remedy))) {}
  [[nodiscard]] const ModelRemedy& remedy() const { return *remedy_; }

 private:
  std::shared_ptr<const ModelRemedy> remedy_;
};

// Where devices and trainers come from. The real one joins LibTorch and the helper processes; tests script
// one.
class Backend {
 public:
  Backend() = default;
  Backend(const Backend&) = delete;
  Backend& operator=(const Backend&) = delete;
  virtual ~Backend() = default;

  virtual Machine machine(Control& control) = 0;
  // Asking the helper processes takes a moment, so a race among CPUs goes without.
  virtual DeviceList devices(bool ask_helpers, Control& control) = 0;
  // Refuses a contender whose engine is missing, and adds the devices that only that engine can use.
  virtual void admit(const Contender& contender, DeviceList& devices, Control& control) = 0;
  // Connects to another computer, and adds its devices. A place in its queue is held as long as the token is.
  virtual os::Token visit(const Site& site, DeviceList& devices, Control& control) = 0;
  // The program with which ssh asks for a password. Without one it asks in the terminal.
  virtual void ask_with(const std::string& /*askpass*/) {}
  virtual std::unique_ptr<Trainer> make_trainer(const Plan& plan) = 0;
  // Its trainers live in processes that nothing has run in yet.
  virtual TrainerFactory fresh_trainers() = 0;
  // What the system says of other programs and of energy, and its clock.
  virtual void add_surroundings(Host& host) = 0;
  // Whether even ordinary contenders train in a helper.
  [[nodiscard]] virtual bool engine_is_apart() const { return false; }
  // The clock of a lesson's time limit, and of a tuning's budget.
  [[nodiscard]] virtual double now() const { return steady_seconds(); }
  // Before CUDA is added or removed.
  virtual void forget_devices() {}

  // The CPU, and whatever else the user's PyTorch can use. Refuses if there is none.
  virtual DeviceList python_devices(Control& control) = 0;
  // Runs the model's code, and fills in what one batch shows.
  virtual OwnModel try_model(const Experiment& experiment, const OwnModel& model, const DataShape& shape,
                             const std::vector<std::int64_t>& widths, Control& control) = 0;

  virtual std::vector<PythonChoice> pythons(Control& control) = 0;
  // Empty for BREAKEVEN_PYTHON, or else the first one found that has PyTorch.
  virtual void choose_python(const std::string& path) = 0;
};

}  // namespace breakeven
