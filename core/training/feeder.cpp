#include "core/training/feeder.h"

#include "core/training/prefetcher.h"
#include "core/training/process_settings.h"

namespace breakeven {
namespace {

Order order_from(const Work& work, std::int64_t step) {
  return {work.data.shape.count, work.batch, work.seed, step};
}

// Builds every batch on the host and copies it over.
class Loader final : public Feeder {
 public:
  Loader(const Work& work, const Samples& samples, std::vector<at::Device> devices)
      : work_(work), samples_(samples), devices_(std::move(devices)), order_(order_from(work, 0)) {}

  void rewind(std::int64_t step) override {
    workers_.reset();
    order_ = order_from(work_, step);
  }

  Bookmark bookmark() override {
    return [this, order = order_.clone()] { order_ = order; };
  }

  // Workers start with the first fetch, so that they get no head start before the clock does.
  void fetch() override {
    if (work_.plan.workers == 0) {
      batch_ = build(order_.next());
      return;
    }
    if (!workers_)
      workers_ = std::make_unique<Prefetcher<Batch>>(work_.plan.workers, compute_alone_on_this_thread);
    while (workers_->has_room())
      workers_->add([this, selection = order_.next()] { return build(selection); });
    batch_ = workers_->take();
  }

  // Only pinned memory is copied without blocking: on MPS any other source could be freed too early.
  std::vector<Batch> place() override {
    const Batch whole = std::move(batch_);
    std::vector<Batch> shares;
    for (std::size_t i = 0; i < devices_.size(); ++i) {
      const Share share = share_of(whole.inputs.size(0), i, devices_.size());
      shares.push_back(each(whole, [&](const at::Tensor& t) {
        return t.narrow(0, share.first, share.count).to(devices_[i], work_.plan.pin);
      }));
    }
    return shares;
  }

 private:
  [[nodiscard]] Batch build(const Selection& selection) const {
    const Batch batch = samples_.assemble(selection);
    return work_.plan.pin ? each(batch, [](const at::Tensor& t) { return t.pin_memory(); }) : batch;
  }

  Work work_;
  const Samples& samples_;
  std::vector<at::Device> devices_;
  Order order_;
  Batch batch_;
  std::unique_ptr<Prefetcher<Batch>> workers_;  // last, so that its threads end first
};

// Keeps the whole set on each device, and sends over only each epoch's order.
class Resident final : public Feeder {
 public:
  Resident(const Work& work, const Samples& samples, const std::vector<at::Device>& devices)
      : work_(work), order_(order_from(work, 0)) {
    for (const at::Device device : devices) sets_.push_back(samples.upload(device));
  }

  void rewind(std::int64_t step) override {
    order_ = order_from(work_, step);
    orders_.clear();
  }

  Bookmark bookmark() override {
    return [this, order = order_.clone(), orders = orders_] {
      order_ = order;
      orders_ = orders;
    };
  }

  void fetch() override {
    const Selection selection = order_.next();
    for (std::size_t i = 0; i < sets_.size(); ++i) {
      const at::Tensor indexes = indexes_on(i, selection);
      shares_.push_back(each(sets_[i], [&](const at::Tensor& t) { return t.index_select(0, indexes); }));
    }
  }

  std::vector<Batch> place() override { return std::exchange(shares_, {}); }
  Picked pick() override { return {sets_.front(), indexes_on(0, order_.next())}; }

 private:
  at::Tensor indexes_on(std::size_t device, const Selection& selection) {
    if (selection.first == 0 && device == 0) orders_.clear();
    if (device == orders_.size()) orders_.push_back(selection.order.to(sets_[device].inputs.device()));
    const Share share = share_of(selection.count, device, sets_.size());
    return orders_[device].narrow(0, selection.first + share.first, share.count);
  }

  Work work_;
  Order order_;
  std::vector<Batch> sets_;
  Tensors orders_;
  std::vector<Batch> shares_;
};

// The regression at full batch: no shuffle and no loader.
class WholeSet final : public Feeder {
 public:
  WholeSet(const Samples& samples, const std::vector<at::Device>& devices) {
    for (std::size_t i = 0; i < devices.size(); ++i) {
      const Share share = share_of(samples.points().inputs.size(0), i, devices.size());
      shares_.push_back(each(samples.points(), [&](const at::Tensor& t) {
        return t.narrow(0, share.first, share.count).to(devices[i]);
      }));
    }
  }

  void rewind(std::int64_t /*step*/) override {}
  Bookmark bookmark() override {
    return [] {};
  }
  void fetch() override {}
  std::vector<Batch> place() override { return shares_; }

 private:
  std::vector<Batch> shares_;
};

}  // namespace

std::unique_ptr<Feeder> make_feeder(const Work& work, const Samples& samples,
                                    const std::vector<at::Device>& devices) {
  if (work.plan.feed == Feed::loader) return std::make_unique<Loader>(work, samples, devices);
  if (work.plan.feed == Feed::whole) return std::make_unique<WholeSet>(samples, devices);
  return std::make_unique<Resident>(work, samples, devices);
}

}  // namespace breakeven
