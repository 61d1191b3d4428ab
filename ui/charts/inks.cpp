#include "ui/charts/inks.h"

#include <numeric>

namespace breakeven::ui {

QList<Ink> inks_of(const std::vector<Contender>& contenders) {
  static const Names common{"cpu",
                            "gpu",
                            "cpu,threads=1",
                            "gpu,recipe=tuned",
                            "cpu,recipe=tuned",
                            "cpu,data=device",
                            "opencl:0",
                            "gpu,data=device"};
  QList<Ink> inks(std::ssize(contenders), {Ink::contender, -1});
  const auto is_free = [&](int index) { return std::ranges::count(inks, index, &Ink::index) == 0; };
  // Such a race chooses the engine as it starts, which must not change the colours of the form.
  const bool chooses_engine = std::ranges::any_of(contenders, &Contender::needs_agent);
  for (const bool first_pass : {true, false}) {
    for (qsizetype i = 0; i < inks.size(); ++i) {
      Contender contender = contenders[i];
      if (chooses_engine) contender.engine.reset();
      if (contender.type() != DeviceType::cpu && contender.devices.size() == 1 &&
          contender.devices[0].index == 0 && is_native({.id = contender.devices[0]}))
        contender.devices = {DeviceId{DeviceType::gpu}};
      const std::string spec = to_spec(contender);
      auto wanted = static_cast<int>(std::ranges::find(common, spec) - common.begin());
      if (inks[i].index >= 0 || (first_pass && (wanted == contender_colours || !is_free(wanted)))) continue;
      // The rest keep off the three commonest colours for as long as they can.
      if (!first_pass)
        wanted =
            3 + static_cast<int>(std::accumulate(spec.begin(), spec.end(), 0U) % (contender_colours - 3));
      for (int tries = 0; tries < contender_colours && !is_free(wanted); ++tries)
        wanted = (wanted + 1) % contender_colours;
      inks[i].index = wanted;
    }
  }
  return inks;
}

}  // namespace breakeven::ui
