#pragma once

#include "core/explain/step_parts.h"

namespace breakeven {

// What to change: a table of moves. The first that applies is the advice, and tuning tries them all.

constexpr double least_share_worth_a_move = 0.08;  // of a step
constexpr std::int64_t batch_factor = 4;           // of the move to a larger batch

// Moves of one stage are tried side by side. Those for the data exclude each other.
enum class MoveStage : std::uint8_t { data, arithmetic, compiling, learning };

struct Advice {
  Note sentence;
  Note change;                  // "a fused optimizer"; empty if it is no setting of a contender
  Contender contender;          // with that change
  bool holds_if_raced = false;  // it is worth saying even where that contender is in the race already
  // From its row.
  std::string name;
  MoveStage stage{};
  std::string code;  // how to make it in PyTorch
};

// For a contender whose time goes mostly into `cause`.
Advice advice_for(const Result& result, const ContenderResult& subject, Part cause);
// Each that may pay, by its profile. A script's are patches, in `Contender::moves`.
std::vector<Advice> moves_for(const Result& result, const ContenderResult& subject);
// Nothing for a change of device.
std::optional<MoveStage> stage_of(const TriedMove& tried);

// Whether it computes in half precision on a processor that has to convert every number.
bool lacks_arithmetic(const Machine& machine, const Plan& plan);
bool are_rates_comparable(const Result& result);
// Whether its matrix library is far below what the cores can do.
bool has_slow_library(const Result& result, const ContenderResult& contender);

}  // namespace breakeven
