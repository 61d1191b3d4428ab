#include "core/data/download.h"

#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <array>
#include <span>

#include "core/basics/errors.h"
#include "core/data/content.h"
#include "core/data/http.h"
#include "core/platform/files.h"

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

HttpReply fetch(const std::string& mirror, const RemoteFile& file, const DownloadPlan& plan,
                const Control& control) {
  HttpReply reply = http_get({foreign(mirror), mirror + file.name, largest_download, plan.patience,
                              [&](std::optional<double> share) {
                                control.report({Note("Downloading {file}", file.name), share});
                                return !control.stopping();
                              }});
  control.throw_if_stopping();
  if (reply.problem || md5_of(reply.body) == file.md5) return reply;
  const bool page = is_web_page(reply.body.substr(0, sniffed_bytes));
  return {.problem = page ? Note("{server} sent a web page in place of the data", mirror)
                          : Note("{server} sent a file with the wrong checksum", mirror)};
}

std::string digest_of(std::string_view bytes, const EVP_MD* kind) {
  std::array<unsigned char, EVP_MAX_MD_SIZE> digest{};
  unsigned size = 0;
  if (EVP_Digest(bytes.data(), bytes.size(), digest.data(), &size, kind, nullptr) != 1) {
    refuse(
        "This system's OpenSSL offers no MD5, so downloads cannot be checked. Open a local copy of the "
        "data.");
  }
  return fmt::format("{:02x}", fmt::join(std::span(digest).first(size), ""));
}

}  // namespace

std::string md5_of(std::string_view bytes) { return digest_of(bytes, EVP_md5()); }
std::string sha256_of(std::string_view bytes) { return digest_of(bytes, EVP_sha256()); }

void download(const DownloadPlan& plan, const Control& control) {
  make_folder(plan.folder);
  for (const RemoteFile& file : plan.files) {
    if (has_file(plan, file)) continue;
    Notes answers;
    for (const std::string& mirror : plan.mirrors) {
      const HttpReply reply = fetch(mirror, file, plan, control);
      if (!reply.problem) {
        write_file(plan.folder / file.name, reply.body);
        break;
      }
      answers.push_back(*reply.problem);
    }
    if (answers.size() == plan.mirrors.size()) {
      refuse(
          "Could not download {file}: {causes:*; }. Try again, or open a local file or folder with the data.",
          file.name, answers);
    }
  }
}

}  // namespace breakeven
