#include <fmt/format.h>
#include "core/explain/move_rules.h"

namespace breakeven::rules {

namespace {

// Half precision may be the faster one, so only a rival's products in this race can show that it is not.
bool single_multiplies_faster(const Result& result, const ContenderResult& subject) {
  return !subject.gpu && is_half(subject.plan.precision) &&
         std::ranges::any_of(result.contenders, [&](const ContenderResult& rival) {
           return rival.plan.devices == subject.plan.devices && rival.plan.precision == Precision::fp32 &&
                  rival.threads <= subject.threads && rival.profile && subject.profile &&
                  rival.profile->matrix_gflops > subject.profile->matrix_gflops;
         });
}

// Whether the fastest recipe would do anything that this contender does not.
bool can_go_faster(const Result& result, const ContenderResult& subject) {
  if (subject.contender.recipe == Recipe::fastest) return false;
  Contender fastest = subject.contender;
  fastest.recipe = Recipe::fastest;
  const Plan plan = make_plan(fastest, result.experiment, result.data.shape,
                              {{{.id = fastest.devices.front(), .route = subject.route}}});
  return plan.goes_beyond_tuned();
}

std::optional<Advice> more_threads(const Case& c) {
  const Contender& asked = c.subject.contender;
  const int cores = machine_of(c.result, c.subject).fastest_cores() /
                    static_cast<int>(std::ranges::count(asked.devices, asked.devices.front()));
  const bool was_raced = std::ranges::any_of(c.result.contenders, [&](const ContenderResult& rival) {
    return rival.plan.devices == c.subject.plan.devices && rival.threads >= cores;
  });
  const bool applies =
      asked.type() == DeviceType::cpu && asked.threads && *asked.threads < cores && !was_raced;
  if (!applies) return std::nullopt;
  Contender next = c.subject.contender;
  next.threads = cores;
  const Note sentence = Note("More threads (threads={threads}) are most likely to help.", cores);
  return Advice{.sentence = sentence,
                .change = Note("{threads:#thread}", cores),
                .contender = next,
                .code = fmt::format("torch.set_num_threads({})", cores)};
}

std::optional<Advice> one_thread(const Case& c) {
  const bool applies =
      c.cause == Part::overhead && !c.subject.gpu && c.subject.threads > 1 && !c.subject.plan.search_threads;
  if (!applies) return std::nullopt;
  Contender next = c.subject.contender;
  next.threads = 1;
  return Advice{.sentence = Note("So small a step may be faster on one thread (threads=1)."),
                .change = Note("{threads:#thread}", 1),
                .contender = next,
                .code = "torch.set_num_threads(1)"};
}

}  // namespace

std::optional<Advice> single_precision(const Case& c) {
  const bool applies = lacks_arithmetic(machine_of(c.result, c.subject), c.subject.plan) ||
                       (c.cause == Part::arithmetic && single_multiplies_faster(c.result, c.subject));
  if (!applies) return std::nullopt;
  Contender next = c.subject.contender;
  next.precision = Precision::fp32;
  const Note sentence = Note("On this CPU, single precision (precision=fp32) is the faster arithmetic.");
  return Advice{sentence, Note("single precision"), next, true};
}

std::optional<Advice> fastest_recipe(const Case& c) {
  const bool is_next_step = c.subject.contender.recipe == Recipe::tuned ||
                            (c.cause == Part::arithmetic && has_slow_library(c.result, c.subject));
  const bool applies = c.cause != Part::feeding && is_next_step && can_go_faster(c.result, c.subject);
  if (!applies) return std::nullopt;
  Contender next = c.subject.contender;
  next.recipe = Recipe::fastest;
  const Note sentence = Note(
      "The fastest recipe (recipe=fastest) prepares the whole step once, for the best kernels of this "
      "device.");
  return Advice{sentence, Note("the fastest recipe"), next};
}

std::optional<Advice> resident_data(const Case& c) {
  const bool applies = c.waits_for_loader() && !c.result.experiment.augment;
  if (!applies) return std::nullopt;
  Contender next = c.subject.contender;
  next.data = DataPlace::device;
  const Note sentence = Note("Keeping the data on the device (data=device) is most likely to help.");
  return Advice{sentence, Note("the data kept on the device"), next};
}

std::optional<Advice> loader_workers(const Case& c) {
  const bool applies = c.waits_for_loader() && c.subject.plan.workers == 0;
  if (!applies) return std::nullopt;
  Contender next = c.subject.contender;
  std::erase(next.insisted, "workers");
  next.workers = 2;
  const Note sentence = Note("Preparing batches ahead (workers=2) is most likely to help.");
  return Advice{sentence, Note("two loader workers"), next};
}

std::optional<Advice> fused_optimizer(const Case& c) {
  const bool applies = (c.cause == Part::optimizer || c.cause == Part::overhead) && !c.subject.plan.fused &&
                       c.subject.plan.kind().fuses_optimizer;
  if (!applies) return std::nullopt;
  Contender next = c.subject.contender;
  next.optimizer = OptimizerForm::fused;
  const Note sentence =
      c.cause == Part::overhead && c.batch_can_grow()
          ? Note("A larger batch spreads that cost, and a fused optimizer (optimizer=fused) cuts it.")
          : Note("A fused optimizer (optimizer=fused) is most likely to help.");
  return Advice{sentence, Note("a fused optimizer"), next};
}

std::optional<Advice> larger_job(const Case& c) {
  const bool applies = c.cause == Part::overhead;
  if (!applies) return std::nullopt;
  const Note sentence = c.batch_can_grow() ? Note("A larger batch or a wider model spreads that cost.")
                                           : Note("More samples or a wider model spread that cost.");
  return Advice{sentence, Note(), c.subject.contender, true};
}

std::optional<Advice> one_device(const Case& c) {
  const bool applies = c.cause == Part::exchange;
  if (!applies) return std::nullopt;
  Contender next = c.subject.contender;
  next.devices.resize(1);
  next.parallel = Parallel::single;
  const Note sentence =
      c.batch_can_grow()
          ? Note("One device has nothing to exchange, and a larger batch exchanges less often.")
          : Note("One device has nothing to exchange.");
  return Advice{sentence, Note("one device"), next};
}

std::optional<Advice> other_threads(const Case& c) {
  const std::optional<Advice> more = more_threads(c);
  return more ? more : one_thread(c);
}

std::optional<Advice> half_precision(const Case& c) {
  const bool applies = c.subject.gpu && c.subject.contender.precision == Precision::fp32 &&
                       !is_half(c.subject.plan.precision) && c.subject.plan.kind().gains_from_half;
  if (!applies) return std::nullopt;
  Contender next = c.subject.contender;
  next.precision = Precision::fp16;
  const Note sentence = Note("Half precision (precision=fp16) is most likely to help.");
  return Advice{sentence, Note("half precision"), next};
}

std::optional<Advice> tuned_recipe(const Case& c) {
  const bool applies = c.subject.contender.recipe == Recipe::textbook;
  if (!applies) return std::nullopt;
  Contender next = c.subject.contender;
  next.recipe = Recipe::tuned;
  const Note sentence = Note("The tuned recipe (recipe=tuned) is most likely to help.");
  return Advice{sentence, Note("the tuned recipe"), next};
}

std::optional<Advice> pinned_memory(const Case& c) {
  const bool applies = c.waits_for_loader() && c.subject.plan.kind().pins_memory && !c.subject.plan.pin;
  if (!applies) return std::nullopt;
  Contender next = c.subject.contender;
  next.pin = true;
  return Advice{Note("Pinned memory (pin=on) lets the GPU copy while it computes."), Note("pinned memory"),
                next};
}

}  // namespace breakeven::rules
