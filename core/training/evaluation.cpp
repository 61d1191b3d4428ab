#include "core/training/evaluation.h"
#include "core/basics/hash.h"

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
  const Tensors batches = inputs.split(std::max<std::int64_t>(loop.work().batch, 32));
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

void evaluate_curve(Loop& loop, std::int64_t most, const Control& control, Evaluation& evaluation) {
  const std::int64_t count = loop.work().data.shape.count;
  const Batch points = each(loop.samples().points(), [&](const at::Tensor& t) {
    return t.slice(0, 0, count, (count + most - 1) / most).contiguous();
  });
  const at::Tensor fitted = timed_outputs(loop, points.inputs, control, evaluation);
  for (std::int64_t i = 0; i < evaluation.count; ++i) {
    evaluation.curve.push_back(
        {points.inputs[i].item<double>(), points.targets[i].item<double>(), fitted[i].item<double>()});
  }
}

void evaluate_images(Loop& loop, std::int64_t most, const Control& control, Evaluation& evaluation) {
  const WorkData& data = loop.work().data;
  const bool classifier = model_of(loop.work().workload).purpose == Purpose::classify;
  evaluation.held_out = !data.held_out.empty();
  const Split& split = evaluation.held_out ? data.held_out : data.train;
  const at::Tensor images = view_of(split.at("inputs")).slice(0, 0, most);
  const at::Tensor outputs = timed_outputs(loop, images.to(at::kFloat).div(255), control, evaluation);
  const at::Tensor answers =
      classifier ? outputs.argmax(1) : outputs.nan_to_num().mul(255).round().to(at::kByte);
  const at::Tensor labels =
      classifier ? view_of(split.at("targets")).slice(0, 0, images.size(0)) : at::Tensor();
  const auto bytes_of = [](const at::Tensor& row) {
    return std::vector(row.const_data_ptr<std::uint8_t>(), row.const_data_ptr<std::uint8_t>() + row.numel());
  };
  const auto class_name = [&](const at::Tensor& value) {
    const auto label = value.item<std::int64_t>();
    return label < std::ssize(data.class_names) ? data.class_names[label] : std::to_string(label);
  };
  for (std::int64_t i = 0; i < std::min(images.size(0), shown_examples); ++i) {
    evaluation.examples.push_back(
        classifier ? Example{bytes_of(images[i]), {}, class_name(labels[i]), class_name(answers[i])}
                   : Example{bytes_of(images[i]), bytes_of(answers[i])});
  }
  if (classifier) evaluation.accuracy = answers.eq(labels).to(at::kDouble).mean().item<double>();
}

}  // namespace

Evaluation evaluate_model(Loop& loop, const Control& control) {
  Evaluation evaluation{.weights_hash = hash_of(loop.replicas().front())};
  const Purpose purpose = model_of(loop.work().workload).purpose;
  purpose == Purpose::fit
      ? evaluate_curve(loop, shown_points, control, evaluation)
      : evaluate_images(loop, purpose == Purpose::classify ? 10'000 : 256, control, evaluation);
  return evaluation;
}

Evaluation glimpse_model(Loop& loop, const Control& control) {
  Evaluation evaluation;
  model_of(loop.work().workload).purpose == Purpose::fit
      ? evaluate_curve(loop, glimpsed_points, control, evaluation)
      : evaluate_images(loop, shown_examples, control, evaluation);
  return evaluation;
}

}  // namespace breakeven
