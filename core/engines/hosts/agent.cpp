#include "core/engines/hosts/agent.h"

#include "core/basics/hash.h"
#include "core/basics/stored.h"
#include "core/engines/hosts/ssh.h"
#include "core/platform/files.h"

namespace breakeven {
namespace {

constexpr double link_seconds = 30;  // beyond a call's own limit, which the agent keeps
constexpr std::int64_t largest_file = 2'000'000'000;

}  // namespace

Agent::Agent(Site site, EngineCommand command, Control& control)
    : site_(std::move(site)), process_(std::move(command), control) {
  if (site_.is_far()) pinger_ = std::thread(&Agent::keep_pinging, this);
}

Agent::~Agent() {
  {
    const std::scoped_lock lock(mutex_);
    is_closing_ = true;
  }
  wake_.notify_one();
  if (pinger_.joinable()) pinger_.join();
}

void Agent::keep_pinging() {
  std::unique_lock lock(mutex_);
  const std::chrono::duration<double> pause(EngineProcess::ping_seconds);
  while (!wake_.wait_for(lock, pause, [this] { return is_closing_; })) process_.ping();
}

Note Agent::engine_title() const {
  const Note python = coded("engine:python");
  return site_.is_far() ? coded("name:on-hosts", python, Names{site_.name()}) : python;
}

Agent::Answer Agent::ask(const Request& request, Control& control, double seconds_allowed) {
  Json answer = process_.call(request, control, seconds_allowed + link_seconds);
  return {std::move(answer["reply"]), answer.value("seconds", 0.0)};
}

void Agent::send(Request request, const Note& stage, Control& control) {
  request.message["bytes"] = request.payload.size();
  if (site_.is_far()) request.message["sending"] = to_value(Stage{stage});
  ask(request, control, HUGE_VAL);
}

DeviceList Agent::devices(Control& control) {
  control.report({Note("Looking for devices on {host}", site_.name())});
  const Request request{
      {{"call", "devices"}, {"helper", process_.new_slot()}, {"title", to_value(engine_title())}}};
  const Json reply = ask(request, control, process_.patience().call).reply;
  const Machine& machine = process_.greeting().machine;
  DeviceList list{.devices = from_value<std::vector<DeviceInfo>>(reply.value("devices", Json::array()))};
  list.devices.insert(
      list.devices.begin(),
      {.name = machine.cpu,
       .route = "CPU",
       .memory_bytes = from_value<std::int64_t>(reply.value("free_bytes", Json())),
       .threads = machine.cores,
       .facts = {{"cores", std::to_string(machine.cores)}, {"Python", reply.value("python", "")}}});
  for (DeviceInfo& device : list.devices) device.id.site = site_;
  list.machines[site_] = machine;
  return list;
}

void Agent::send_files(const Names& files, Control& control) {
  Request request{{{"call", "files"}, {"sizes", Json::object()}}};
  for (const std::string& file : files) {
    const std::string content = read_file(path_from(file), largest_file);
    request.message["sizes"][file] = content.size();
    request.payload += content;
  }
  const std::string mark = fingerprint(to_line(request.message)) + fingerprint(request.payload);
  if (mark == sent_files_) return;
  send(std::move(request), Note("Sending the model to {host}", site_.name()), control);
  sent_files_ = mark;
}

std::shared_ptr<Agent> FarAgents::at(const Site& site, Control& control) try {
  std::shared_ptr<Agent> agent = known_[site].lock();
  if (agent && agent->process().running()) return agent;
  agent = std::make_shared<Agent>(site, ssh_command(site, askpass_), control);
  known_[site] = agent;
  if (site.launch.empty()) kept_[site] = agent;
  return agent;
} catch (const Cancelled&) {
  throw;
} catch (const Failure& error) {
  refuse(error.note());
}

}  // namespace breakeven
