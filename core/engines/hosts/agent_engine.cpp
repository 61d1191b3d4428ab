#include "core/engines/hosts/agent_engine.h"

#include <future>

#include "core/basics/limits.h"
#include "core/engines/hosts/meeting.h"
#include "core/engines/hosts/script_copies.h"
#include "core/engines/remote_engine.h"

namespace breakeven {
namespace {

using Agents = std::vector<std::shared_ptr<Agent>>;
using Answers = std::vector<Agent::Answer>;

// Ranks wait for each other, so all their computers must be asked at once. The first failure stops the rest.
Answers ask_together(const Agents& agents, const std::vector<Request>& requests, Control& control,
                     double seconds) {
  if (agents.size() == 1) return {agents.front()->ask(requests.front(), control, seconds)};
  Control shared;
  std::exception_ptr failure;
  std::once_flag first_failure;
  std::vector<std::future<Agent::Answer>> asked;
  asked.reserve(agents.size());
  for (std::size_t i = 0; i < agents.size(); ++i) {
    asked.push_back(std::async(std::launch::async, [&, i] {
      try {
        return agents[i]->ask(requests[i], shared, seconds);
      } catch (const std::exception&) {
        std::call_once(first_failure, [&] { failure = std::current_exception(); });
        shared.request_stop();
        return Agent::Answer{};
      }
    }));
  }
  Answers answers;
  for (auto& answer : asked) {
    while (answer.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
      if (control.stopping()) shared.request_stop();
    }
    answers.push_back(answer.get());
  }
  if (failure) std::rethrow_exception(failure);
  return answers;
}

// One engine behind each agent. Ranks agree on their reply among themselves, so the first one's is that of
// all.
class AgentHelper final : public Helper {
 public:
  AgentHelper(Plan plan, Agents agents, std::shared_ptr<double> clock)
      : plan_(std::move(plan)), agents_(std::move(agents)), clock_(std::move(clock)) {
    if (plan_.runs_script) patience_.call = limits::budget_seconds;
    for (const auto& agent : agents_) numbers_.push_back(agent->process().new_slot());
  }
  AgentHelper(const AgentHelper&) = delete;
  AgentHelper& operator=(const AgentHelper&) = delete;

  ~AgentHelper() override {
    for (std::size_t i = 0; i < agents_.size(); ++i) {
      try {
        Control unstoppable;
        agents_[i]->ask({{{"call", "close"}, {"helper", numbers_[i]}}}, unstoppable, patience_.silence);
      } catch (const std::exception&) {
        // Ignored: an agent that cannot be reached ends its engines by itself.
      }
    }
  }

  void open(Control& control) {
    const std::vector<Json> places = places_of_ranks(plan_, agents_, control);
    std::vector<Request> requests;
    requests.reserve(agents_.size());
    for (std::size_t i = 0; i < agents_.size(); ++i) {
      requests.push_back({{{"call", "open"},
                           {"helper", numbers_[i]},
                           {"program", plan_.runs_script ? "script_worker.py" : "worker.py"},
                           {"title", to_value(agents_[i]->engine_title())},
                           {"folder", agents_[i]->site().folder},
                           {"ranks", places[i]}}});
    }
    greeting_ =
        from_value<Greeting>(ask(requests, control, patience_.start).front().reply, {"greeting", true});
    greeting_.machine = agents_.front()->process().greeting().machine;
  }

  Json call(const Request& request, Control& control, double seconds_allowed) override {
    const bool prepares = request.message.at("call") == "prepare";
    std::vector<Request> requests;
    requests.reserve(agents_.size());
    for (std::size_t i = 0; i < agents_.size(); ++i) {
      Request order = prepares ? prepared_for(*agents_[i], request, control) : request;
      const Json message{{"call", "forward"},
                         {"helper", numbers_[i]},
                         {"order", order.message},
                         {"bytes", order.payload.size()}};
      requests.push_back({message, std::move(order.payload)});
    }
    return reply_of_all(ask(requests, control, seconds_allowed), request.message);
  }

  [[nodiscard]] bool running() override {
    return !has_ended_ &&
           std::ranges::all_of(agents_, [](const auto& agent) { return agent->process().running(); });
  }
  [[nodiscard]] const Note& title() const override { return title_; }
  [[nodiscard]] const Patience& patience() const override { return patience_; }
  [[nodiscard]] const Greeting& greeting() const override { return greeting_; }

  [[nodiscard]] bool keeps(const std::shared_ptr<const void>& data) const override {
    return std::ranges::all_of(agents_, [&](const auto& agent) { return agent->process().keeps(data); });
  }
  void note_kept(const std::shared_ptr<const void>& data) override {
    for (const auto& agent : agents_) agent->process().note_kept(data);
  }

 private:
  // Only an engine that is alone can go on after an error.
  Answers ask(const std::vector<Request>& requests, Control& control, double seconds) {
    has_ended_ = true;
    try {
      Answers answers = ask_together(agents_, requests, control, seconds);
      *clock_ += std::ranges::max_element(answers, {}, &Agent::Answer::seconds)->seconds;
      has_ended_ = false;
      return answers;
    } catch (const EngineError& error) {
      has_ended_ = agents_.size() > 1 || error.facts().value("ends", false);
      throw;
    }
  }

  // Sends ahead what the agent keeps. Its engine hears only of its own computer's devices.
  Request prepared_for(Agent& agent, Request request, Control& control) const {
    Json& work = request.message["work"];
    Json& devices = work["plan"]["devices"] = Json::array();
    for (const DeviceId& id : plan_.devices) {
      if (id.site == agent.site()) devices.push_back(to_string(id.at_home()));
    }
    if (agent.site().is_far() && !work["own"].is_null()) {
      const OwnModel model = model_from(work["own"]);
      Names files = model.local.files;
      if (!model.digest.empty()) add_once(files, model.local.source);
      agent.send_files(files, control);
    }
    if (request.message["keep"] == true && !request.message["data"].is_null()) {
      const Json message{{"call", "data"}, {"data", std::exchange(request.message["data"], nullptr)}};
      agent.send({message, std::exchange(request.payload, {})},
                 Note("Sending the data to {host}", agent.site().name()), control);
    }
    return request;
  }

  Json reply_of_all(Answers answers, const Json& order) const {
    Json& reply = answers.front().reply;
    for (std::size_t i = 0; i < answers.size(); ++i) {
      Json& own = answers[i].reply;
      const Site& site = agents_[i]->site();
      if (own.contains("load")) {
        const Json load = own["load"];
        own.erase("load");
        if (!load.is_null()) reply["other_load"][site.host] = load;
      }
      if (own.contains("copies")) {
        const Names copies = compare_copies(own, order.at("work").at("script").at("path"), site.name());
        own["script"]["files"] = copies;
      }
      for (const Json& note : i > 0 && own.contains("notes") ? own["notes"] : Json::array())
        reply["notes"].push_back(note);
    }
    return reply;
  }

  Plan plan_;
  Agents agents_;
  std::shared_ptr<double> clock_;
  std::vector<std::int64_t> numbers_;  // of its engine with each agent
  Note title_ = agents_.front()->engine_title();
  Patience patience_;
  Greeting greeting_;
  bool has_ended_ = false;
};

}  // namespace

std::unique_ptr<Engine> make_agent_engine(const Plan& plan, const AgentSource& agent_at) {
  const auto clock = std::make_shared<double>();
  const auto start = [plan, agent_at, clock](Control& control) {
    Agents agents;
    for (const Site& site : plan.sites()) agents.push_back(agent_at(site, control));
    auto helper = std::make_shared<AgentHelper>(plan, agents, clock);
    helper->open(control);
    return helper;
  };
  return make_remote_engine(while_it_runs(start), [clock] { return *clock; });
}

}  // namespace breakeven
