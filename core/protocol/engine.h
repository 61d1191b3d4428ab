#pragma once

#include "core/basics/control.h"
#include "core/platform/machine.h"
#include "core/protocol/work.h"

// An engine times primitives and decides nothing: what to time, and how often, is core/measure's policy. All
// that crosses here is a plain value, and each call gives a list of seconds, so a pipe stays outside every
// measurement.
namespace breakeven {

// What an engine says first.
struct Greeting {
  Facts versions;
  Abilities abilities;
  Machine machine;  // that it runs on
};

// What an engine found out while starting.
struct Startup {
  double seconds = 0;
  std::optional<double> step_seconds;  // a rough figure, which the warm-up fills in
  std::optional<std::int64_t> threads;
  bool mixed = false;        // some operators ran on the CPU
  bool warm_device = false;  // this process had started the device before
  Facts facts;
  Notes warnings;
  std::optional<std::int64_t> peak_bytes;  // on its devices, since `prepare`
  std::optional<std::int64_t> parameters;
  bool fell_back = false;  // to Step::autograd; a warning says why
  std::optional<ScriptStart> script;
};

enum class Phase : std::uint8_t { data, copy, forward, backward, optimizer, exchange };
inline Names names_of(Phase /*tag*/) {
  return {"data", "copy", "forward", "backward", "optimizer", "exchange"};
}

struct Example {
  std::vector<std::uint8_t> input;
  std::vector<std::uint8_t> output;  // the autoencoder's reconstruction
  std::string truth;                 // the classifier's labels
  std::string guess;

  bool operator==(const Example&) const = default;
};

struct CurvePoint {
  double x = 0;
  double y = 0;
  double fitted = 0;

  bool operator==(const CurvePoint&) const = default;
};

struct Evaluation {
  bool held_out = false;
  std::int64_t count = 0;
  double seconds = 0;  // of inference over `count` samples
  std::optional<double> accuracy;
  std::vector<Example> examples;
  std::vector<CurvePoint> curve;
  std::string weights_hash;  // equal for bit-identical models
  std::string prompt;        // a piece of text, and how the model went on from it
  std::string written;

  bool operator==(const Evaluation&) const = default;
};

// How much of a model is tested and shown.
struct EvaluationOrder {
  std::int64_t samples = 0;     // the most to test; a curve's are spread evenly
  std::int64_t examples = 0;    // pictures to give back
  std::int64_t characters = 0;  // to write
  double temperature = 1;       // of that writing
  bool hashes_weights = false;
};

struct StepOrder {
  std::int64_t count = 1;  // of timings
  std::int64_t burst = 1;  // steps in each, with no wait between them
  bool learn = false;      // without, the weights stay as they are
  bool split = false;      // waits for the device after each phase
  bool aside = false;      // without `learn`: the optimizer and the place in the data are put back afterwards
};

struct Timings {
  std::vector<double> seconds;     // of each burst, unless split
  std::map<Phase, double> phases;  // summed over all steps, if split
  std::vector<float> losses;       // of each step that learned; fewer than asked for only after a stop
  // Of processor time, if the engine is a process of its own. Unknown if that has children.
  std::optional<double> helper_seconds = 0;
  std::vector<Opening> openings;  // a script's
  bool ended = false;             // a script has, and so gave fewer steps
  std::vector<RankTime> ranks;    // if split
  // The cores that other programs have kept busy on each far host, in all rounds so far.
  std::map<std::string, double> other_load;
};

// Calls come from one thread. One that is stopped throws Cancelled, but for steps that learn.
class Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  // Initialises the device, builds the model and uploads what stays there.
  virtual Startup prepare(const Work& work, Control& control) = 0;
  // Once it is prepared.
  [[nodiscard]] virtual Greeting greeting() const = 0;
  // A clock for start-up, which stands still while a call crosses a network.
  [[nodiscard]] virtual double now() const { return steady_seconds(); }
  // The next steps, across the ends of epochs.
  virtual Timings steps(const StepOrder& order, Control& control) = 0;
  // Goes back to a step of the first epoch, with a fresh optimizer and no loader running.
  virtual void rewind(std::int64_t step, Control& control) = 0;
  virtual void threads(std::int64_t count, Control& control) = 0;
  // Products of square matrices, on all its devices at once.
  virtual std::vector<double> matmul(std::int64_t size, std::int64_t count, Control& control) = 0;
  // A million floats, made on the host and copied over, or made on the device.
  virtual std::vector<double> tensor_cost(bool copied, std::int64_t count, Control& control) = 0;
  // What has shown since `prepare`.
  virtual Startup status(Control& control) = 0;
  // Training can go on after it.
  virtual Evaluation evaluate(const EvaluationOrder& order, Control& control) = 0;
  // Only a script's engine has this.
  virtual Trace trace(const TraceOrder& /*order*/, Control& /*control*/) { return {}; }
  // Frees the work's memory. Never throws.
  virtual void release() = 0;
  // Another engine in the same process.
  virtual std::unique_ptr<Engine> beside() = 0;
};

}  // namespace breakeven
