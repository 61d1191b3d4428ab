#include <gtest/gtest.h>

#include <httplib.h>
#include <thread>
#include "core/data/download.h"
#include "tests/support/scratch.h"

namespace breakeven::testing {
namespace {

class Download : public ::testing::Test {
 protected:
  Download() {
    set_variable("no_proxy", "127.0.0.1");
    using In = const httplib::Request&;
    using Out = httplib::Response&;
    server.Get("/good/set.gz", [&](In, Out out) { out.set_content(content, "application/gzip"); });
    server.Get("/moved/set.gz", [](In, Out out) { out.set_redirect("/good/set.gz"); });
    server.Get("/forbidden/set.gz", [](In, Out out) { out.status = 403; });
    server.Get("/page/set.gz",
               [](In, Out out) { out.set_content("<html>Sign in to the network</html>", "text/html"); });
    server.Get("/wrong/set.gz", [&](In, Out out) { out.set_content(content + "!", "application/gzip"); });
    server.Get("/(cut|stall)/set.gz", [&](In in, Out out) {
      out.set_content_provider(
          content.size(), "application/gzip",
          [&, stall = in.matches[1] == "stall"](std::size_t, std::size_t, httplib::DataSink& sink) {
            sink.write(content.data(), 100);
            while (stall && !closing) std::this_thread::sleep_for(std::chrono::milliseconds(10));
            return false;
          });
    });
    port = server.bind_to_any_port("127.0.0.1");
    thread = std::thread([&] { server.listen_after_bind(); });
    server.wait_until_ready();
  }
  ~Download() override {
    closing = true;
    server.stop();
    thread.join();
  }

  DownloadPlan from(const std::vector<std::string>& mirrors) {
    DownloadPlan plan{{}, {{"set.gz", md5_of(content)}}, scratch / "cache", std::chrono::milliseconds(1500)};
    for (const std::string& mirror : mirrors)
      plan.mirrors.push_back(fmt::format("http://127.0.0.1:{}/{}/", port, mirror));
    return plan;
  }

  Scratch scratch;
  Control control;
  std::string content = std::string(50'000, 'x');
  httplib::Server server;
  std::atomic<bool> closing = false;
  int port = 0;
  std::thread thread;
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

TEST_F(Download, AServerThatRefusesTheConnectionIsNamed) {
  server.stop();
  EXPECT_REFUSED(download(from({"good"}), control), "could not be reached");
}

TEST_F(Download, GoesThroughTheProxyOfTheEnvironment) {
  bool proxied = false;
  httplib::Server proxy;
  proxy.set_pre_routing_handler([&](const httplib::Request& in, httplib::Response& out) {
    proxied = in.target.starts_with("http://127.0.0.1");
    out.set_content(content, "application/gzip");
    return httplib::Server::HandlerResponse::Handled;
  });
  set_variable("no_proxy", "none");
  set_variable("http_proxy", fmt::format("http://127.0.0.1:{}", proxy.bind_to_any_port("127.0.0.1")));
  std::thread serving([&] { proxy.listen_after_bind(); });
  proxy.wait_until_ready();
  EXPECT_NO_THROW(download(from({"forbidden"}), control));
  proxy.stop();
  serving.join();
  EXPECT_TRUE(proxied);
}

TEST_F(Download, CanBeCancelledWhileTheServerStalls) {
  Control impatient([&](const Stage& stage) { stage.fraction > 0 ? impatient.request_stop() : void(); });
  EXPECT_THROW(download(from({"stall", "good"}), impatient), Cancelled);
  EXPECT_TRUE(std::filesystem::is_empty(scratch / "cache"));
}

}  // namespace
}  // namespace breakeven::testing
