#include "core/experiment/engine_choice.h"
#include "core/protocol/wire/forms.h"
#include "resources/resources.h"

namespace breakeven {

// The Python engine greets with this very file. Reading it here spares planning the seconds that PyTorch
// takes to load.
Abilities abilities_of(EngineKind engine, const DeviceList& devices) {
  static const auto python =
      from_value<Abilities>(parse_json(embedded_files().at("python/breakeven_engine/abilities.json")));
  if (devices.abilities.contains(engine)) return devices.abilities.at(engine);
  return engine == EngineKind::python ? python : libtorch_abilities();
}

EngineKind engine_of(const Contender& contender) {
  if (contender.needs_agent() || !abilities_of(EngineKind::libtorch).trains_on(contender.type()))
    return EngineKind::python;
  return contender.engine.value_or(EngineKind::libtorch);
}

std::optional<std::vector<Contender>> all_in_python(std::vector<Contender> contenders) {
  const auto names_engine = [](const Contender& contender) { return contender.engine.has_value(); };
  const auto is_libtorch = [](const Contender& each) { return engine_of(each) == EngineKind::libtorch; };
  if (std::ranges::none_of(contenders, &Contender::needs_agent) ||
      std::ranges::none_of(contenders, is_libtorch) || std::ranges::any_of(contenders, names_engine))
    return std::nullopt;
  for (Contender& contender : contenders) {
    if (is_libtorch(contender)) contender.engine = EngineKind::python;
  }
  return contenders;
}

}  // namespace breakeven
