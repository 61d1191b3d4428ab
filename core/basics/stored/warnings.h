#pragma once

#include <array>
#include "core/basics/stored/row.h"

namespace breakeven {

// The warnings that results and maps store.
inline constexpr auto stored_warnings = std::to_array<StoredRow>({
    {"hardware:mps-convolution", Severity::fault,
     "From batch 65,536 on, MPS is known to compute a convolution's gradient wrongly. Use a smaller batch."},
    {"hardware:mps-long-sum", Severity::fault,
     "On this chip PyTorch {version} is known to compute wrongly where a batch or layer has 32,767 or more "
     "values, as here. Stay below that, or use 2.14 or later."},
    {"hardware:mps-exact-sum", Severity::fault,
     "On this chip PyTorch {version} is known to compute wrongly where a batch or layer has exactly 32,767 "
     "values, as here. Change that size."},
    {"race:slept", Severity::caution,
     "The computer slept in mid-race, which spoils a round and the totals. Run again."},
    {"race:beside-another", Severity::caution,
     "Another race ran at the same time, so the timings of both suffer."},
    {"race:other-program", Severity::caution,
     "Other programs kept {cores:.1f} of the processor's cores busy during the race. Close them and run "
     "again."},
    {"race:losses-not-checked", Severity::caution,
     "The losses were not checked against the CPU's, which gave none."},
    {"race:random-not-checked", Severity::caution,
     "The losses were not checked against the CPU's, because the model draws random numbers even without "
     "dropout."},
    {"race:trial-failed", Severity::caution, "The trials ended early: {cause}"},
    {"doubt:battery", Severity::caution,
     "The computer ran on battery, which can slow any device. Plug it in."},
    {"doubt:low-power", Severity::caution,
     "Low-power mode was on, which slows devices unevenly. Turn it off."},
    {"doubt:low-power-named", Severity::caution,
     "Low-power mode ({mode}) was on, which slows devices unevenly. Turn it off."},
    {"map:contender-caution", Severity::caution, "{subject}: {text}"},
    {"doubt:debug-build", Severity::caution,
     "This is a debug build, whose times mean little. Use a release build."},
    {"doubt:emulated", Severity::caution,
     "This computer has an Arm processor, and Windows emulates an x64 one for Breakeven. A program built for "
     "Arm may train much faster on this CPU."},
    {"map:revisit-failed", Severity::caution,
     "A further visit to batch {batch} and width {width} failed, so that cell has only its earlier ones. "
     "{cause}"},
    {"plan:as-tuned", Severity::caution, "The fastest recipe equals the tuned one here: {reason}."},
    {"plan:not-applied", Severity::caution, "{key}={value} was not applied: {reason}."},
    {"data:sorted", Severity::caution,
     "{data} is sorted by class, so its first {count:count} samples hold only {seen} of its {classes} "
     "classes. Draw them from the whole file (--pick random)."},
    {"hardware:rosetta", Severity::caution,
     "Its Python is built for Intel, so Rosetta emulated the processor. Choose one built for Apple silicon."},
    {"hardware:full-card", Severity::caution,
     "The race took {used:bytes} of the card's {size:bytes}. So near the limit a driver may move data to the "
     "computer's memory, as Windows does, which is far slower. Try a smaller width or batch size."},
    {"engine:fell-back", Severity::caution,
     "These operators fell back to the CPU, whose time is included: {operators}."},
    {"opencl:tuning-skipped", Severity::caution,
     "Tuning was skipped, which may understate this device several times over."},
    {"race:sequential-as-asked", Severity::remark,
     "The contenders ran one after the other, as asked, so drift is not cancelled."},
    {"race:sequential-for-memory", Severity::remark,
     "The contenders ran one after the other, because they do not fit in memory together, so drift is not "
     "cancelled."},
    {"race:sequential-for-workers", Severity::remark,
     "The contenders ran one after the other, because loader workers would run in a rival's turn, so drift "
     "is not cancelled."},
    {"race:suspended", Severity::remark,
     "The program was suspended in mid-race. That time is left out, and the round that it fell into does not "
     "count."},
    {"race:ended-at-limit", Severity::remark,
     "The race ended after {steps:count} steps of each contender, which is as many as a result can hold."},
    {"race:no-explanation", Severity::remark, "The explanation could not be measured: {cause}"},
    {"race:no-energy", Severity::remark, "Its energy was not measured: {cause}"},
    {"race:no-reference", Severity::remark, "The CPU's first losses could not be computed: {cause}"},
    {"race:trials-stopped", Severity::remark, "The trials were stopped after {done} of {trials}."},
    {"doubt:drift-slower", Severity::remark,
     "Drift: the last rounds took {share:percent} longer than the first. Check for heat and other programs."},
    {"doubt:drift-slower-or-denormals", Severity::remark,
     "Drift: the last rounds took {share:percent} longer than the first. Check for heat and other programs, "
     "and try recipe=tuned, which rules out denormal numbers."},
    {"doubt:drift-faster", Severity::remark,
     "Drift: the last rounds took {share:percent} less time than the first."},
    {"doubt:noise", Severity::remark,
     "Noise: the middle half of the rounds spans {share:percent} of their median. Close other programs."},
    {"doubt:totals", Severity::remark,
     "The total times give a speed-up of {total:ratio}×, the typical round {typical:ratio}×: a few rounds "
     "were much slower than the rest. Run again on a quiet machine."},
    {"doubt:unlike-profile", Severity::remark,
     "A step took {profiled:seconds} while its phases were measured, and {raced:seconds} in the race, so the "
     "split may not explain the verdict. Run again."},
    {"hardware:slower-cores", Severity::remark,
     "Only {cores} of this processor's cores are of the fastest kind, so its {threads} threads may wait for "
     "slower ones. Compare with threads={cores}."},
    {"hardware:accelerate-threads", Severity::remark,
     "threads={threads} does not hold for matrix products: Apple's Accelerate chooses its own count. From "
     "macOS 15, threads=1 holds."},
    {"hardware:nnpack", Severity::remark,
     "Its convolutions ran in NNPACK, PyTorch's default here, which can be several times slower than this "
     "processor need be. recipe=tuned avoids it."},
    {"energy:no-meter", Severity::remark,
     "Energy was not measured: this computer has no meter that can be read without administrator rights."},
    {"energy:still", Severity::remark, "Energy was not measured: {meters:and} did not update often enough."},
    {"energy:idle-changed", Severity::remark,
     "Idle power changed from {before:figure} W to {after:figure} W around its energy pass, so other "
     "programs were at work."},
    {"energy:card-awake", Severity::remark,
     "{card:figure} W of its {total:figure} W went to an idle graphics card. A laptop's would sleep if its "
     "meter were not being read."},
    {"energy:other-pace", Severity::remark,
     "A step took {measured:seconds} while its energy was measured, and {raced:seconds} in the race."},
    {"plan:tuned-channels-last", Severity::remark,
     "The fastest recipe is the tuned one here, with channels last: {reason}."},
    {"opencl:tuned-now", Severity::remark,
     "Start-up includes the tuning of matrix products, which later runs do not repeat."},
    {"model:no-fused-form", Severity::remark, "{optimizer} has no fused form, so its standard one ran."},
    {"text:not-utf8", Severity::remark,
     "{file}, line {line}: the text is not UTF-8, so its letters show as codes. Name its encoding, as in "
     "--encoding gbk or --encoding windows-1252, or save it as UTF-8."},
    {"picture:formats-left-out", Severity::remark,
     "Left out {pictures:#picture} in formats that are not read, such as {example}. Convert them to PNG to "
     "use them."},
    {"picture:damaged", Severity::remark,
     "Skipped {pictures:#damaged or oversized picture}, such as {examples:and}."},
    {"picture:names-not-utf8", Severity::remark,
     "The folders' names are not UTF-8, so their letters show as codes. Name their encoding, as in "
     "--encoding gbk."},
    {"labels:rows-without-label", Severity::remark,
     "Left out {rows:#row} of {file} without a label, the first in line {line:count}."},
    {"labels:rows-without-picture", Severity::remark,
     "Left out {rows:#row} of {file} whose picture was not found, the first in line {line:count}: "
     "{name:quoted}."},
    {"model:assumed-batch", Severity::remark,
     "A batch size of {batch} is assumed, since none could be read from {file}. Name yours with --batch."},
    {"model:assumed-optimizer", Severity::remark,
     "Adam is assumed, since no optimizer for this model could be read from {file}. Name yours in the file, "
     "or with --algorithm."},
    {"model:assumed-loss", Severity::remark,
     "The loss {loss} is assumed, since none that fits the model could be read from {file}. Name yours with "
     "--loss."},
    {"model:assumed-for-loss", Severity::remark,
     "{place}: this loss was not run, and {loss} is assumed in its place. To time it, define loss(output, "
     "inputs, targets) in the file."},
    {"model:assumed-input", Severity::remark,
     "The input shape {shape} is assumed: the model takes other sizes too, and none could be read from "
     "{file}. Name yours with --input."},
    {"model:assumed-targets", Severity::remark,
     "The targets are stand-ins of the output's shape, {shape}, so the loss says nothing about learning."},
    {"model:assumed-call", Severity::remark,
     "The call {call} is assumed, since {file} gives no arguments for the model. Name yours after a colon."},
    {"model:assumed-size", Severity::remark,
     "{place}: {name} depends on data that is not loaded, and is assumed to be {size}. For another size, "
     "write the number there."},
    {"model:assumed-option", Severity::remark,
     "{place}: the option {option} has no default, and {value} is assumed. For another value, give it a "
     "default there."},
    {"model:assumed-state", Severity::remark,
     "The argument {name} of the model's forward method is assumed to be None."},
    {"model:assumed-no-change", Severity::remark,
     "{place}: this line was not run, and is assumed to leave the model as it is."},
    {"model:assumed-first-phase", Severity::remark,
     "{place}: this changes the model once training has begun. The race is of the model before that."},
    {"model:assumed-alone", Severity::remark,
     "{place}: this trains more than the model that was raced, and the rest was not timed."},
    {"model:assumed-unused", Severity::remark,
     "{parameters:count} of the model's parameters get no gradient from this loss, so their backward pass "
     "was not timed. If yours trains them, define loss(output, inputs, targets) in the file."},
    {"name:leading", Severity::remark, "{subject}: {text}"},
});

}  // namespace breakeven
