#include <gtest/gtest.h>

#include "core/network/digest.h"
#include "core/network/download.h"
#include "core/network/http.h"
#include "tests/support/scratch.h"
#include "tests/support/web_server.h"

namespace breakeven::testing {
namespace {

class Download : public ::testing::Test {
 protected:
  Download() { set_variable("no_proxy", "127.0.0.1"); }

  void answer(const std::string& target, WebServer::Stream& out) const {
    const std::string kind = split(target, '/').at(1);
    const auto send = [&](const std::string& body) { out << WebServer::head(200, body.size()) << body; };
    if (kind == "good") send(content);
    if (kind == "page") send("<html>Sign in to the network</html>");
    if (kind == "wrong") send(content + "!");
    if (kind == "forbidden") out << WebServer::head(403, 0);
    if (kind == "moved") out << WebServer::head(302, 0, "Location: /good/set.gz\r\n");
    if (kind == "circle") out << WebServer::head(302, 0, "Location: /circle/set.gz\r\n");
    if (kind == "labelled")
      out << WebServer::head(200, content.size(), "Content-Encoding: gzip\r\n") << content;
    if (kind == "cut" || kind == "stall")
      out << WebServer::head(200, content.size()) << content.substr(0, 100) << std::flush;
    if (kind == "stall") out.get();  // until the other side gives up
  }

  DownloadPlan from(const std::vector<std::string>& mirrors) {
    DownloadPlan plan{{}, {{"set.gz", md5_of(content)}}, scratch / "cache", std::chrono::milliseconds(1500)};
    for (const std::string& mirror : mirrors) plan.mirrors.push_back(server->address() + "/" + mirror + "/");
    return plan;
  }

  Scratch scratch;
  Control control;
  std::string content = std::string(50'000, 'x');
  std::optional<WebServer> server{std::in_place, std::bind_front(&Download::answer, this)};
};

TEST_F(Download, TriesEachMirrorInTurnFollowsRedirectsAndThenUsesTheCache) {
  download(from({"forbidden", "cut", "page", "moved"}), control);
  download(from({"forbidden"}), control);
  EXPECT_EQ(read_file(scratch / "cache/set.gz", 100'000), content);
  EXPECT_EQ(md5_of("abc"), "900150983cd24fb0d6963f7d28e17f72");
}

TEST_F(Download, EachFailureIsNamedAndARetryNeedsNoCleaningUp) {
  const std::string message =
      complaint([&] { download(from({"forbidden", "stall", "cut", "page", "wrong"}), control); });
  for (const char* cause : {"set.gz", "status 403", "sent nothing", "broke off", "a web page",
                            "wrong checksum", "open a local file"})
    EXPECT_HAS(message, cause);
  EXPECT_TRUE(std::filesystem::is_empty(scratch / "cache"));
  scratch.write("cache/set.gz", "<html>");
  download(from({"good"}), control);
  EXPECT_EQ(read_file(scratch / "cache/set.gz", 100'000), content);
}

TEST_F(Download, AFileThatIsLabelledAsPackedForTheWayArrivesAsItIs) {
  download(from({"labelled"}), control);
  EXPECT_EQ(read_file(scratch / "cache/set.gz", 100'000), content);
}

TEST_F(Download, EndlessRedirectsAndAnOversizedFileAreGivenUp) {
  EXPECT_REFUSED(download(from({"circle"}), control), "redirects");
  const HttpReply reply = http_get({foreign("It"), server->address() + "/good/", 20'000,
                                    std::chrono::seconds(60), [](auto) { return true; }});
  EXPECT_EQ(reply.problem, "It sent more than 20 kB");
}

TEST_F(Download, AServerThatRefusesTheConnectionIsNamed) {
  DownloadPlan plan = from({"good"});
  plan.patience = std::chrono::seconds(60);  // Windows tries for two seconds
  server.reset();
  EXPECT_REFUSED(download(plan, control), "could not be reached");
}

TEST_F(Download, GoesThroughTheProxyOfTheEnvironment) {
  std::atomic<bool> proxied = false;
  const WebServer proxy([&](const std::string& target, WebServer::Stream& out) {
    proxied = target.starts_with("http://127.0.0.1");
    out << WebServer::head(200, content.size()) << content;
  });
  set_variable("no_proxy", "none");
  set_variable("http_proxy", proxy.address());
  EXPECT_NO_THROW(download(from({"forbidden"}), control));
  set_variable("http_proxy", "");
  EXPECT_TRUE(proxied);
}

TEST_F(Download, CanBeCancelledWhileTheServerStalls) {
  Control impatient([&](const Stage& stage) { stage.fraction > 0 ? impatient.request_stop() : void(); });
  EXPECT_THROW(download(from({"stall", "good"}), impatient), Cancelled);
  EXPECT_TRUE(std::filesystem::is_empty(scratch / "cache"));
}

}  // namespace
}  // namespace breakeven::testing
