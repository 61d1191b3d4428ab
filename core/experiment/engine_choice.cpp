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

EngineKind engine_of(const Options& options) {
  if (options.needs_agent()) return EngineKind::python;
  return abilities_of(EngineKind::libtorch).trains_on(options.type()) ? options.engine : EngineKind::python;
}

}  // namespace breakeven
