#include <cmath>

#include "core/basics/encoding.h"
#include "core/basics/format.h"
#include "core/experiment/subject.h"
#include "core/explain/timeline.h"
#include "ui/charts/inks.h"
#include "ui/charts/race_charts.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {
namespace {

QImage image_of(std::span<const std::uint8_t> pixels, const DataShape& shape) {
  QImage image(static_cast<int>(shape.width), static_cast<int>(shape.height), QImage::Format_RGB32);
  const std::int64_t plane = shape.height * shape.width;
  const std::int64_t apart = shape.channels == 3 ? plane : 0;
  auto* out = reinterpret_cast<QRgb*>(image.bits());
  for (std::int64_t i = 0; i < plane; ++i)
    out[i] = qRgb(pixels[i], pixels[apart + i], pixels[(2 * apart) + i]);
  return image;
}

QString flowing(const std::string& text) { return qt(printable(replace_all(text, "\n", " "))).simplified(); }

// Early in training an autoencoder answers every image with the average one, which looks like a fault.
bool answers_alike(const std::vector<Example>& examples) {
  const auto spread = [&](std::vector<std::uint8_t> Example::* pixels) {
    double sum = 0;
    for (const Example& example : examples) {
      const std::vector<std::uint8_t>& first = examples.front().*pixels;
      for (std::size_t i = 0; i < std::min(first.size(), (example.*pixels).size()); ++i)
        sum += std::abs((example.*pixels)[i] - first[i]);
    }
    return sum;
  };
  return spread(&Example::output) < 0.2 * spread(&Example::input);
}

// The final answers, or in mid-race the last glimpse before that moment.
std::optional<Evaluation> answers_at(const ContenderResult& contender,
                                     const std::optional<RaceMoment>& moment) {
  if (contender.glimpses.empty() || (contender.evaluation && !moment)) return contender.evaluation;
  const double step = Timeline(contender.rounds).step_at(moment.value_or(RaceMoment{}).clock);
  const auto later =
      std::find_if(contender.glimpses.begin() + 1, contender.glimpses.end(),
                   [&](const Glimpse& glimpse) { return static_cast<double>(glimpse.step) > step; });
  Evaluation answers = std::prev(later)->answers;
  const std::vector<Example>& first = contender.glimpses.front().answers.examples;
  answers.examples.resize(std::min(answers.examples.size(), first.size()));
  for (std::size_t i = 0; i < answers.examples.size(); ++i) answers.examples[i].input = first[i].input;
  return answers;
}

}  // namespace

void RaceCharts::add_curve(ChartSpec& spec, const Evaluation& answers, const Key& key) {
  spec.x.label = "x";
  spec.y.label = "y";
  spec.zoomable = true;
  Line points{.name = tr("training points (a sample)"), .connected = false, .markers = true};
  Line fit{key.name, key.ink};
  for (const CurvePoint& point : answers.curve) {
    points.x << point.x;
    points.y << point.y;
    fit.y << point.fitted;
  }
  fit.x = points.x;
  if (spec.lines.isEmpty()) {
    fit.weight = 1.7;
    spec.lines << points;
    spec.legend << Key{points.name, points.ink};
  }
  spec.lines << fit;
  spec.legend << key;
}

void RaceCharts::add_passage(ChartSpec& spec, const Evaluation& answers, const QString& name) {
  spec.title = tr("What the model writes");
  spec.note = tr("After “…%1”:").arg(flowing(answers.prompt).right(20));
  const QString right = QString::number(answers.accuracy.value_or(0) * 100, 'f', 1);
  spec.passages << Passage{answers.accuracy ? tr("%1: %2% of next characters right").arg(name, right) : name,
                           flowing(answers.written)};
  spec.least_height = 4.5 + (3.6 * static_cast<double>(spec.passages.size()));
}

ChartSpec RaceCharts::learned(const Result& result, const std::optional<RaceMoment>& moment) {
  ChartSpec spec{.title = tr("What the model learned"),
                 .help = paragraph_of({qt(info_of(result.experiment.workload).summary),
                                       tr("Held-out images are those that it was not trained on.")})};
  for (int i = 0; i < std::ssize(result.contenders); ++i) {
    const QString name = qt(result.contenders[i].title());
    const std::optional<Evaluation> seen = answers_at(result.contenders[i], moment);
    if (seen && !seen->curve.empty()) add_curve(spec, *seen, {name, inks_of(result).value(i), true});
    if (seen && !seen->written.empty()) add_passage(spec, *seen, name);
    if (!seen || seen->examples.empty()) continue;
    const QString right = QString::number(seen->accuracy.value_or(0) * 100, 'f', 1);
    PictureRow originals{seen->held_out ? tr("Held-out images") : tr("Training images")};
    PictureRow answers{seen->accuracy ? tr("%1: %2% right").arg(name, right) : name};
    for (const Example& example : seen->examples) {
      const bool wrong = example.guess != example.truth;
      originals.pictures << Picture{image_of(example.input, result.data.shape)};
      answers.pictures << Picture{
          image_of(example.output.empty() ? example.input : example.output, result.data.shape),
          (wrong ? "× " : "") + qt(term(example.guess)), wrong};
    }
    const bool rebuilds = !seen->examples.front().output.empty();
    if (spec.pictures.isEmpty() && rebuilds) {
      spec.pictures << originals;
      if (!moment && answers_alike(seen->examples)) spec.title = tr("Learned so far: the average image");
    } else if (spec.pictures.isEmpty() && seen->accuracy) {
      spec.title = (seen->held_out ? tr("%1% of held-out images right") : tr("%1% of training images right"))
                       .arg(right);
    }
    spec.pictures << answers;
    spec.least_height = 3.5 + ((rebuilds ? 3.3 : 4.6) * static_cast<double>(spec.pictures.size()));
  }
  if (subject_of(result.experiment).purpose == Purpose::none) {
    spec.empty =
        is_generated(result.experiment) && !result.experiment.input.empty()
            ? tr("The inputs are random, so there is nothing to learn. The timing holds all the same.")
            : tr("This model's outputs are neither classes nor pictures, so there is nothing to show.");
  } else if (spec.pictures.isEmpty() && spec.lines.isEmpty() && spec.passages.isEmpty()) {
    spec.empty = waiting(result, tr("The model's answers appear here, and sharpen as it learns."),
                         tr("The model was not tested."));
  }
  return spec;
}

ChartSpec RaceCharts::data_preview(const Dataset& data) {
  if (!data.train.text.empty()) {
    std::string start;
    for (std::size_t i = 0; i < std::min<std::size_t>(data.train.text.size(), 200); ++i)
      start += data.class_name(data.train.text[i]);
    return {.passages = {{{}, flowing(start)}}};
  }
  constexpr std::int64_t shown_examples = 10;
  PictureRow row;
  for (std::int64_t i = 0; i < std::min(data.train.count, shown_examples) && !data.train.pixels.empty();
       ++i) {
    row.pictures << Picture{
        image_of(data.train.image(i), data.shape()),
        data.train.labels.empty() ? QString() : qt(term(data.class_name(data.train.labels[i])))};
  }
  return {.pictures = {row}};
}

}  // namespace breakeven::ui
