#pragma once

#include <array>
#include "core/basics/stored/row.h"

namespace breakeven {

// Why a contender failed, has no verdict, or why a map's cell was skipped.
inline constexpr auto stored_errors = std::to_array<StoredRow>({
    {"race:in-trial", Severity::error, "In trial {trial}: {cause}"},
    {"race:trial-differs", Severity::error,
     "Its first losses differ from those of the race by {percent:figure}%. It is not doing the same work."},
    {"race:did-steps-where", Severity::error, "It did {done} steps where {asked} were asked for."},
    {"race:try-smaller", Severity::error, "{cause} Try a smaller width or batch size."},
    {"agreement:diverged", Severity::error,
     "The loss of {contender} stopped being a number at step {step:count}. Try a lower learning rate."},
    {"agreement:diverged-in-low-precision", Severity::error,
     "The loss of {contender} stopped being a number at step {step:count}. Try a lower learning rate or "
     "fp32."},
    {"agreement:does-not-learn", Severity::error,
     "{contender} runs but does not learn: the CPU's loss fell by {share:percent} over the same steps. Its "
     "driver or library computes wrongly."},
    {"agreement:first-losses-differ", Severity::error,
     "The first losses of {contender} differ from the CPU's by {percent:figure}%, where {precision} allows "
     "{allowed}%. It is not doing the same work."},
    {"verdict:failed", Severity::error, "{contender} failed: {cause}"},
    {"verdict:mistimed", Severity::error, "{contender} is timed wrongly on purpose, and is not compared."},
    {"verdict:too-few-rounds", Severity::error,
     "No verdict from {rounds:#round}: it takes {needed}. Train for more steps."},
    {"map:not-reached", Severity::error, "The map was stopped before this cell."},
    {"map:batch-too-large", Severity::error, "The batch is larger than the data set of {samples:count}."},
    {"map:over-budget", Severity::error,
     "It needs about {time:seconds}, more than the time budget leaves. Raise the budget."},
    {"memory:threads-need-about", Severity::error,
     "The threads of {contender} need about {needed:bytes} of memory under this process's limit; "
     "{free:bytes} is free. Try fewer."},
    {"memory:not-enough", Severity::error,
     "Width {width} at batch {batch} needs about {needed:bytes} of memory on {place}; {free:bytes} is free. "
     "Try {remedies}."},
    {"data:samples-asked-ask", Severity::error,
     "{asked:count} samples were asked for, but {data} has {images:#image}. Ask for no more than that."},
    {"data:pieces-asked", Severity::error,
     "{asked:count} samples were asked for, but {data} has {pieces:#piece} of text. Ask for no more than "
     "that."},
    {"data:needs-pixels-past", Severity::error,
     "{file} needs {size:bytes} for its pixels, past the limit of {limit:bytes}. Use fewer images."},
    {"data:needs-memory-pixels", Severity::error,
     "{data} needs {needed:bytes} of memory for its pixels; {free:bytes} is free. Use fewer images."},
    {"error:out-of-memory", Severity::error, "Out of memory."},
    {"opencl:failed", Severity::error, "{call} failed with OpenCL error {error}."},
    {"opencl:out-of-memory", Severity::error, "{call} failed with OpenCL error {error} (out of memory)."},
    {"opencl:tensor-too-large", Severity::error,
     "opencl:{index} is out of memory: a tensor needs {needed:bytes}, with {used:bytes} of {total:bytes} in "
     "use and at most {largest:bytes} in one piece."},
    {"opencl:opencl-driver-cannot", Severity::error,
     "The OpenCL driver cannot open {device}. Update the driver."},
    {"opencl:opencl-driver-cannot-compile", Severity::error,
     "The OpenCL driver cannot compile a kernel: {log}"},
    {"opencl:no-device-opencl", Severity::error, "There is no device opencl:{index}."},
    {"engine:libtorch-no-device", Severity::error, "LibTorch has no device {device}."},
    {"engine:work-meant-ran", Severity::error, "Work meant for {meant} ran on {device}."},
    {"engine:nothing-falls-back", Severity::error, "{cause}. Nothing falls back to the CPU."},
    {"process:access-violation", Severity::error, "{program} crashed with an access violation (0x{code})."},
    {"process:no-memory", Severity::error, "{program} ran out of memory (0x{code})."},
    {"process:illegal-instruction", Severity::error,
     "{program} crashed on an instruction that this processor lacks (0x{code})."},
    {"process:dll-damaged", Severity::error,
     "{program} could not start, because a library (DLL) is damaged or for another processor (0x{code})."},
    {"process:stack-overflow", Severity::error, "{program} crashed with a stack overflow (0x{code})."},
    {"process:dll-missing", Severity::error,
     "{program} could not start, because a library (DLL) is missing (0x{code})."},
    {"process:dll-version", Severity::error,
     "{program} could not start, because a library (DLL) is of another version (0x{code})."},
    {"process:dll-failed", Severity::error,
     "{program} could not start, because a library (DLL) failed to load (0x{code})."},
    {"process:dll-blocked", Severity::error,
     "{program} could not start, because Smart App Control or another policy of Windows blocked an unsigned "
     "library (DLL) (0x{code})."},
    {"process:crashed", Severity::error, "{program} crashed (0x{code})."},
    {"process:killed", Severity::error, "{program} crashed or was killed (signal {signal})."},
    {"process:exited", Severity::error, "{program} ended with status {status}."},
    {"process:closed-output", Severity::error, "{program} closed its output."},
    {"process:other-version", Severity::error,
     "{program} belongs to another version of Breakeven, and was ended."},
    {"process:silent", Severity::error, "{program} stopped answering for {time:seconds}, and was ended."},
    {"process:hung", Severity::error, "{program} hung: it did not finish in {time:seconds}, and was ended."},
    {"process:no-reply", Severity::error,
     "{program} printed something that is no reply: {line:quoted}, and was ended."},
    {"process:endless-line", Severity::error, "{program} printed an endless line, and was ended."},
    {"process:last-line", Severity::error, "{ending} It last wrote: {line}"},
    {"helper:blocked", Severity::error,
     "{helper} ({program}) is not signed, and Smart App Control or another policy of Windows blocked it "
     "(error 4551). Windows allows no exception for one program."},
    {"helper:could-not-started", Severity::error, "{helper} ({program}) could not be started: {cause}."},
    {"helper:sent-picture-wrong", Severity::error, "{helper} sent a picture of the wrong size."},
    {"helper:gave-reply-makes", Severity::error, "{helper} gave a reply that makes no sense: {cause}"},
    {"helper:reported-impossible-time", Severity::error, "{helper} reported an impossible time."},
    {"model:syntax", Severity::error, "{place}: Python cannot read this ({cause})."},
    {"model:missing-import", Severity::error,
     "{place}: the model needs the module {module:quoted}, which {python} does not have. Install it there, "
     "or put its file beside the model's."},
    {"model:exits", Severity::error, "{place}: the model's code ends the program."},
    {"model:memory", Severity::error,
     "{place}: the model's code takes more memory than this computer can spare."},
    {"model:hangs", Severity::error,
     "{place}: the model's code was still here after {seconds} s, and was stopped."},
    {"model:needs-file", Severity::error,
     "{place}: the model's code reads {file:quoted}, which is not there. Paths start from {folder}, or else "
     "from a folder above it or the current folder."},
    {"model:failed", Severity::error, "{place}: {cause}."},
    {"model:changed", Severity::error, "{file} has changed since it was opened. Start again."},
    {"model:downloads", Severity::error,
     "{place}: the model's code wants to download something. Build it without that, as with weights=None."},
});

}  // namespace breakeven
