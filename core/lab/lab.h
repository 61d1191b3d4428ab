#pragma once

#include "core/data/cache.h"
#include "core/lab/backend.h"
#include "core/lab/tuner.h"
#include "core/library/library.h"
#include "core/measure/map/mapping.h"
#include "core/measure/race/race.h"

namespace breakeven {

using MapListener = std::function<void(const MapResult&, double fraction)>;

// Runs races and maps on this computer for the window and the command line alike: it finds the data and
// the devices, keeps the computer awake, and stores every result in the library as it grows. All calls
// come from one thread, which thereby does all of LibTorch's work in this process.
class Lab {
 public:
  explicit Lab(std::unique_ptr<Backend> backend);

  Library& library() { return library_; }
  Backend& backend() { return *backend_; }
  std::shared_ptr<const Dataset> data(const Experiment& experiment, const Control& control) {
    return data_.get(experiment, control);
  }
  Host host_for(const Experiment& experiment, Control& control);
  // With `own` filled in, if it names a model. That runs the model's code, and so needs consent.
  Experiment with_model(Experiment experiment, Control& control, std::vector<std::int64_t> widths = {});

  // These throw InputError for what is refused, and Cancelled only before anything was measured.
  Result race(const Experiment& asked, Control& control, const RaceListener& listener = {},
              const RaceOptions& options = {});
  // `changed` gets what has been found so far. Only the last race is stored, with the tuning.
  Result tune(const Experiment& asked, const TuningOrder& order, Control& control,
              const std::function<void(const Result&)>& changed);
  MapResult map(const Experiment& asked, MapGrid plan, Control& control, const MapListener& listener);
  MapResult resume(MapResult map, Control& control, const MapListener& listener);

  // Called once a race or map has read its data and its model. It may refuse.
  void before_training(std::function<void()> check) { before_training_ = std::move(check); }

  // What the user should hear about the library. Trouble there never stops a race.
  Notes take_notices();

 private:
  Experiment with_one_engine(Experiment experiment, Control& control);
  Result laid_out(const Experiment& experiment, const Dataset& data, const Host& host);
  bool may_replace_entry(const MapResult& map);
  void keep(const std::function<void()>& store);
  void keep(const Document& document);

  std::unique_ptr<Backend> backend_;
  DataCache data_;
  Library library_;
  bool library_failed_ = false;
  Notes notices_;
  std::function<void()> before_training_ = [] {};
};

}  // namespace breakeven
