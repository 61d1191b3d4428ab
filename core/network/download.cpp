#include "core/network/download.h"

#include <fmt/ranges.h>

#include <array>
#include <span>

#include "core/basics/errors.h"

#include "core/network/digest.h"
#include "core/network/http.h"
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
  const bool page = is_web_page(reply.body.substr(0, 512));
  return {.problem = page ? Note("{server} sent a web page in place of the data", mirror)
                          : Note("{server} sent a file with the wrong checksum", mirror)};
}

}  // namespace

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
