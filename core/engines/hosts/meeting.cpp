#include "core/engines/hosts/meeting.h"

#include "core/basics/stored.h"
#include "core/experiment/name.h"

namespace breakeven {
namespace {

constexpr double meeting_seconds = 60;

// Each guest takes the first address at which it reaches the first computer.
void add_addresses(std::vector<Json>& places, const std::vector<std::shared_ptr<Agent>>& agents,
                   Control& control) {
  const Json invitation =
      agents.front()
          ->ask({{{"call", "invite"}, {"guests", agents.size() - 1}}}, control, meeting_seconds)
          .reply;
  for (std::size_t i = 1; i < agents.size(); ++i) {
    const Json ways =
        agents[i]->ask({{{"call", "reach"}, {"invitation", invitation}}}, control, meeting_seconds).reply;
    if (ways.empty())
      fail(coded("ranks:apart", computer_name(agents[i]->site()), computer_name(agents.front()->site())));
    places[i].update(ways.front());
  }
  const std::string address = places[1].at("address");
  places.front()["address"] = address;
  places.front()["interface"] = invitation.at("interfaces").at(address);
  for (Json& place : places) place["port"] = invitation.at("free_port");
}

}  // namespace

std::vector<Json> places_of_ranks(const Plan& plan, const std::vector<std::shared_ptr<Agent>>& agents,
                                  Control& control) {
  std::vector<Json> places(agents.size());
  if (plan.parallel != Parallel::ddp) return places;
  for (std::size_t i = 0; i < agents.size(); ++i) {
    places[i] = {{"nodes", agents.size()},
                 {"node", i},
                 {"processes", std::ranges::count(plan.devices, agents[i]->site(), &DeviceId::site)},
                 {"cores", agents[i]->process().greeting().machine.cores}};
  }
  if (agents.size() > 1) add_addresses(places, agents, control);
  return places;
}

}  // namespace breakeven
