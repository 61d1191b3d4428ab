// The commands that download an addition: cuda and pytorch.
#include "app/cli/commands.h"
#include "core/engines/cuda_libraries.h"
#include "core/engines/pytorch_setup.h"
#include "core/platform/files.h"

namespace breakeven::cli {

Exit cuda_command(const Arguments& arguments, Context& context) {
  const std::string& action = arguments.input;
  if (action == "remove") {
    remove_cuda();
    context.terminal.say(worded("cli:cuda-absent"));
    return done;
  }
  if (const auto added = added_cuda(); added && action.empty()) {
    context.terminal.say(worded("cli:cuda-place", utf8(*added)));
    return done;
  }
  const auto offer = arguments.cuda_version
                         ? cuda_offer(*arguments.cuda_version)
                         : cuda_offer(context.lab.backend().devices(false, context.control));
  if (!offer)
    refuse(arguments.cuda_version ? Note("cuda:not-offered", *arguments.cuda_version) : Note("cuda:no-card"));
  const Note terms("cuda:terms-needed", offer->version, offer->bytes(), cuda_terms, cudnn_terms);
  if (action.empty()) {
    context.terminal.say(terms);
    return done;
  }
  if (!arguments.accepts_terms) refuse(terms);
  const auto folder = arguments.folder ? std::optional(path_from(*arguments.folder)) : std::nullopt;
  if (action == "save") {
    if (!folder) refuse("cli:save-needs-folder");
    save_cuda(*offer, *folder, context.control);
    context.terminal.say(worded("cli:cuda-saved"));
    return done;
  }
  context.lab.backend().forget_devices();
  add_cuda(*offer, folder, context.control);
  context.terminal.say(worded("cli:cuda-added"));
  return done;
}

Exit pytorch_command(const Arguments& arguments, Context& context) {
  if (arguments.input == "remove") remove_pytorch();
  if (arguments.input == "add") add_pytorch(arguments.accepts_terms, context.control);
  const auto python = added_python();
  context.terminal.say(python ? Note("pytorch:place", utf8(*python))
                              : Note("pytorch:absent", cuda_terms, cudnn_terms));
  return done;
}

}  // namespace breakeven::cli
