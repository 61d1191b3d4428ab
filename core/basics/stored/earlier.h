#pragma once

#include <array>
#include "core/basics/stored/row.h"

namespace breakeven {

// Only the files of earlier releases hold these.
inline constexpr auto stored_earlier = std::to_array<StoredRow>({
    {"legacy", Severity::caution, "{text}"},  // a sentence that the first release stored without a code
    {"race:sequential", Severity::remark,
     "The contenders ran one after the other, {reason}, so drift is not cancelled."},
    {"doubt:short-rounds", Severity::caution,
     "Its rounds lasted about {round:seconds}, too short to reach its pace: a step took {raced:seconds} in "
     "the race, and {afterwards:seconds} afterwards. Train more epochs."},
    {"doubt:new-sizes", Severity::caution,
     "The estimate may be far too high: many sampled steps met a new input size, which costs extra only "
     "once. Train every epoch."},
    {"doubt:low-power-mode", Severity::caution,
     "Low-power mode{mode} was on, which slows devices unevenly. Turn it off."},
    {"hardware:mps-cache", Severity::caution,
     "After {contender} failed, it may have compiled its kernels again on the clock. Run again without that "
     "one."},
    {"hardware:mps-product", Severity::fault,
     "On this chip PyTorch {version} is known to compute wrongly where a batch or layer has {size} values, "
     "as here. {remedy}"},
    {"plan:directml-no-fused", Severity::part, "DirectML has no fused optimizer"},
    {"race:asked", Severity::part, "as asked"},
    {"race:because-of-memory", Severity::part, "because they do not fit in memory together"},
    {"race:because-loader-workers", Severity::part, "because loader workers would run in a rival's turn"},
    {"hardware:exactly", Severity::part, "exactly 32,767"},
    {"hardware:more", Severity::part, "32,767 or more"},
    {"hardware:change-size", Severity::part, "Change that size."},
    {"hardware:stay-below-use", Severity::part, "Stay below that, or use 2.14 or later."},
    {"helper:crashed-killed-signal", Severity::part, "crashed or was killed (signal {signal})"},
    {"helper:ended-status", Severity::part, "ended with status {status}"},
    {"helper:closed-output", Severity::part, "closed its output"},
    {"helper:crashed-access-violation", Severity::part, "crashed with an access violation"},
    {"helper:ran-out-memory", Severity::part, "ran out of memory"},
    {"helper:crashed-instruction-processor", Severity::part,
     "crashed on an instruction that this processor lacks"},
    {"helper:library-damaged", Severity::part,
     "could not start, because a library (DLL) is damaged or for another processor"},
    {"helper:crashed-stack-overflow", Severity::part, "crashed with a stack overflow"},
    {"helper:library-missing", Severity::part, "could not start, because a library (DLL) is missing"},
    {"helper:library-version", Severity::part,
     "could not start, because a library (DLL) is of another version"},
    {"helper:library-failed", Severity::part, "could not start, because a library (DLL) failed to load"},
    {"helper:library-blocked", Severity::part,
     "could not start, because Smart App Control or another policy of Windows blocked an unsigned library "
     "(DLL)"},
    {"helper:with-code", Severity::part, "{ending} (0x{code})"},
    {"helper:crashed", Severity::part, "crashed"},
    {"helper:belongs-another-version", Severity::part, "belongs to another version of Breakeven"},
    {"helper:stopped-answering", Severity::part, "stopped answering for {time:seconds}"},
    {"helper:hung-did-not", Severity::part, "hung: it did not finish in {time:seconds}"},
    {"helper:printed-something-no", Severity::part, "printed something that is no reply: {line:quoted}"},
    {"helper:printed-endless-line", Severity::part, "printed an endless line"},
    {"helper:ended", Severity::error, "{helper} {ending}, and was ended."},
    {"helper:gone", Severity::error, "{helper} {ending}."},
    {"helper:gone-saying", Severity::error, "{helper} {ending}: {words}."},
});

}  // namespace breakeven
