#pragma once

#include "core/training/bookmark.h"
#include "core/training/samples.h"

namespace breakeven {

using PhaseEnded = std::function<void(Phase)>;

// A batch that has not been gathered yet: these rows of `source`, or without indexes all of them.
struct Picked {
  Batch source;
  at::Tensor indexes;

  [[nodiscard]] std::int64_t count() const { return (indexes.defined() ? indexes : source.inputs).size(0); }
};

// Brings each step's samples to the devices. Order and content are the same for every kind.
class Feeder {
 public:
  Feeder() = default;
  Feeder(const Feeder&) = delete;
  Feeder& operator=(const Feeder&) = delete;
  virtual ~Feeder() = default;

  // Starts over at that step of the first epoch.
  virtual void rewind(std::int64_t step) = 0;
  // Of its place in the data. Not with workers, which are ahead of it.
  virtual Bookmark bookmark() = 0;
  // Gets the next batch: the "waiting for data" phase.
  virtual void fetch() = 0;
  // Gives each device its share of that batch, which may be empty: the "copying" phase.
  virtual std::vector<Batch> place() = 0;
  // Both at once, for one device whose step has a buffer of its own to gather into.
  virtual Picked pick() {
    fetch();
    return {place().front()};
  }
};

// `samples` must outlive the feeder.
std::unique_ptr<Feeder> make_feeder(const Work& work, const Samples& samples,
                                    const std::vector<at::Device>& devices);

}  // namespace breakeven
