#include "tests/fuzz/targets.h"

#include <fstream>

#include "core/data/arrays.h"
#include "core/data/load.h"
#include "core/data/picture.h"
#include "core/lessons/lesson.h"
#include "core/measure/replay.h"
#include "core/measure/verdict.h"
#include "core/platform/files.h"
#include "core/reports/comparison.h"
#include "core/reports/report.h"

namespace breakeven::testing {
namespace {

template <typename Parse>
auto unless_refused(const Parse& parse) -> std::optional<decltype(parse())> {
  try {
    return parse();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

void fuzz_images(std::string_view bytes) {
  const Control control;
  const auto file = temporary_path();
  std::ofstream(*file, std::ios::binary) << bytes;
  const auto open = [&](auto read) {
    return unless_refused([&] {
      ByteSource source(*file, control);
      return read(source);
    });
  };
  open(read_array_labels);
  decode_picture(bytes, true);
  const auto data = open([](ByteSource& source) { return read_images(source); });
  if (!data) return;
  const Images& images = data->train;
  if (images.count < 1 || std::ssize(images.pixels) != images.count * images.image_bytes() ||
      (!images.labels.empty() && std::ssize(images.labels) != images.count)) {
    fail(foreign("The images' sizes do not agree."));
  }
}

void fuzz_documents(std::string_view bytes) {
  if (const auto contender = unless_refused([&] { return parse_spec(bytes); });
      contender && parse_spec(to_spec(*contender)) != *contender) {
    fail(foreign("A SPEC changed in a round trip."));
  }
  unless_refused([&] { return parse_experiment(bytes); });
  unless_refused([&] { return parse_lesson(bytes); });
  const auto document = unless_refused([&] { return parse_document(bytes); });
  if (!document) return;
  to_html(report_of(*document));
  to_csv(figures_table(*document));
  parse_document(print_document(*document));
  if (const auto* result = std::get_if<Result>(&*document)) {
    figures_table(compare({*result}));
    Replay replay = replay_of(*result);
    for (const RoundDone& round : replay.rounds) add_round(replay.start, round);
    judge(replay.start);
  }
}

}  // namespace breakeven::testing
