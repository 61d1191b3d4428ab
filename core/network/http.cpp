#include "core/network/http.h"

#include <curl/curl.h>

#include <array>
#include <memory>

#include "core/basics/control.h"
#include "core/basics/encoding.h"
#include "core/basics/errors.h"
#include "core/basics/text.h"
#include "core/platform/proxy.h"
#include "core/platform/system.h"

namespace breakeven {
namespace {

struct Transfer {
  const HttpRequest& request;
  std::string body;
  double last_news = steady_seconds();

  [[nodiscard]] double patience() const { return std::chrono::duration<double>(request.patience).count(); }
  [[nodiscard]] bool stalled() const { return steady_seconds() - last_news > patience(); }
  [[nodiscard]] bool too_large() const { return std::ssize(body) > request.byte_limit; }
};

std::size_t receive(char* data, std::size_t /*one*/, std::size_t size, void* context) {
  auto& transfer = *static_cast<Transfer*>(context);
  transfer.last_news = steady_seconds();
  transfer.body.append(data, size);
  return transfer.too_large() ? 0 : size;
}

int watch(void* context, curl_off_t total, curl_off_t done, curl_off_t /*to_send*/, curl_off_t /*sent*/) {
  const auto& transfer = *static_cast<Transfer*>(context);
  const auto share =
      total > 0 ? std::optional(static_cast<double>(done) / static_cast<double>(total)) : std::nullopt;
  return transfer.request.progress(share) && !transfer.stalled() ? 0 : 1;
}

}  // namespace

// A package's libcurl knows only where certificates lay on the machine that built it, and reads no variable.
// On Windows it asks the system.
std::optional<std::string> certificate_file() {
  if (auto named = os::variable("SSL_CERT_FILE")) return named;
  for (const char* bundle :
       {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem"}) {
    if (std::error_code error; std::filesystem::exists(bundle, error)) return bundle;
  }
  return std::nullopt;
}

HttpReply http_get(const HttpRequest& request) {
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> handle(curl_easy_init(), curl_easy_cleanup);
  if (!handle) fail("libcurl could not be started.");
  const auto set = [&](CURLoption option, auto value) { curl_easy_setopt(handle.get(), option, value); };
  if (const auto file = certificate_file()) set(CURLOPT_CAINFO, file->c_str());
  if (const auto proxy = system_proxy_for(request.address)) set(CURLOPT_PROXY, proxy->c_str());
  Transfer transfer{request};
  std::array<char, CURL_ERROR_SIZE> cause{};
  // No encoding is asked for, since checksums are of the packed bytes.
  set(CURLOPT_URL, request.address.c_str());
  if (const auto first = request.first_byte)
    set(CURLOPT_RANGE, fmt::format("{}-{}", *first, *first + request.range_bytes - 1).c_str());
  set(CURLOPT_USERAGENT, "Breakeven");
  set(CURLOPT_FOLLOWLOCATION, 1L);
  set(CURLOPT_MAXREDIRS, 10L);
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_ERRORBUFFER, cause.data());
  set(CURLOPT_WRITEFUNCTION, receive);
  set(CURLOPT_WRITEDATA, &transfer);
  set(CURLOPT_NOPROGRESS, 0L);
  set(CURLOPT_XFERINFOFUNCTION, watch);
  set(CURLOPT_XFERINFODATA, &transfer);
  const CURLcode code = curl_easy_perform(handle.get());
  long status = 0;
  curl_easy_getinfo(handle.get(), CURLINFO_RESPONSE_CODE, &status);

  if (status >= 400)
    return {.problem = Note("{server} answered with status {status}", request.server, status)};
  if (code == CURLE_OK) return {.body = std::move(transfer.body), .partial = status == 206};
  if (transfer.too_large())
    return {.problem = Note("{server} sent more than {size:bytes}", request.server, request.byte_limit)};
  if (transfer.stalled())
    return {.problem = Note("{server} sent nothing for {seconds} s", request.server, transfer.patience())};
  if (!transfer.body.empty())
    return {.problem = Note("{server} broke off after {bytes} bytes", request.server, transfer.body.size())};
  return {.problem = Note("{server} could not be reached ({cause})", request.server,
                          cause[0] != 0 ? cause.data() : curl_easy_strerror(code))};
}

bool is_web_page(std::string_view start) {
  const std::string text = lower(trim(decode_text(start)));
  return text.starts_with("<!doctype") || text.starts_with("<html") || text.starts_with("<?xml") ||
         text.starts_with("<head");
}

}  // namespace breakeven
