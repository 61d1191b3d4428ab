#include "core/network/digest.h"
#include <fmt/ranges.h>
#include <openssl/evp.h>
#include <array>
#include <span>
#include "core/basics/errors.h"

namespace breakeven {

namespace {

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

}  // namespace breakeven
