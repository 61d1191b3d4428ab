#include "core/wording/phrases.h"

namespace breakeven {

// NOLINTNEXTLINE(readability-function-size): a table
Phrases model_phrases() {
  return {
      {"model:loop-not-timed",
       "The model ran in Breakeven's own loop. The data loading and the training loop of {} were not timed."},
      {"model:file", "{}"},
      {"model:line", "{}, line {}"},
      {"model:cell", "{}, code cell {}, line {}"},
      {"model:syntax", "{}: Python cannot read this ({})."},
      {"model:missing-import",
       "{}: the model needs the module {:quoted}, which {} does not have. Install it there, or put its file "
       "beside the model's."},
      {"model:exits", "{}: the model's code ends the program."},
      {"model:memory", "{}: the model's code takes more memory than this computer can spare."},
      {"model:hangs", "{}: the model's code was still here after {} s, and was stopped."},
      {"model:failed", "{}: {}."},
      {"model:ended", "Python ended while it ran {}. {}"},
      {"model:downloads",
       "{}: the model's code wants to download something. Build it without that, as with weights=None."},
      {"model:no-notebook", "{} is not a Jupyter notebook of version 4. Save it again from Jupyter."},
      {"model:changed", "{} has changed since it was opened. Start again."},
      {"model:needs-data",
       "{}: the model depends on this, which loads data or trains, and so is not run. Give the sizes in the "
       "call, as in Net(784, 10), or as plain numbers in the file."},
      {"model:no-value", "{}: {:quoted} has no value there."},
      {"model:bad-call",
       "{:quoted} is no call that can be used. Name one of the model's own classes, functions or variables, "
       "with plain values in brackets, as in Net(784, width, 10)."},
      {"model:needs-arguments",
       "{0}: {1} needs arguments that the file does not give. Write them in the call, as in {1}({2})."},
      {"model:no-such-name", "{} defines no {:quoted}. Its models are: {:and}."},
      {"model:none-found",
       "No model was found in {}. It needs a subclass of nn.Module or an nn.Sequential; or name the model "
       "after a colon."},
      {"model:choose", "{0} has several models: {1:and}. Choose one, as in {0}:{2}."},
      {"model:one-size", "This model has one size. To vary it, put the word width in its call."},
      {"model:no-parameters", "{}: the model has no parameters to train."},
      {"model:wrong-shape",
       "{}: the model does not take inputs of the shape {} ({}). Name the shape that it takes with --input."},
      {"model:takes-other-input",
       "{0}: the model does not take inputs of the shape {1} ({2}). It takes {3}: choose such data, or "
       "--input {3}."},
      {"model:no-loss",
       "{}: for each sample the model gives an output of the shape {}, which this loss cannot use. Define "
       "loss(output, inputs, targets) in the file."},
      {"model:needs-labels", "The model in {} needs labels, and this data has none."},
      {"model:too-few-outputs", "{}: the model has {} outputs, but the data has {} classes."},
      {"model:no-gradient", "{}: the loss is not one number that depends on the model's parameters."},
      {"model:needs-consent",
       "This would run the code of {}, which you have not allowed. If you trust it, add --trust-model, or "
       "choose it under My model in the window. It runs with your rights, in no sandbox."},
      {"model:needs-pytorch",
       "Your own model runs in PyTorch. Breakeven can set one up in your data folder: run 'breakeven-cli "
       "pytorch add', or choose Set up PyTorch in the Help menu. {}"},
      {"model:pytorchs-devices",
       "Your own model runs on the devices that your PyTorch has, and PyTorch has no OpenCL."},
      {"model:trying", "Trying one batch on {}"},
      {"model:would-replace", "{} is your model's own file. Choose another name."},
      {"model:form-image", "input as it is"},
      {"model:form-flat", "flattened input"},
      {"model:form-rows", "input as a sequence of rows"},
      {"model:form-colour", "grey input as three colours"},
      {"model:form-tokens", "input as token numbers"},
      {"model:files-loss", "the file's own loss"},
      {"model:first-output", "the first of its outputs"},
      {"model:not-pretrained", "random weights in place of the pretrained ones"},
      {"lab:model-changed", "The model has changed since this map was measured with {}. Start a new map."},
      {"engine:only-python", "Only the Python engine runs a user's model."},
      {"pytorch:busy", "Another Breakeven is setting up or removing PyTorch. Wait until it is done."},
      {"pytorch:choosing", "Asking conda-forge for the packages"},
      {"pytorch:no-list", "The list of packages could not be had from conda-forge: {}"},
      {"pytorch:installing", "Unpacking PyTorch"},
      {"pytorch:not-installed", "PyTorch could not be unpacked. The downloads are kept, so try again. {}"},
      {"pytorch:place", "PyTorch is set up for {}."},
      {"pytorch:absent",
       "Breakeven has set up no PyTorch. 'breakeven-cli pytorch add' downloads some hundred MB. For an "
       "NVIDIA card add --accept-terms, which downloads about 3 GB under the terms at {} and {}."},
  };
}

}  // namespace breakeven
