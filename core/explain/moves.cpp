#include "core/explain/moves.h"
#include <fmt/format.h>
#include "core/basics/stored.h"
#include "core/explain/move_rules.h"

namespace breakeven {

namespace {

using namespace rules;

struct Move {
  const char* name;
  MoveStage stage;
  KeyRule* by_key;      // null where no key makes it
  PatchRule* by_patch;  // null where no patch does
  const char* key;      // that also overrides a script's own choice, and so its patch
  const char* code;
};

// In the order in which they are advised, and within a stage tried.
constexpr std::array moves{
    Move{"single-precision", MoveStage::learning, single_precision, nullptr, "", ""},
    Move{"fastest-recipe", MoveStage::compiling, fastest_recipe, nullptr, "", "model.compile()"},
    Move{"sliced-batches", MoveStage::data, nullptr, patch_slicing, "", ""},
    Move{"data-on-device", MoveStage::data, resident_data, patch_resident_data, "",
         "inputs, targets = inputs.to(device), targets.to(device)"},
    Move{"samples-in-memory", MoveStage::data, nullptr, patch_samples, "",
         "dataset = [dataset[index] for index in range(len(dataset))]"},
    Move{"persistent-workers", MoveStage::data, nullptr, patch_persistence, "",
         "DataLoader(dataset, persistent_workers=True)"},
    Move{"workers", MoveStage::data, loader_workers, patch_workers, "workers",
         "DataLoader(dataset, num_workers=2)"},
    Move{"pinned-memory", MoveStage::arithmetic, pinned_memory, patch_pinning, "pin",
         "DataLoader(dataset, pin_memory=True)"},
    Move{"fused-optimizer", MoveStage::arithmetic, fused_optimizer, patch_optimizer, "optimizer",
         "Adam(model.parameters(), fused=True)"},
    Move{"larger-batch", MoveStage::learning, larger_job, patch_batch, "", ""},
    Move{"one-device", MoveStage::arithmetic, one_device, nullptr, "", ""},
    Move{"threads", MoveStage::arithmetic, other_threads, patch_threads, "threads", ""},
    Move{"cudnn-benchmark", MoveStage::arithmetic, nullptr, patch_cudnn, "cudnn-benchmark",
         "torch.backends.cudnn.benchmark = True"},
    Move{"channels-last", MoveStage::arithmetic, nullptr, patch_channels, "",
         "model.to(memory_format=torch.channels_last)"},
    Move{"compile", MoveStage::compiling, nullptr, patch_compiling, "", "model.compile()"},
    Move{"half-precision", MoveStage::learning, half_precision, patch_precision, "precision",
         "with torch.autocast(device.type):"},
    Move{"tuned-recipe", MoveStage::arithmetic, tuned_recipe, nullptr, "", ""},
};

std::optional<Advice> advice_by(const Move& move, const Case& c) {
  const bool has_key = move.by_key != nullptr && (!is_script(c.result.experiment) || *move.key != '\0');
  std::optional<Advice> advice = has_key ? move.by_key(c) : std::nullopt;
  if (!advice) return std::nullopt;
  advice->name = move.name;
  advice->stage = move.stage;
  if (advice->code.empty()) advice->code = move.code;
  return advice;
}

std::vector<Advice> keys_for(const Move& move, const Result& result, const ContenderResult& subject) {
  const StepParts parts = step_parts(result, subject);
  for (const auto& [part, seconds] : parts) {
    if (seconds < least_share_worth_a_move * total_of(parts)) continue;
    const std::optional<Advice> advice = advice_by(move, {result, subject, part});
    if (advice && !advice->change.empty()) return {*advice};
  }
  return {};
}

std::vector<Advice> patches_for(const Move& move, const Result& result, const ContenderResult& subject) {
  if (move.by_patch == nullptr || std::ranges::count(subject.plan.overrides, move.key) > 0) return {};
  std::vector<Advice> found;
  for (const Edit& edit : move.by_patch(result, subject)) {
    Advice advice{.change = edit.title,
                  .contender = subject.contender,
                  .name = edit.value ? fmt::format("{}={}", move.name, *edit.value) : move.name,
                  .stage = move.stage,
                  .code = edit.code.empty() ? move.code : edit.code};
    advice.contender.moves.push_back(advice.name);
    found.push_back(advice);
  }
  return found;
}

}  // namespace

bool lacks_arithmetic(const Machine& machine, const Plan& plan) {
  return plan.type() == DeviceType::cpu && is_half(plan.precision) &&
         (plan.precision == Precision::fp16 ? machine.has_fp16 : machine.has_bf16) == false;
}

// The library's rate and the cores' limit are measured one after the other, so another program can spoil
// either.
bool are_rates_comparable(const Result& result) {
  return !has_code(result.warnings, "race:other-program") &&
         !has_code(result.warnings, "race:beside-another");
}

bool has_slow_library(const Result& result, const ContenderResult& contender) {
  const Profile profile = contender.profile.value_or(Profile{});
  return are_rates_comparable(result) && profile.matrix_gflops < 0.6 * profile.hardware_gflops.value_or(0);
}

Advice advice_for(const Result& result, const ContenderResult& subject, Part cause) {
  for (const Move& move : moves) {
    if (const auto advice = advice_by(move, {result, subject, cause})) return *advice;
  }
  return {.contender = subject.contender};
}

std::vector<Advice> moves_for(const Result& result, const ContenderResult& subject) {
  std::vector<Advice> found;
  for (const Move& move : moves) {
    const std::vector<Advice> each =
        is_script(result.experiment) ? patches_for(move, result, subject) : keys_for(move, result, subject);
    found.insert(found.end(), each.begin(), each.end());
  }
  return found;
}

std::optional<MoveStage> stage_of(const TriedMove& tried) {
  const auto row = std::ranges::find(moves, kind_of_move(tried.name), &Move::name);
  return row == moves.end() ? std::nullopt : std::optional(row->stage);
}

}  // namespace breakeven
