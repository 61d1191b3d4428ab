#include "core/lab/lab.h"

#include <spdlog/spdlog.h>

#include "core/experiment/engine_choice.h"
#include "core/experiment/subject.h"
#include "core/explain/verdict_sentences.h"
#include "core/lab/consent.h"
#include "core/lab/tuner.h"
#include "core/measure/judge/doubts.h"
#include "core/measure/judge/verdict.h"
#include "core/measure/race/repeats.h"
#include "core/platform/files.h"
#include "core/platform/suspension.h"
#include "core/reports/report.h"

namespace breakeven {
namespace {

// Sizes of data set to compare, where the user named none.
std::vector<std::int64_t> default_sample_counts(const DataSummary& data) {
  const std::int64_t count = data.shape.count;
  return count < 4000 ? std::vector<std::int64_t>{} : std::vector{count / 4, count / 2, count};
}

// The library's entry may be run again from any folder.
Experiment with_absolute_path(Experiment experiment) {
  if (experiment.data.empty()) return experiment;
  anchor_paths(experiment, std::filesystem::current_path() / "here");
  return experiment;
}

Result race_with_trials(const Result& laid_out, std::int64_t trials,
                        const std::shared_ptr<const Dataset>& data, const Host& host, Control& control,
                        const RaceListener& listener, const RaceOptions& options) {
  auto own = std::make_unique<TrainerPool>(host.make_trainer);
  TrainerPool& pool = options.pool != nullptr ? *options.pool : *own;
  Result result = run_race(laid_out, data, host, pool, control, listener, options);
  own.reset();
  return run_trials(std::move(result), trials, data, host, control, listener.changed);
}

// The contenders that have devices on this computer, with only those.
std::vector<Contender> parts_here(std::vector<Contender> contenders) {
  for (Contender& contender : contenders)
    std::erase_if(contender.devices, [](const DeviceId& id) { return id.site.is_far(); });
  std::erase_if(contenders, [](const Contender& contender) { return contender.devices.empty(); });
  return contenders;
}

void check_order(const TuningOrder& order, const Experiment& experiment) {
  if (!(order.budget >= 1 && order.budget <= limits::budget_seconds))
    refuse("The budget must be from 1 to {most:count} seconds.", limits::budget_seconds);
  if (!is_script(experiment) && std::ranges::count(order.ticked, "larger-batch") > 0)
    refuse("Only a script's batch can be patched. For anything else, give --batch.");
  for (const Contender& contender : experiment.contenders) {
    if (contender.sites() != experiment.contenders.front().sites())
      refuse("Tuning is for one computer at a time. Name only that one's devices.");
    if (is_script(experiment) && contender.devices.size() > 1)
      refuse("A script is tuned in one process. Name one device.");
  }
}

}  // namespace

Lab::Lab(std::unique_ptr<Backend> backend) : backend_(std::move(backend)), library_(home_folder()) {}

Host Lab::host_for(const Experiment& experiment, Control& control) {
  for (const Site& site : untrusted_sites(experiment.contenders))
    refuse(
        "This would log in to {site} and run programs there, which you have not allowed. If you trust the "
        "file that names it, add --trust-model.",
        to_text(site));
  const std::vector<Contender> contenders = parts_here(experiment.contenders);
  const bool cpus_only =
      !experiment.contenders.empty() && std::ranges::all_of(contenders, &Contender::is_this_cpu);
  const bool own = subject_of(experiment).is_users_code && !cpus_only;
  DeviceList devices = own ? backend_->python_devices(control) : backend_->devices(!cpus_only, control);
  for (const Contender& contender : contenders) {
    if (!own) backend_->admit(contender, devices, control);
  }
  std::map<Site, os::Token> visits;  // the host holds them, and so its places in queues
  for (const Contender& contender : experiment.contenders) {
    for (const Site& site : contender.sites()) {
      if (site.is_far() && !visits.contains(site)) visits[site] = backend_->visit(site, devices, control);
    }
  }
  Host host{
      .machine = backend_->machine(control),
      .devices = devices,
      .make_trainer = [this, visits](const Plan& plan) { return backend_->make_trainer(plan); },
      .memory =
          [this] { return HostMemory{os::free_memory(), os::thread_bytes(), backend_->engine_is_apart()}; },
      .seconds_asleep = os::seconds_asleep,
      .other_race_running =
          [this] {
            bool running = false;
            keep([&] { running = library_.others_running(); });
            return running;
          },
      .seconds_suspended = [watch = std::make_shared<SuspensionWatch>()] { return watch->seconds(); },
      .fresh_trainers = [this] { return backend_->fresh_trainers(); }};
  backend_->add_surroundings(host);
  return host;
}

// The choice goes into the experiment, so that a rerun and a resumed map keep it.
Experiment Lab::with_one_engine(Experiment experiment, Control& control) {
  const auto moved = all_in_python(experiment.contenders);
  if (!moved || subject_of(experiment).is_users_code) return experiment;
  try {
    const DeviceList devices = backend_->python_devices(control);
    for (const Contender& contender : *moved) {
      if (!contender.needs_agent()) resolve_devices(contender, devices);
    }
    experiment.contenders = *moved;
  } catch (const InputError& error) {
    spdlog::info("This computer's contenders stay in LibTorch. {}", in_english(error.note()));
  }
  return experiment;
}

// After a failure the rounds are not stored one by one, since each could wait for a busy library.
void Lab::keep(const std::function<void()>& store) {
  if (library_failed_) return;
  try {
    store();
  } catch (const InputError& error) {
    library_failed_ = true;
    spdlog::warn("{}", in_english(error.note()));
  }
}

void Lab::keep(const Document& document) {
  if (record_of(document).status == Status::running) {
    keep([&] { library_.store(document); });
    return;
  }
  try {
    library_.store(document);
  } catch (const InputError& error) {
    add_once(notices_, Note("{cause} This result is not kept there, so save it yourself.", error.note()));
  }
}

Notes Lab::take_notices() {
  if (const auto notice = library_.take_notice()) notices_.push_back(*notice);
  return std::exchange(notices_, {});
}

Result Lab::laid_out(const Experiment& experiment, const Dataset& data, const Host& host) {
  Result result = set_up_race(with_absolute_path(experiment), summarize(data), host);
  before_training_();
  if (data.drawn_at_random) result.experiment.pick = Pick::random;
  for (const Note& doubt : data.doubts) result.warnings.push_back(doubt);
  return result;
}

Result Lab::tune(const Experiment& asked, const TuningOrder& order, Control& control,
                 const std::function<void(const Result&)>& changed) {
  check_order(order, asked);
  Experiment experiment = with_one_engine(with_model(asked, control), control);
  const Host host = host_for(experiment, control);
  const bool chooses_device = experiment.contenders.empty();
  if (chooses_device) experiment.contenders = {Contender{}};
  if (const DeviceInfo* gpu = host.devices.best_gpu(); chooses_device && gpu != nullptr)
    experiment.contenders.push_back(contender_on({gpu->id}));
  for (Contender& contender : experiment.contenders) contender = resolve_devices(contender, host.devices);
  const auto dataset = data(experiment, control);
  const os::Token awake = os::stay_awake();
  const auto race = [&](const Experiment& each, const RaceOptions& options, std::int64_t trials) {
    return race_with_trials(laid_out(each, *dataset, host), trials, dataset, host, control, {}, options);
  };
  const DeviceId cpu = experiment.contenders.front().devices.front().cpu();
  const auto free_bytes = cpu.site.is_far() ? host.devices.find(cpu)->memory_bytes : host.memory().free_bytes;
  Result result = breakeven::tune(experiment, order,
                                  {race, [this] { return backend_->now(); }, free_bytes, changed}, control);

  result.experiment.script = experiment.script;
  for (Contender& contender : result.experiment.contenders) contender.moves.clear();
  library_failed_ = false;
  keep(result);
  return result;
}

Result Lab::race(const Experiment& asked, Control& control, const RaceListener& listener,
                 const RaceOptions& options) {
  const Experiment experiment = with_one_engine(with_model(asked, control), control);
  const Host host = host_for(experiment, control);
  for (const Contender& contender : experiment.contenders)
    resolve_devices(contender, host.devices);  // before a download
  const auto dataset = data(experiment, control);
  Result live = laid_out(experiment, *dataset, host);
  spdlog::info("Race {}: {} · {}", live.id, english_title_of(live), live.data.name);

  library_failed_ = false;
  const os::Token awake = os::stay_awake();
  const RaceListener keeper{[&](const Result& result) {
                              live = result;
                              keep(result);
                              listener.changed(result);
                            },
                            [&](const RoundDone& round, const RaceProgress& progress) {
                              add_round(live, round);
                              keep([&] { library_.store_round(live.id, round, live.epochs_done()); });
                              listener.round(round, progress);
                            }};
  try {
    const std::int64_t trials =
        experiment.trials.value_or(std::min(options.trials, subject_of(experiment).most_default_trials));
    Result result = race_with_trials(live, trials, dataset, host, control, keeper, options);
    for (const Note& sentence : headline(result)) spdlog::info("{}", in_english(sentence));
    for (const Note& warning : all_warnings(result)) spdlog::warn("{}", in_english(warning));
    return result;
  } catch (...) {
    live.status = Status::stopped;
    for (ContenderResult& contender : live.contenders) contender.status = Status::stopped;
    keep(live);
    keep([&] {
      const auto untrained = [](const ContenderResult& contender) { return contender.rounds.empty(); };
      if (std::ranges::all_of(live.contenders, untrained)) library_.set_deleted(live.id, true);
    });
    throw;
  }
}

MapResult Lab::map(const Experiment& asked, MapGrid plan, Control& control, const MapListener& listener) {
  plan = checked(plan, asked);
  const Experiment experiment = with_one_engine(with_model(asked, control, plan.widths), control);
  if (!subject_of(experiment).has_width) plan.widths = {experiment.width};
  const Host host = host_for(experiment, control);
  const DataSummary summary = summarize(*data(experiment, control));
  if (plan.sample_counts.empty() && plan.budget_seconds >= 20)
    plan.sample_counts = default_sample_counts(summary);
  return resume(set_up_map(with_absolute_path(experiment), plan, summary, host), control, listener);
}

// A map's seconds only grow, so a file with fewer than its entry is an older state of it.
bool Lab::may_replace_entry(const MapResult& map) {
  bool known = false;
  keep([&] { known = library_.has(map.id); });
  try {
    if (!known) return true;
    const Document stored = library_.open(map.id);
    const auto* entry = std::get_if<MapResult>(&stored);
    if (entry == nullptr || entry->status == Status::running ||
        entry->seconds + entry->startup_seconds > map.seconds + map.startup_seconds)
      return false;
    library_.set_deleted(map.id, false);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

MapResult Lab::resume(MapResult map, Control& control, const MapListener& listener) {
  validate(map.experiment);
  if (subject_of(map.experiment).is_users_code) {
    require_named_data(map.experiment);
    const std::string before = model_identity(map.experiment);
    if (!map.experiment.own || map.experiment.own->local.source.empty() || map.seconds > 0)
      map.experiment = with_model(map.experiment, control, map.grid.widths);
    if (model_identity(map.experiment) != before)
      refuse("The model has changed since this map was measured with {model}. Start a new map.", before);
  }
  const Host host = host_for(map.experiment, control);
  std::vector<Contender> present;
  present.reserve(map.experiment.contenders.size());
  for (const Contender& contender : map.experiment.contenders)
    present.emplace_back(resolve_devices(contender, host.devices));
  if (!map.devices.empty() && map.devices != device_names(present, host.devices)) {
    refuse(
        "This map was measured on {devices}. Its cells cannot be mixed with another device's; draw a new "
        "map.",
        devices_line(map));
  }
  require_named_data(map.experiment);
  const Machine& here = host.machine;
  if (map.machine.cpu != here.cpu || map.machine.libtorch != here.libtorch || map.machine.blas != here.blas) {
    refuse(
        "This map was measured on {machine}. Its cells cannot be mixed with this computer's; draw a new map.",
        machine_line(map.machine));
  }
  if (const DataSummary now = summarize(*data(map.experiment, control));
      now.shape != map.data.shape || now.pixel_sum != map.data.pixel_sum) {
    refuse("The data {data} has changed since this map was begun. Draw a new map.", map.data.name);
  }
  for (const Note& doubt : machine_doubts(here)) add_once(map.warnings, doubt);
  spdlog::info("Map {}: {} cells in {} s", map.id, map.cells.size(), map.grid.budget_seconds);
  const auto dataset = data(map.experiment, control);
  before_training_();
  if (dataset->drawn_at_random) map.experiment.pick = Pick::random;
  for (const Note& doubt : dataset->doubts) add_once(map.warnings, doubt);
  library_failed_ = false;
  if (!may_replace_entry(map)) {
    const std::string later = std::exchange(map.id, random_id());
    notices_.push_back(
        Note("The library has a later state of this map, which stays as {later}; this one is kept as {id}. "
             "To go on with the later one: map {later} --resume",
             later, map.id));
  }
  const os::Token awake = os::stay_awake();
  const DataSource source = [&](const Experiment& experiment) { return data(experiment, control); };
  return run_map(std::move(map), source, host, control, [&](const MapResult& current, double fraction) {
    keep(current);
    listener(current, fraction);
  });
}

}  // namespace breakeven
