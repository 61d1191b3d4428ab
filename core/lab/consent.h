#pragma once

#include "core/experiment/experiment.h"

// A model's code runs only with the user's consent, which is for one content at one path, or for one call of
// an installed module. It is kept in the home folder, and never in a file that is handed on.
namespace breakeven {

// Its name, digest and source. This reads the file, and runs nothing.
OwnModel locate_model(const Experiment& experiment);

bool is_trusted(const OwnModel& model);
// If the home folder cannot be written, the consent holds until the program ends.
void trust(const OwnModel& model);

// A script does whatever its arguments say, so its consent holds only until the program ends.
// This gives it an absolute path and its digest. It reads the file, and runs nothing.
ScriptCall locate_script(const Experiment& experiment);
bool is_trusted(const ScriptCall& script);
void trust(const ScriptCall& script);

// Logging in to another computer, and running what a site names there, is allowed until the program ends.
bool is_trusted(const Site& site);
void trust(const Site& site);
// Those of the contenders that are not.
std::vector<Site> untrusted_sites(const std::vector<Contender>& contenders);
void trust_sites_of(const std::vector<Contender>& contenders);

// Its model or its script, if it has either.
void trust_code_of(const Experiment& experiment);

}  // namespace breakeven
