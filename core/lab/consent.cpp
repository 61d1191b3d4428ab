#include "core/lab/consent.h"

#include <spdlog/spdlog.h>

#include <mutex>
#include <set>

#include "core/basics/encoding.h"
#include "core/basics/wording.h"

#include "core/basics/limits.h"
#include "core/network/digest.h"
#include "core/platform/files.h"
#include "core/platform/system.h"

namespace breakeven {
namespace {

// One file for each consent, so that two programs never undo each other's.
std::filesystem::path consent_file(const OwnModel& model) {
  return home_folder() / "trusted-models" /
         sha256_of(model.local.source + "\n" + (model.digest.empty() ? model.local.call : model.digest));
}

// Consents to scripts, and those that could not be stored, as with a read-only home. They hold until the
// program ends.
std::mutex unstored_consents_mutex;
std::set<std::filesystem::path> unstored_consents;
std::set<Site> trusted_sites;

}  // namespace

OwnModel locate_model(const Experiment& experiment) {
  const ModelSpec spec = parse_model(experiment.model);
  constexpr std::int64_t unknown_memory = 64'000'000'000;
  OwnModel model{.name = valid_utf8(spec.name()),
                 .local = {spec.source, spec.call, experiment.encoding, parse_input(experiment.input),
                           os::free_memory().value_or(unknown_memory)}};
  if (!spec.is_file) return model;
  const std::filesystem::path file = real_path(std::filesystem::absolute(path_from(spec.source)));
  model.digest = sha256_of(read_file(file, limits::model_bytes));
  model.local.source = utf8(file);
  return model;
}

bool is_trusted(const OwnModel& model) {
  std::error_code error;
  const std::scoped_lock lock(unstored_consents_mutex);
  return unstored_consents.contains(consent_file(model)) ||
         std::filesystem::exists(consent_file(model), error);
}

void trust(const OwnModel& model) {
  try {
    make_folder(consent_file(model).parent_path());
    write_file(consent_file(model), model.local.source + "\n");
  } catch (const InputError& error) {
    spdlog::warn("{}", in_english(error.note()));
    const std::scoped_lock lock(unstored_consents_mutex);
    unstored_consents.insert(consent_file(model));
  }
}

ScriptCall locate_script(const Experiment& experiment) {
  ScriptCall script = experiment.script;
  script.folder = utf8(real_path(script.working_folder()));
  const std::filesystem::path file = real_path(std::filesystem::absolute(path_from(script.file)));
  script.digest = sha256_of(read_file(file, limits::model_bytes));
  script.file = utf8(file);
  return script;
}

bool is_trusted(const ScriptCall& script) {
  const std::scoped_lock lock(unstored_consents_mutex);
  return unstored_consents.contains(path_from(script.file) / script.digest);
}

void trust(const ScriptCall& script) {
  const std::scoped_lock lock(unstored_consents_mutex);
  unstored_consents.insert(path_from(script.file) / script.digest);
}

bool is_trusted(const Site& site) {
  const std::scoped_lock lock(unstored_consents_mutex);
  return !site.is_far() || trusted_sites.contains(site);
}

void trust(const Site& site) {
  const std::scoped_lock lock(unstored_consents_mutex);
  trusted_sites.insert(site);
}

std::vector<Site> untrusted_sites(const std::vector<Contender>& contenders) {
  std::vector<Site> sites;
  for (const Contender& contender : contenders) {
    for (const Site& site : contender.sites()) {
      if (!is_trusted(site)) add_once(sites, site);
    }
  }
  return sites;
}

void trust_sites_of(const std::vector<Contender>& contenders) {
  for (const Site& site : untrusted_sites(contenders)) trust(site);
}

void trust_code_of(const Experiment& experiment) {
  if (is_script(experiment)) trust(locate_script(experiment));
  if (experiment.workload == Workload::own) trust(locate_model(experiment));
}

}  // namespace breakeven
