#include "core/network/remote_archive.h"

#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <array>
#include <cerrno>
#include <span>

#include "core/basics/errors.h"
#include "core/network/http.h"
#include "core/platform/files.h"
#include "core/platform/system.h"

namespace breakeven {
namespace {

constexpr std::int64_t piece_bytes = 16'000'000;  // the most that an interruption costs

std::int64_t bytes_in(const std::filesystem::path& file) {
  std::error_code error;
  const auto size = std::filesystem::file_size(file, error);
  return error ? 0 : static_cast<std::int64_t>(size);
}

}  // namespace

bool holds_archive(const std::filesystem::path& file, const RemoteArchive& archive, const Control& control) {
  if (bytes_in(file) != archive.bytes) return false;
  const std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> digest(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  EVP_DigestInit(digest.get(), EVP_sha256());
  const File input = open_to_read(file);
  std::vector<char> block(std::size_t{1} << 20U);
  for (std::size_t count = block.size(); count == block.size(); control.throw_if_stopping()) {
    count = std::fread(block.data(), 1, block.size(), input.get());
    EVP_DigestUpdate(digest.get(), block.data(), count);
  }
  std::array<unsigned char, 32> sum{};
  EVP_DigestFinal(digest.get(), sum.data(), nullptr);
  return fmt::format("{:02x}", fmt::join(sum, "")) == archive.sha256;
}

void fetch_archive(const RemoteArchive& archive, const std::filesystem::path& folder, const Control& control,
                   const ArchiveProgress& progress) {
  const std::filesystem::path whole = folder / path_from(archive.name);
  const std::filesystem::path part = folder / path_from(archive.name + ".part");
  if (holds_archive(whole, archive, control)) return;
  for (std::int64_t done = 0; (done = bytes_in(part)) < archive.bytes;) {
    const std::int64_t wanted = std::min(piece_bytes, archive.bytes - done);
    const auto watch = [&](std::optional<double> share) {
      progress(done + static_cast<std::int64_t>(share.value_or(0) * static_cast<double>(wanted)));
      return !control.stopping();
    };
    const HttpReply reply = http_get(
        {Note("the server"), archive.address, archive.bytes, std::chrono::seconds(30), watch, done, wanted});
    control.throw_if_stopping();
    if (reply.problem)
      refuse("Could not download {file}: {cause}. What has arrived is kept, so try again.", archive.name,
             *reply.problem);
    const File file(os::open_file(part, reply.partial ? "ab" : "wb"));
    if (!file || std::fwrite(reply.body.data(), 1, reply.body.size(), file.get()) != reply.body.size() ||
        std::fflush(file.get()) != 0)
      refuse("Cannot write {file}: {cause}. Choose another place.", utf8(part),
             std::generic_category().message(errno));
    if (!reply.partial || reply.body.empty()) break;
  }
  if (std::error_code ignored; !holds_archive(part, archive, control)) {
    std::filesystem::remove(part, ignored);
    refuse("{file} arrived with the wrong checksum, and was deleted. Try again.", archive.name);
  }
  std::filesystem::rename(part, whole);
}

void fetch_archives(const std::vector<RemoteArchive>& archives, const std::filesystem::path& folder,
                    const Control& control) {
  const auto all = static_cast<double>(bytes_of(archives));
  std::int64_t done = 0;
  for (const RemoteArchive& archive : archives) {
    fetch_archive(archive, folder, control, [&](std::int64_t bytes) {
      control.report({Note("Downloading: {done:bytes} of {total:bytes}", done + bytes, all),
                      static_cast<double>(done + bytes) / all});
    });
    done += archive.bytes;
  }
}

std::int64_t bytes_of(const std::vector<RemoteArchive>& archives) {
  std::int64_t sum = 0;
  for (const RemoteArchive& archive : archives) sum += archive.bytes;
  return sum;
}

}  // namespace breakeven
