#pragma once

#include "core/experiment/setting.h"
#include "core/protocol/plan.h"

namespace breakeven {

enum class Recipe : std::uint8_t { textbook, tuned, fastest };
inline Names names_of(Recipe /*tag*/) { return {"textbook", "tuned", "fastest"}; }
enum class DataPlace : std::uint8_t { host, device };
inline Names names_of(DataPlace /*tag*/) { return {"host", "device"}; }
enum class OptimizerForm : std::uint8_t { standard, fused };
inline Names names_of(OptimizerForm /*tag*/) { return {"standard", "fused"}; }

// Where and how someone asks to train. An empty optional leaves the choice to the recipe or the race.
struct Contender : Options {
  Recipe recipe = Recipe::textbook;
  std::optional<DataPlace> data;
  std::optional<OptimizerForm> optimizer;
  std::optional<EngineKind> engine;
  std::string unknown_spec;  // of a newer Breakeven, which can be shown but not run
  Names insisted;            // keys that were given with their defaults, as workers=0 is to override a script
  Names moves;               // that a script is patched with while it is tuned. No SPEC holds them

  bool operator==(const Contender&) const = default;
};

Contender contender_on(std::vector<DeviceId> devices);

// What decides whether a setting applies.
struct Situation {
  const Contender& asked;
  const DeviceInfo& device;
  bool loader = false;
  bool convolves = false;
};

// What a setting decides: how a step is computed, which processes compute it, or how they start on another
// computer.
enum class Concern : std::uint8_t { training, processes, site };

struct ContenderSetting : Setting<Contender> {
  // Why it means nothing there, or an empty note.
  Note (*obstacle)(const Situation&) = nullptr;
  Concern concern = Concern::training;

  // Whether it takes the place of a choice in a script's own code.
  [[nodiscard]] bool overrides_script() const { return for_scripts && concern == Concern::training; }
};

const std::vector<ContenderSetting>& contender_settings();

// Whether it asks for anything there.
bool states(const Contender& contender, const ContenderSetting& setting);
// Sets a value that is to hold even against a script's own.
void insist(Contender& contender, const ContenderSetting& setting, std::string_view value);

// Refuses devices that cannot train together in the way that it asks.
void check_parallel(const Contender& contender);

// SPEC is DEVICE[@HOST][+…][,key=value…], where a comma in a value is written twice.
// to_spec writes only what the contender states.
Contender parse_spec(std::string_view spec);
Contender parse_spec_for_script(std::string_view spec);
std::string to_spec(const Contender& contender);
// The part of a SPEC after the @, as in "lab,launch=srun".
Site parse_site(std::string_view text);
std::string to_text(const Site& site);

}  // namespace breakeven
