#pragma once

#include <condition_variable>
#include <thread>

#include "core/engines/engine_process.h"

namespace breakeven {

// A running resources/python/agent_main.py, which starts engines on its computer. All contenders and trials
// of a site share one, so the password is asked once, the queue is joined once, and the data is sent once.
class Agent {
 public:
  Agent(Site site, EngineCommand command, Control& control);
  Agent(const Agent&) = delete;
  Agent& operator=(const Agent&) = delete;
  ~Agent();

  struct Answer {
    Json reply;
    double seconds = 0;  // on the agent's clock, from when the whole call had arrived
  };
  Answer ask(const Request& request, Control& control, double seconds_allowed);
  // A call whose bytes are shown on their way.
  void send(Request request, const Note& stage, Control& control);

  // With its machine. Each CPU's memory is what is free.
  DeviceList devices(Control& control);
  // Unless they are there as they are now.
  void send_files(const Names& files, Control& control);

  [[nodiscard]] const Site& site() const { return site_; }
  // "Python on lab"
  [[nodiscard]] Note engine_title() const;
  EngineProcess& process() { return process_; }

 private:
  void keep_pinging();

  Site site_;
  EngineProcess process_;
  std::string sent_files_;  // a fingerprint
  std::mutex mutex_;
  std::condition_variable wake_;
  bool is_closing_ = false;
  std::thread pinger_;
};

// The agents on other computers. One stays until the program ends, unless it holds a place in a queue: that
// one goes with its last user.
class FarAgents {
 public:
  // Connects if need be. What goes wrong then is refused.
  std::shared_ptr<Agent> at(const Site& site, Control& control);
  void ask_with(const std::string& askpass) { askpass_ = askpass; }

 private:
  std::string askpass_;
  std::map<Site, std::weak_ptr<Agent>> known_;
  std::map<Site, std::shared_ptr<Agent>> kept_;
};

}  // namespace breakeven
