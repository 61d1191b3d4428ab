#pragma once

#include "core/experiment/dataset.h"
#include "core/experiment/job.h"
#include "core/experiment/planning.h"
#include "core/protocol/engine.h"

// The seam between racing and training. policy.h makes a Trainer of any engine, and tests script one.
namespace breakeven {

struct Steps {
  double seconds = 0;
  std::vector<float> losses;                 // fewer than asked for only after a stop
  std::optional<double> began;               // seconds into the race, which fills it in
  std::optional<double> helper_seconds = 0;  // as in Timings
  bool counts = true;                        // as in Round; the race fills it in
  std::vector<Opening> openings;
  bool restarted = false;
  bool ended = false;                        // a script has, and so gave fewer steps
  std::map<std::string, double> other_load;  // as in Timings
};

struct Profile {
  std::map<Phase, double> phases;  // of one step, with a wait for the device after each
  double step_seconds = 0;         // of one step in the same pass, without those waits
  double fixed_seconds = 0;        // of one step with next to no arithmetic
  double matrix_gflops = 0;        // the best rate of a large matrix product
  std::optional<std::int64_t> peak_bytes;
  std::optional<double> copy_tensor_seconds;   // a million floats made on the host and copied over
  std::optional<double> make_tensor_seconds;   // the same, made on the device
  std::optional<double> loader_start_seconds;  // of worker processes, which each epoch pays anew
  std::optional<double> hardware_gflops;       // what the CPU's threads do in bare multiply-adds
  std::vector<RankTime> ranks;                 // which the contender's result takes over

  bool operator==(const Profile&) const = default;
};

// Calls come from one thread, in the order below; `prepare` may then start over with another job. A call
// that is stopped throws Cancelled, but for `run`. Any other exception fails the contender.
class Trainer {
 public:
  Trainer() = default;
  Trainer(const Trainer&) = delete;
  Trainer& operator=(const Trainer&) = delete;
  virtual ~Trainer() = default;

  // Initialises the device, builds the model and uploads what stays there.
  virtual Startup prepare(const Job& job, Control& control) = 0;
  // Of its engine, once it is prepared. `rehearse` and `profile` need one that rewinds, and `glimpse` and
  // `evaluate` one that evaluates.
  [[nodiscard]] virtual Abilities abilities() const = 0;
  // Runs the real shapes until kernels are compiled, and leaves weights and optimizer as they were.
  virtual Startup warm_up(Control& control) = 0;
  // The next steps, across the ends of epochs.
  virtual Steps run(std::int64_t steps, Control& control) = 0;
  // Untimed steps that leave no trace, to bring a device that has idled up to its pace. Not with loader
  // workers.
  virtual void lead_in(std::int64_t steps, Control& control) = 0;
  // The seconds of the next steps at a learning rate of 0. Training cannot go on after it.
  virtual double rehearse(std::int64_t steps, Control& control) = 0;
  // What the model answers so far, between two rounds.
  virtual Evaluation glimpse(Control& control) = 0;
  // Leaves the weights as they are, but training cannot go on after it.
  virtual Profile profile(Control& control) = 0;
  virtual Evaluation evaluate(Control& control) = 0;
  // Of a script, in place of the profile.
  virtual Trace trace(const TraceOrder& /*order*/, Control& /*control*/) { return {}; }
  // Frees the job's memory. Never throws.
  virtual void release() = 0;
};

using TrainerFactory = std::function<std::unique_ptr<Trainer>(const Plan&)>;

}  // namespace breakeven
