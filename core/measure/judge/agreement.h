#pragma once

#include "core/measure/result.h"

// A wrong answer wins nothing: every contender's first losses are checked against the CPU's.
namespace breakeven {

// Whether this contender's losses can serve as the CPU's: the first engine that can run the model, on the
// CPU, in fp32, with PyTorch's own autograd and kernels.
bool is_reference(const Experiment& experiment, const Plan& plan);

// The CPU's losses. Empty if they could not be had.
std::span<const float> reference_of(const Result& result);

// The largest relative difference in loss that a precision excuses.
double tolerance_of(Precision precision);
double tolerance_of(const Experiment& experiment, const Plan& plan);

// The largest relative difference over the first steps; infinite if a loss is not a number.
double largest_difference(std::span<const float> losses, std::span<const float> reference,
                          std::size_t steps = 20);

// Why this contender's training cannot be trusted, if it cannot.
std::optional<Note> disagreement(const Result& result, const ContenderResult& contender);

// Why a contender's short repeat is not the training that it did in the race, if it is not.
std::optional<Note> disagreement(const Result& race, const ContenderResult& raced,
                                 const ContenderResult& repeated);
// How many first steps of this race the check takes.
std::int64_t compared_steps(const Result& result);

// Says so if a race that has ended could not check that all did the same work.
std::optional<Note> unchecked_doubt(const Result& result);

}  // namespace breakeven
