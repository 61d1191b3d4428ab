#include "ui/charts/race_charts.h"

#include <cmath>

#include "core/basics/format.h"
#include "core/measure/explanation.h"
#include "ui/theme/qt_text.h"

namespace breakeven::ui {
namespace {

constexpr std::int64_t most_points = 200;
constexpr std::int64_t most_bars = 40;

QImage image_of(std::span<const std::uint8_t> pixels, const DataShape& shape) {
  return QImage(pixels.data(), static_cast<int>(shape.width), static_cast<int>(shape.height), shape.width,
                QImage::Format_Grayscale8)
      .copy();
}

// Maps between a contender's steps and its seconds of training. The steps of a round share its time.
class Timeline {
 public:
  explicit Timeline(const std::vector<Round>& rounds) {
    for (const Round& round : rounds) {
      steps_.push_back(steps_.back() + static_cast<double>(round.steps));
      seconds_.push_back(seconds_.back() + round.seconds);
    }
  }
  [[nodiscard]] double seconds_at(double step) const { return convert(steps_, seconds_, step); }
  [[nodiscard]] double step_at(double seconds) const { return convert(seconds_, steps_, seconds); }

 private:
  static double convert(const std::vector<double>& from, const std::vector<double>& to, double value) {
    const auto after = static_cast<std::size_t>(std::ranges::upper_bound(from, value) - from.begin());
    if (after == 0 || after == from.size()) return after == 0 ? 0 : to.back();
    return std::lerp(to[after - 1], to[after], (value - from[after - 1]) / (from[after] - from[after - 1]));
  }

  std::vector<double> steps_{0};
  std::vector<double> seconds_{0};
};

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

QString waiting(const Result& result, const QString& before, const QString& after) {
  return result.contenders.empty() || result.status == Status::running ? before : after;
}

}  // namespace

TimeUnit unit_for(double longest_seconds) {
  if (longest_seconds < 0.5) return {QCoreApplication::translate("RaceCharts", "Milliseconds"), 1e3};
  return {QCoreApplication::translate("RaceCharts", "Seconds"), 1};
}

Line RaceCharts::loss_line(const ContenderResult& contender, const LossView& view) {
  const Timeline timeline(contender.rounds);
  const auto step_at = [&](double x) {
    return std::llround(std::clamp(view.by_seconds ? timeline.step_at(x) : x, 0.0,
                                   static_cast<double>(contender.losses.size())));
  };
  const std::int64_t first = view.window ? std::max<std::int64_t>(step_at(view.window->low) - 2, 0) : 0;
  const std::int64_t last = std::min<std::int64_t>(view.window ? step_at(view.window->high) + 1 : INT64_MAX,
                                                   std::ssize(contender.losses));
  const std::int64_t size = ((last - first) / (2 * most_points) > 0 ? (last - first) / most_points : 1);
  Line line{qt(contender.title())};
  for (std::int64_t start = first; start < last; start += size) {
    const auto part = std::span(contender.losses).subspan(start, std::min(size, last - start));
    // A long stretch is represented by 256 of its steps, which keeps a redraw's cost flat.
    const std::size_t stride = (part.size() / 256) + 1;
    double sum = 0;
    double count = 0;
    float low = part[0];
    float high = part[0];
    for (std::size_t i = 0; i < part.size(); i += stride, ++count) {
      sum += part[i];
      low = std::min(low, part[i]);
      high = std::max(high, part[i]);
    }
    const double step = static_cast<double>(start) + (static_cast<double>(part.size() + 1) / 2);
    line.x << (view.by_seconds ? timeline.seconds_at(step) : step);
    line.y << sum / count;
    if (size == 1) continue;
    line.low << low;
    line.high << high;
  }
  return line;
}

ChartSpec RaceCharts::loss(const Result& result, const LossView& view) {
  ChartSpec spec{.title = tr("Loss"),
                 .x = {.label = view.by_seconds ? tr("Seconds of training") : tr("Step"),
                       .from_zero = true,
                       .whole = !view.by_seconds,
                       .span = view.window},
                 .y = {.label = qt(capitalized(info_of(result.experiment.workload).loss)), .log = view.log},
                 .zoomable = true};
  for (int i = 0; i < std::ssize(result.contenders); ++i) {
    Line line = loss_line(result.contenders[i], view);
    line.ink = {Ink::contender, i};
    // By step the curves coincide, so the first is wide and shows beneath the others.
    line.weight = i == 0 && !view.by_seconds && result.contenders.size() > 1 ? 1.7 : 1;
    spec.legend << Key{line.name, line.ink, true};
    if (!result.contenders[i].losses.empty()) spec.lines << line;
  }
  if (spec.lines.isEmpty())
    spec.empty = waiting(
        result,
        tr("The loss of every step is drawn here. Equal curves show that all contenders do the same work."),
        tr("No step was finished."));
  return spec;
}

ChartSpec RaceCharts::time(const Result& result) {
  ChartSpec spec{.title = tr("Time per epoch"),
                 .x = {.label = tr("Epoch"), .whole = true, .grid = false},
                 .y = {.from_zero = true},
                 .zoomable = true};
  double longest = 0;
  for (const ContenderResult& contender : result.contenders)
    longest = std::max(longest, epoch_seconds(result, contender).value_or(0));
  if (longest == 0)
    spec.empty =
        waiting(result, tr("Each contender's wall time for every epoch appears here, without its start-up."),
                tr("Nothing was timed."));
  const TimeUnit unit = unit_for(longest);
  spec.y.label = unit.name;
  const auto count = static_cast<double>(result.contenders.size());
  const std::int64_t epochs = std::max<std::int64_t>(
      result.sampled() || result.status != Status::running ? result.epochs_done() : result.experiment.epochs,
      1);
  const bool bars = epochs * std::ssize(result.contenders) <= most_bars || result.epochs_done() == 0;
  if (bars) spec.x.span = Span{0.45, static_cast<double>(epochs > most_bars ? 1 : epochs) + 0.55};
  bool estimated = false;
  for (int i = 0; i < std::ssize(result.contenders); ++i) {
    const ContenderResult& contender = result.contenders[i];
    const Ink ink{Ink::contender, i};
    const QString name = qt(contender.title());
    spec.legend << Key{name, ink, !bars};
    const auto add_bar = [&](std::int64_t epoch, double seconds, bool estimate) {
      const double height = seconds * unit.per_second;
      spec.boxes << Box{{static_cast<double>(epoch) - 0.42 + (0.84 * i / count), 0, 0.8 / count, height},
                        ink,
                        estimate ? Qt::BDiagPattern : Qt::NoBrush,
                        // No wider than its neighbours' labels, so that all fit or none.
                        height < 1 ? QString::number(height, 'f', 2) : qt(format_figure(height)),
                        (estimate ? tr("%1, epoch %2: about %3 (estimated)") : tr("%1, epoch %2: %3"))
                            .arg(name, QString::number(epoch), qt(format_seconds(seconds)))};
      estimated |= estimate;
    };
    if (const auto guess = epoch_seconds(result, contender); bars && guess && contender.epochs.empty())
      add_bar(1, *guess, true);
    Line line{name, ink};
    const std::int64_t group = bars ? 1 : (std::ssize(contender.epochs) / (2 * most_points)) + 1;
    for (std::int64_t first = 0; first < std::ssize(contender.epochs); first += group) {
      const auto part =
          std::span(contender.epochs).subspan(first, std::min(group, std::ssize(contender.epochs) - first));
      double seconds = 0;
      for (const Epoch& epoch : part) seconds += epoch.seconds / static_cast<double>(part.size());
      if (bars) add_bar(first + 1, seconds, false);
      line.x << static_cast<double>(first + 1);
      line.y << seconds * unit.per_second;
    }
    if (!bars) spec.lines << line;
  }
  if (estimated)
    spec.legend << Key{tr("estimated from rounds"), {Ink::neutral, 0, 0.5}, false, Qt::BDiagPattern};
  return spec;
}

ChartSpec RaceCharts::phases(const Result& result) {
  ChartSpec spec{.title = tr("Where the time goes"),
                 .x = {.from_zero = true},
                 .y = {.reversed = true, .grid = false, .ticks = Ticks()}};
  double longest = 0;
  for (const ContenderResult& contender : result.contenders)
    longest = std::max(longest, contender.profile ? contender.profile->step_seconds : 0);
  const TimeUnit unit = unit_for(longest);
  spec.x.label = tr("%1 per step").arg(unit.name);
  std::map<Phase, Key> keys;
  double row = 0;
  for (const ContenderResult& contender : result.contenders) {
    if (!contender.profile) continue;
    double left = 0;
    for (const auto& [phase, seconds] : contender.profile->phases) {
      const QString share = qt(format_percent(phase_share(*contender.profile, phase)));
      const Key& key = keys[phase] = {qt(phase_title(phase)), {Ink::phase, static_cast<int>(phase)}};
      spec.boxes << Box{
          {left, row + 0.48, seconds * unit.per_second, 0.44},
          key.ink,
          Qt::NoBrush,
          share,
          tr("%1\n%2: %3 (%4)").arg(qt(contender.title()), key.name, qt(format_seconds(seconds)), share)};
      left += seconds * unit.per_second;
    }
    spec.captions << Caption{{0, row + 0.5}, qt(contender.title()), Qt::AlignRight | Qt::AlignTop};
    ++row;
  }
  for (const auto& [phase, key] : keys) spec.legend << key;
  spec.y.span = Span{0, row};
  if (row == 0)
    spec.empty = waiting(result, tr("After the race, a separate short pass splits one step into its phases."),
                         tr("The phases were not measured, because the race did not finish."));
  return spec;
}

void RaceCharts::add_curve(ChartSpec& spec, const Result& result) {
  spec.x.label = "x";
  spec.y.label = "y";
  spec.zoomable = true;
  for (int i = 0; i < std::ssize(result.contenders); ++i) {
    const auto& evaluation = result.contenders[i].evaluation;
    if (!evaluation) continue;
    Line points{.name = tr("training points (a sample)"), .connected = false, .markers = true};
    Line fit{qt(result.contenders[i].title()), {Ink::contender, i}};
    for (const CurvePoint& point : evaluation->curve) {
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
    spec.legend << Key{fit.name, fit.ink, true};
  }
}

ChartSpec RaceCharts::learned(const Result& result) {
  ChartSpec spec{.title = tr("What the model learned")};
  if (!info_of(result.experiment.workload).uses_images) add_curve(spec, result);
  // Contenders learn the same, so two rows say all that more would.
  for (const ContenderResult& contender : result.contenders) {
    if (!contender.evaluation || contender.evaluation->examples.empty() ||
        spec.pictures.size() >= (contender.evaluation->accuracy ? 2 : 3))
      continue;
    const Evaluation& evaluation = *contender.evaluation;
    const QString images = evaluation.held_out ? tr("held-out images") : tr("training images");
    PictureRow originals{tr("Original %1").arg(images)};
    PictureRow answers{
        evaluation.accuracy
            ? tr("%1: %2% of %3 %4 right, in %5")
                  .arg(qt(contender.title()), QString::number(*evaluation.accuracy * 100, 'f', 1),
                       qt(format_count(evaluation.count)), images, qt(format_seconds(evaluation.seconds)))
            : tr("Rebuilt on %1").arg(qt(contender.title()))};
    for (const Example& example : evaluation.examples) {
      const bool wrong = example.guess != example.truth;
      originals.pictures << Picture{image_of(example.input, result.data.shape)};
      answers.pictures << Picture{
          image_of(example.output.empty() ? example.input : example.output, result.data.shape),
          (wrong ? "× " : "") + qt(example.guess), wrong};
    }
    if (spec.pictures.isEmpty() && !evaluation.accuracy) {
      spec.pictures << originals;
      if (answers_alike(evaluation.examples))
        spec.title = tr("What the model learned: so far, the average image");
    }
    spec.pictures << answers;
  }
  if (spec.pictures.isEmpty() && spec.lines.isEmpty()) {
    spec.empty = waiting(result, tr("After the race, the trained model's answers appear here."),
                         tr("The model was not tested, because the race did not finish."));
  }
  return spec;
}

ChartSpec RaceCharts::data_preview(const Dataset& data) {
  PictureRow row;
  for (std::int64_t i = 0; i < std::min(data.train.count, shown_examples) && !data.train.pixels.empty();
       ++i) {
    row.pictures << Picture{
        image_of(data.train.image(i), data.shape()),
        data.train.labels.empty() ? QString() : qt(data.class_name(data.train.labels[i]))};
  }
  return {.pictures = {row}};
}

}  // namespace breakeven::ui
