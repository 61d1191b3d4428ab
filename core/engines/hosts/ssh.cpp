#include "core/engines/hosts/ssh.h"

#include <fmt/ranges.h>

#include "core/basics/stored.h"
#include "core/engines/python.h"
#include "core/engines/python_places.h"
#include "core/platform/shell.h"
#include "resources/resources.h"

namespace breakeven {
namespace {

constexpr int ssh_failed = 255;        // any other status is the far command's
constexpr double login_seconds = 300;  // for someone to type a password

// Through sh, as Git runs GIT_SSH_COMMAND, but with exec, so that a stop reaches ssh itself. Windows has no
// sh.
Names ssh_program() {
  const std::string named = os::variable("BREAKEVEN_SSH").value_or("");
  if (trim(named).empty()) return {"ssh"};
  return os::is_windows ? split_command(named)
                        : Names{"/bin/sh", "-c", "exec env " + named + R"( "$@")", "ssh"};
}

// The far command never changes, so the login shell reads nothing of the user's, whichever shell it is.
Names ssh_arguments(const Site& site, bool has_askpass) {
  Names words = ssh_program();
  words.insert(words.end(), {"-T", "-C", "-x", "-a"});
  // ConnectTimeout would run on while a jump host asks for its password.
  Names options{"ServerAliveInterval=5", "ServerAliveCountMax=4", "ClearAllForwardings=yes",
                "RemoteCommand=none"};
  if (has_askpass) options.emplace_back("NumberOfPasswordPrompts=1");  // or Cancel would ask again
  for (const std::string& option : options) words.insert(words.end(), {"-o", option});
  const bool has_port = !site.host.ends_with(site.name());
  words.insert(words.end(), {"--", (has_port ? "ssh://" : "") + checked_host(site.host), "sh -s"});
  return words;
}

// Before OpenSSH 8.4 only a DISPLAY turns askpass on.
Names environment_with(const std::string& askpass) {
  Names variables = os::environment();
  const auto set_default = [&](const std::string& key, const std::string& value) {
    if (!os::variable(key)) variables.push_back(key + "=" + value);
  };
  set_default("SSH_ASKPASS", askpass);
  set_default("SSH_ASKPASS_REQUIRE", "force");
  set_default(askpass_variable, "1");
  if (os::is_windows) set_default("DISPLAY", "none");
  return variables;
}

// In braces, so that sh has read all of it before it starts a program that reads the same input.
std::string script_with(const std::string& name, const Names& arguments) {
  return fmt::format("{{\nset -- {}\n{}}}\n", shell_command(arguments, false),
                     embedded_files().at("python/far/" + name));
}

std::string python_files() {
  Json files = Json::object();
  for (const auto& [name, content] : embedded_files()) {
    if (name.starts_with("python/")) files[std::string(name)] = content;
  }
  return to_line(files);
}

std::vector<Overture> overtures_for(const Site& site) {
  const std::string host = site.name();
  const Note absent =
      site.python.empty() ? coded("host:no-python", host) : coded("host:bad-python", site.python, host);
  const Names search{std::string(embedded_files().at("python/far/arrival.py")), site.python, site.folder,
                     fmt::format("{}", fmt::join(unix_installations(), " ")),
                     std::string(trim(to_line({{"error", to_value(absent)}})))};
  std::vector<Overture> overtures{{script_with("search.sh", search), Note("Connecting to {host}", host)},
                                  {python_files(), Note("Starting on {host}", host)}};
  if (site.launch.empty()) return overtures;
  overtures.insert(overtures.begin(),
                   {script_with("launch.sh", split_command(site.launch)), overtures.front().stage});
  overtures[1].stage = Note("Waiting in the queue of {host}", host);
  overtures[1].is_queue = true;
  return overtures;
}

// ssh has one status for all its failures, so its words must tell them apart. They are never translated.
Note why_ssh_ended(const std::string& host, int status, const std::string& complaints, bool has_greeted) {
  std::string words = last_line(complaints);
  if (!words.empty() && !words.ends_with('.')) words += '.';
  const Note cause = words.empty() ? ending_of(foreign("ssh"), status) : foreign(words);
  if (has_greeted) return coded("host:dropped", host, cause);
  if (status != ssh_failed) return coded("host:not-started", host, cause);
  if (contains(complaints, "Could not resolve hostname")) return coded("host:unknown", host);
  if (contains(complaints, "Host key verification failed")) return coded("host:key", host);
  if (contains(words, "Permission denied") || contains(complaints, "Too many authentication failures"))
    return coded("host:refused", host, words);
  return coded("host:unreachable", host, cause);
}

}  // namespace

EngineCommand ssh_command(const Site& site, const std::string& askpass) {
  const auto why_ended = [host = site.name()](int status, const std::string& complaints, bool has_greeted) {
    return why_ssh_ended(host, status, complaints, has_greeted);
  };
  EngineCommand command{.title = coded("host:link", site.name()),
                        .arguments = ssh_arguments(site, !askpass.empty()),
                        .patience = agent_patience,
                        .link = FarLink{overtures_for(site), why_ended}};
  command.patience.start = login_seconds;
  if (!askpass.empty()) command.environment = environment_with(askpass);
  return command;
}

}  // namespace breakeven
