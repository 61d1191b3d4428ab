// The commands that download an addition: cuda and pytorch.
#include "app/cli/commands.h"
#include "core/platform/files.h"
#include "core/setup/cuda_libraries.h"
#include "core/setup/pytorch_setup.h"

namespace breakeven::cli {

Exit cuda_command(const Arguments& arguments, Context& context) {
  const std::string& action = arguments.input;
  if (action == "remove") {
    remove_cuda();
    context.terminal.say(worded("CUDA is not added."));
    return done;
  }
  if (const auto added = added_cuda(); added && action.empty()) {
    context.terminal.say(worded("CUDA is added, in {folder}.", utf8(*added)));
    return done;
  }
  const auto offer = arguments.cuda_version
                         ? cuda_offer(*arguments.cuda_version)
                         : cuda_offer(context.lab.backend().devices(false, context.control));
  if (!offer)
    refuse(arguments.cuda_version ? Note("This Breakeven has no list for CUDA {version}. A package has one; "
                                         "from source, build with BREAKEVEN_TORCH=cuda12.",
                                         *arguments.cuda_version)
                                  : Note("No NVIDIA card here is waiting for CUDA. To choose all the same, "
                                         "give --version 12 or 13."));
  const Note terms = Note(
      "CUDA {version} is a download of {size:bytes}, under NVIDIA's terms at {cuda_terms} and {cudnn_terms}. "
      "If you accept them, add --accept-terms.",
      offer->version, offer->bytes(), cuda_terms, cudnn_terms);
  if (action.empty()) {
    context.terminal.say(terms);
    return done;
  }
  if (!arguments.accepts_terms) refuse(terms);
  const auto folder = arguments.folder ? std::optional(path_from(*arguments.folder)) : std::nullopt;
  if (action == "save") {
    if (!folder) refuse("save needs a folder, as in: cuda save E:/cuda");
    save_cuda(*offer, *folder, context.control);
    context.terminal.say(worded("Saved. On each computer, give that folder to: cuda add FOLDER"));
    return done;
  }
  context.lab.backend().forget_devices();
  add_cuda(*offer, folder, context.control);
  context.terminal.say(worded("CUDA is added. The devices command lists the cards that it can use."));
  return done;
}

Exit pytorch_command(const Arguments& arguments, Context& context) {
  if (arguments.input == "remove") remove_pytorch();
  if (arguments.input == "add") add_pytorch(arguments.accepts_terms, context.control);
  const auto python = added_python();
  context.terminal.say(python
                           ? Note("PyTorch is set up for {python}.", utf8(*python))
                           : Note("Breakeven has set up no PyTorch. 'breakeven-cli pytorch add' downloads "
                                  "some hundred MB. For an NVIDIA card add --accept-terms, which downloads "
                                  "about 3 GB under the terms at {cuda_terms} and {cudnn_terms}.",
                                  cuda_terms, cudnn_terms));
  return done;
}

}  // namespace breakeven::cli
