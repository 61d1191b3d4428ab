#include "core/data/download.h"

#include <cpr/cpr.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <array>
#include <span>

#include "core/basics/errors.h"
#include "core/data/content.h"
#include "core/platform/files.h"
#include "core/platform/system.h"

namespace breakeven {
namespace {

constexpr std::int64_t largest_download = 200'000'000;

bool has_file(const DownloadPlan& plan, const RemoteFile& file) {
  try {
    return md5_of(read_file(plan.folder / file.name, largest_download)) == file.md5;
  } catch (const InputError&) {
    return false;
  }
}

// The libcurl that ships with the app knows only where certificates lay on the machine that built it.
void use_system_settings(cpr::Session& session, const std::string& address) {
  for (const char* bundle :
       {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/cert.pem"}) {
    if (std::error_code error; !os::variable("SSL_CERT_FILE") && std::filesystem::exists(bundle, error)) {
      curl_easy_setopt(session.GetCurlHolder()->handle, CURLOPT_CAINFO, bundle);
      break;
    }
  }
  if (const auto proxy = os::proxy(); proxy && !address.starts_with("http://127.")) {
    session.SetProxies({{"http", *proxy}, {"https", *proxy}});
  }
}

// Returns what went wrong, or nothing once `body` holds the right bytes.
std::optional<std::string> fetch(const std::string& address, const RemoteFile& file, const DownloadPlan& plan,
                                 const Control& control, std::string& body) {
  const double patience = std::chrono::duration<double>(plan.patience).count();
  double last_news = steady_seconds();
  const auto stalled = [&] { return steady_seconds() - last_news > patience; };
  cpr::Session session;
  session.SetUrl(cpr::Url{address});
  session.SetRedirect(cpr::Redirect{10L});
  session.SetAcceptEncoding({cpr::AcceptEncodingMethods::disabled});  // the checksum is of the packed bytes
  use_system_settings(session, address);
  session.SetProgressCallback(
      cpr::ProgressCallback([&](cpr::cpr_pf_arg_t total, cpr::cpr_pf_arg_t done, auto, auto, auto) {
        control.report({"Downloading " + file.name,
                        total > 0 ? std::optional(static_cast<double>(done) / static_cast<double>(total))
                                  : std::nullopt});
        return !control.stopping() && !stalled();
      }));
  const cpr::Response response = session.Download(cpr::WriteCallback([&](std::string_view data, auto) {
    last_news = steady_seconds();
    return std::ssize(body += data) <= largest_download;
  }));
  control.throw_if_stopping();
  if (response.status_code >= 400) return fmt::format("answered with status {}", response.status_code);
  if (response.error && stalled()) return fmt::format("sent nothing for {} s", patience);
  if (response.error && !body.empty()) return fmt::format("broke off after {} bytes", body.size());
  if (response.error) return "could not be reached (" + response.error.message + ")";
  if (md5_of(body) == file.md5) return std::nullopt;
  const bool page = foreign_content(body.substr(0, sniffed_bytes)).value_or("").starts_with("a web page");
  return page ? "sent a web page in place of the data" : "sent a file with the wrong checksum";
}

}  // namespace

std::string md5_of(std::string_view bytes) {
  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  unsigned size = 0;
  if (EVP_Digest(bytes.data(), bytes.size(), digest.data(), &size, EVP_md5(), nullptr) != 1) {
    refuse(
        "This system's OpenSSL offers no MD5, so downloads cannot be checked. Open a local copy of the "
        "data.");
  }
  return fmt::format("{:02x}", fmt::join(std::span(digest).first(size), ""));
}

void download(const DownloadPlan& plan, const Control& control) {
  make_folder(plan.folder);
  for (const RemoteFile& file : plan.files) {
    if (has_file(plan, file)) continue;
    std::vector<std::string> answers;
    for (const std::string& mirror : plan.mirrors) {
      std::string body;
      const auto problem = fetch(mirror + file.name, file, plan, control, body);
      if (!problem) {
        write_file(plan.folder / file.name, body);
        break;
      }
      answers.push_back(mirror + " " + *problem);
    }
    if (answers.size() == plan.mirrors.size()) {
      refuse("Could not download {}: {}. Try again, or open a local file or folder with the data.", file.name,
             fmt::join(answers, "; "));
    }
  }
}

}  // namespace breakeven
