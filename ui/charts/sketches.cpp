#include "ui/charts/sketches.h"

#include "core/basics/format.h"
#include "core/data/digits.h"
#include "ui/charts/race_charts.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {
namespace {

const QList<QImage>& digit_images() {
  static const QList<QImage> images = images_in(RaceCharts::data_preview(builtin_digits(10)));
  return images;
}

}  // namespace

ChartSpec Sketches::of(const Experiment& experiment, const DataShape& shape, const QList<QImage>& samples) {
  ChartSpec spec{.title = tr("One batch and the network"),
                 .help = tr("Each tile is one sample of a batch. Each column is a layer, with one more dot "
                            "for each doubling of its units.")};
  if (is_script(experiment) || (experiment.workload == Workload::own && !experiment.own)) {
    spec.empty = qt(info_of(experiment.workload).summary);
    return spec;
  }
  const ModelSize size = model_size(experiment, shape);
  const std::int64_t batch = batch_of(experiment, shape);
  const bool has_digits = experiment.data == "builtin" &&
                          info_of(experiment.workload).takes == Takes::images && experiment.input.empty();
  spec.sketches << Sketch{.batch = batch,
                          .samples = samples.isEmpty() && has_digits ? digit_images() : samples,
                          .layers = {size.layer_widths.begin(), size.layer_widths.end()},
                          .batch_words = qt(Note("{samples:#sample}", batch)),
                          .network_words = tr("%1 parameters").arg(qt(format_count(size.parameters)))};
  if (QList<std::int64_t>& layers = spec.sketches[0].layers;
      !layers.isEmpty() && info_of(experiment.workload).takes != Takes::text)
    layers.prepend(size.convolves ? shape.channels : shape.pixels());
  return spec;
}

ChartSpec Sketches::of(const Lesson& lesson) {
  constexpr std::size_t most = 6;
  ChartSpec spec{.title = tr("What is trained")};
  for (const LessonRace& race : std::span(lesson.races).first(std::min(lesson.races.size(), most))) {
    const ChartSpec one = of(race.experiment, generated_shape(race.experiment));
    spec.help = one.help;
    spec.empty = one.empty;
    if (one.sketches.isEmpty()) return spec;
    spec.sketches << one.sketches;
    spec.sketches.back().title = qt(term(race.title));
  }
  return spec;
}

}  // namespace breakeven::ui
