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

void evaluate_images(Loop& loop, const EvaluationOrder& order, const Control& control,
                     Evaluation& evaluation) {
  const WorkData& data = loop.work().data;
  const bool classifier = model_of(loop.work().workload).purpose == Purpose::classify;
  evaluation.held_out = !data.held_out.empty();
  const Split& split = evaluation.held_out ? data.held_out : data.train;
  const at::Tensor images = view_of(split.at("inputs")).slice(0, 0, order.samples);
  const at::Tensor outputs = timed_outputs(loop, images.to(at::kFloat).div(255), control, evaluation);
  const at::Tensor answers =
      classifier ? outputs.argmax(1) : outputs.nan_to_num().clamp(0, 1).mul(255).round().to(at::kByte);
  const at::Tensor labels =
      classifier ? view_of(split.at("targets")).slice(0, 0, images.size(0)) : at::Tensor();
  const auto bytes_of = [](const at::Tensor& row) {
    return std::vector(row.const_data_ptr<std::uint8_t>(), row.const_data_ptr<std::uint8_t>() + row.numel());
  };
  const auto class_name = [&](const at::Tensor& value) {
    const auto label = value.item<std::int64_t>();
    return label < std::ssize(data.class_names) ? data.class_names[label] : std::to_string(label);
  };
  for (std::int64_t i = 0; i < std::min(images.size(0), order.examples); ++i) {
    evaluation.examples.push_back(
        classifier ? Example{bytes_of(images[i]), {}, class_name(labels[i]), class_name(answers[i])}
                   : Example{bytes_of(images[i]), bytes_of(answers[i])});
  }
  if (classifier) evaluation.accuracy = answers.eq(labels).to(at::kDouble).mean().item<double>();
}

// The text is drawn on the host from a generator of its own.
void evaluate_text(Loop& loop, const EvaluationOrder& order, const Control& control, Evaluation& evaluation) {
  const WorkData& data = loop.work().data;
  evaluation.held_out = !data.held_out.empty();
  const Split& split = evaluation.held_out ? data.held_out : data.train;
  const auto first = [&](const char* name) {
    return view_of(split.at(name)).slice(0, 0, order.samples).to(at::kLong);
  };
  const at::Tensor guesses = timed_outputs(loop, first("inputs"), control, evaluation).argmax(2);
  evaluation.accuracy = guesses.eq(first("targets")).to(at::kDouble).mean().item<double>();
  const at::Generator generator = at::detail::createCPUGenerator(0);
  at::Tensor text = first("inputs")[0];
  for (std::int64_t i = 0; i < order.characters; ++i) {
    control.throw_if_stopping();
    const at::Tensor scores = loop.infer(text.slice(0, i).unsqueeze(0)).front()[0][-1].cpu().to(at::kFloat);
    text = at::cat(
        {text, (scores.nan_to_num(0, 0, 0) / order.temperature).softmax(0).multinomial(1, false, generator)});
  }
  for (std::int64_t i = 0; i < text.size(0); ++i)
    (i < data.shape.width ? evaluation.prompt : evaluation.written) +=
        data.class_names.at(text[i].item<std::int64_t>());
}

}  // namespace

Evaluation evaluate_model(Loop& loop, const EvaluationOrder& order, const Control& control) {
  Evaluation evaluation;
  const Purpose purpose = model_of(loop.work().workload).purpose;
  if (purpose == Purpose::fit) {
    evaluate_curve(loop, order.samples, control, evaluation);
  } else if (purpose == Purpose::write) {
    evaluate_text(loop, order, control, evaluation);
  } else {
    evaluate_images(loop, order, control, evaluation);
  }
  if (order.hashes_weights) evaluation.weights_hash = hash_of(loop.replicas().front());
  return evaluation;
}

}  // namespace breakeven
