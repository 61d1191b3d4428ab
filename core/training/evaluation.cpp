#include "core/basics/hash.h"
#include "core/training/inspection.h"

namespace breakeven {
namespace {

std::string hash_of(const Tensors& parameters) {
  std::uint64_t hash = 0;
  for (const at::Tensor& parameter : parameters) {
    const at::Tensor values = parameter.detach().cpu().contiguous();
    for (const float value : std::span(values.const_data_ptr<float>(), values.numel())) {
      hash = (hash * 0x100000001B3ULL) ^ std::bit_cast<std::uint32_t>(value);
    }
  }
  return fmt::format("{:016x}", mix_bits(hash));
}

// Times inference with the copy of the inputs, after one batch that compiles what is needed.
at::Tensor timed_outputs(Loop& loop, const at::Tensor& inputs, const Control& control,
                         Evaluation& evaluation) {
  const Tensors batches =
      inputs.split(std::max<std::int64_t>(batch_of(loop.job().experiment, loop.job().data->shape()), 32));
  loop.infer(batches.front());
  Tensors parts;
  evaluation.count = inputs.size(0);
  evaluation.seconds = loop.timer().time([&] {
    for (const at::Tensor& batch : batches) {
      control.throw_if_stopping();
      std::ranges::move(loop.infer(batch), std::back_inserter(parts));
    }
  });
  for (at::Tensor& part : parts) part = part.cpu().to(at::kFloat);
  return at::cat(parts);
}

void evaluate_curve(Loop& loop, const Control& control, Evaluation& evaluation) {
  const std::int64_t count = loop.job().data->train.count;
  const Batch points = each(loop.samples().points(), [&](const at::Tensor& t) {
    return t.slice(0, 0, count, (count + shown_points - 1) / shown_points).contiguous();
  });
  const at::Tensor fitted = timed_outputs(loop, points.inputs, control, evaluation);
  for (std::int64_t i = 0; i < evaluation.count; ++i) {
    evaluation.curve.push_back(
        {points.inputs[i].item<double>(), points.targets[i].item<double>(), fitted[i].item<double>()});
  }
}

void evaluate_images(Loop& loop, const Control& control, Evaluation& evaluation) {
  const Dataset& data = *loop.job().data;
  const bool classifier = info_of(loop.job().experiment.workload).needs_labels;
  evaluation.held_out = data.held_out.count > 0;
  const Images& images = evaluation.held_out ? data.held_out : data.train;
  const std::int64_t count = std::min<std::int64_t>(images.count, classifier ? most_held_out : 256);
  const at::Tensor outputs = timed_outputs(
      loop, image_bytes(images).narrow(0, 0, count).to(at::kFloat).div(255), control, evaluation);
  const at::Tensor answers =
      classifier ? outputs.argmax(1) : outputs.nan_to_num().mul(255).round().to(at::kByte);
  for (std::int64_t i = 0; i < std::min(count, shown_examples); ++i) {
    Example& example =
        evaluation.examples.emplace_back(Example{{images.image(i).begin(), images.image(i).end()}});
    if (classifier) {
      example.truth = data.class_name(images.labels[i]);
      example.guess = data.class_name(answers[i].item<std::int64_t>());
    } else {
      const std::uint8_t* row = answers.const_data_ptr<std::uint8_t>() + (i * answers.size(1));
      example.output.assign(row, row + answers.size(1));
    }
  }
  if (!classifier) return;
  double right = 0;
  for (std::int64_t i = 0; i < count; ++i)
    right += answers.const_data_ptr<std::int64_t>()[i] == images.labels[i] ? 1 : 0;
  evaluation.accuracy = right / static_cast<double>(count);
}

}  // namespace

Evaluation evaluate_model(Loop& loop, const Control& control) {
  Evaluation evaluation{.weights_hash = hash_of(loop.replicas().front())};
  (info_of(loop.job().experiment.workload).uses_images ? evaluate_images : evaluate_curve)(loop, control,
                                                                                           evaluation);
  return evaluation;
}

}  // namespace breakeven
