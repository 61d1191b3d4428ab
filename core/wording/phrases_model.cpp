#include "core/wording/phrases.h"

namespace breakeven {

// NOLINTNEXTLINE(readability-function-size): a table
Phrases model_phrases() {
  return {
      {"model:loop-not-timed", "The data loading and the training loop of {} were not timed."},
      {"model:assumed-list", "Assumed: {:and}."},
      {"model:the-batch", "the batch size"},
      {"model:the-optimizer", "the optimizer"},
      {"model:the-loss", "the loss"},
      {"model:the-input", "the input shape"},
      {"model:the-targets", "the targets"},
      {"model:the-arguments", "the model's arguments"},
      {"model:taken", "Taken from {}: {:and}."},
      {"model:taken-changes", "its changes to the model (lines: {})"},
      {"model:taken-frozen", "the freezing of {:count} of {:count} parameters"},
      {"model:taken-optimizer", "the optimizer {}"},
      {"model:taken-optimized", "the choice of {:count} parameters to update"},
      {"model:taken-batch", "the batch size {}"},
      {"model:taken-loss", "the loss {}"},
      {"model:taken-input", "the input shape {}"},
      {"model:taken-type", "the number type {}"},
      {"model:assumed-batch",
       "A batch size of {} is assumed, since none could be read from {}. Name yours with --batch."},
      {"model:assumed-optimizer",
       "Adam is assumed, since no optimizer for this model could be read from {}. Name yours in the file, or "
       "with --algorithm."},
      {"model:assumed-loss",
       "The loss {} is assumed, since none that fits the model could be read from {}. Name yours with "
       "--loss."},
      {"model:assumed-for-loss",
       "{}: this loss was not run, and {} is assumed in its place. To time it, define loss(output, inputs, "
       "targets) in the file."},
      {"model:assumed-input",
       "The input shape {} is assumed: the model takes other sizes too, and none could be read from {}. Name "
       "yours with --input."},
      {"model:assumed-targets",
       "The targets are stand-ins of the output's shape, {}, so the loss says nothing about learning."},
      {"model:assumed-call",
       "The call {} is assumed, since {} gives no arguments for the model. Name yours after a colon."},
      {"model:assumed-size",
       "{}: {} depends on data that is not loaded, and is assumed to be {}. For another size, write the "
       "number there."},
      {"model:assumed-option",
       "{0}: the option {1} has no default, and {2} is assumed. For another value, give it a default there."},
      {"model:assumed-state", "The argument {} of the model's forward method is assumed to be None."},
      {"model:assumed-no-change", "{}: this line was not run, and is assumed to leave the model as it is."},
      {"model:assumed-first-phase",
       "{}: this changes the model once training has begun. The race is of the model before that."},
      {"model:assumed-alone",
       "{}: this trains more than the model that was raced, and the rest was not timed."},
      {"model:assumed-unused",
       "{:count} of the model's parameters get no gradient from this loss, so their backward pass was not "
       "timed. If yours trains them, define loss(output, inputs, targets) in the file."},
      {"model:later-output", "its output number {}"},
      {"model:free-length",
       "{0}: the model takes sequences of any length, and no length could be read from the file. The length "
       "decides the timing, so choose it with --input, as in --input {1}."},
      {"model:free-size",
       "{0}: the model does not take inputs of the shape {1} ({2}). It takes pictures of several sizes, and "
       "the size decides the timing, so choose it with --input, as in --input {3}."},
      {"model:wrong-type",
       "{}: the model's code mixes types of numbers ({}). Give its weights and its tensors one type, as with "
       "model.double()."},
      {"model:more-inputs",
       "{}: the model's forward method also needs {:and}, and Breakeven gives it one input. Give the others "
       "defaults, or wrap the model in one that makes them."},
      {"model:needs-closure",
       "{}: {} runs the model several times in each step, which Breakeven's loop does not do. Choose another "
       "optimizer with --algorithm."},
      {"model:no-fused-form", "{} has no fused form, so its standard one ran."},
      {"model:needs-option",
       "{}: the model depends on the option {}, which has no default. Give it a default there, or give the "
       "sizes in the call, as in Net(784, 10)."},
      {"model:size-from-data",
       "{0}: {1} depends on line {2}, which failed, perhaps for lack of its data. Write the size as a plain "
       "number there, or in the call. The failure was: {3}"},
      {"model:needs-file",
       "{}: the model's code reads {:quoted}, which is not there. Paths start from {}, or else from a folder "
       "above it or the current folder."},
      {"model:takes-no-text",
       "{} is a text, and your own model cannot train on one, since its way of making tokens is not known. "
       "Leave out --data and name the length, as in --input 64: it then gets random tokens, which time the "
       "same."},
      {"model:no-batches",
       "{}: the model takes one sample at a time, and Breakeven gives it batches. Let its forward method "
       "take the batch as the first dimension."},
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
      {"pytorch:no-folder", "PyTorch could not be unpacked, because the folder {} could not be made."},
      {"pytorch:place", "PyTorch is set up for {}."},
      {"pytorch:absent",
       "Breakeven has set up no PyTorch. 'breakeven-cli pytorch add' downloads some hundred MB. For an "
       "NVIDIA card add --accept-terms, which downloads about 3 GB under the terms at {} and {}."},
  };
}

}  // namespace breakeven
