// The JSON form of a user's model.
#include "core/protocol/wire/forms.h"

namespace breakeven {

void describe(Fields& fields, OwnModel::Size& size) {
  fields("width", size.width);
  fields("parameters", size.parameters);
  fields("largest_tensor", size.largest_tensor);
  fields("activations", size.activations);
  fields("flops", size.flops);
}

void describe(Fields& fields, OwnModel::Optimizer& optimizer) {
  fields("name", optimizer.name);
  fields("arguments", optimizer.arguments);
  fields("learning_rate", optimizer.learning_rate);
}

void describe(Fields& fields, OwnModel& model) {
  fields("name", model.name);
  fields("call", model.call);
  fields("digest", model.digest);
  fields("form", model.form);
  fields("loss", model.loss);
  fields("purpose", model.purpose);
  fields("random", model.random);
  fields("takes_width", model.takes_width);
  fields("from_tuple", model.from_tuple);
  fields("pretrained", model.pretrained);
  fields("convolves", model.convolves);
  fields("batch_statistics", model.batch_statistics);
  fields("outputs", model.outputs);
  fields("vocabulary", model.vocabulary);
  fields("tensors", model.tensors);
  fields("sizes", model.sizes);
  fields("output", model.output);
  fields("frozen", model.frozen);
  fields("parts_digest", model.parts_digest);
  fields("optimizer", model.optimizer);
  fields("batch", model.batch);
  fields("input", model.input);
  fields("reads_settings", model.reads_settings);
  fields.notes("taken", "taken_notes", model.taken);
  fields.notes("assumed", "assumed_notes", model.assumed);
}

}  // namespace breakeven
