// Windows: what the user's settings say of proxies and of Pythons.
#include <windows.h>
// The others need windows.h first.
#include <winhttp.h>

#include <array>
#include <atomic>

#include "core/basics/scope_exit.h"
#include "core/platform/files.h"
#include "core/platform/proxy.h"
#include "core/platform/system.h"

namespace breakeven::os {
namespace {

namespace fs = std::filesystem;

// WinHTTP's texts are the caller's to free.
std::string take_text(wchar_t* text) {
  const ScopeExit release([&] { GlobalFree(text); });
  return text == nullptr ? "" : utf8(fs::path(text));
}

// The list of proxies that the automatic script gives, which is empty for none. Nothing without a script.
std::optional<std::string> ask_script(const std::string& address, const std::string& script, bool detect) {
  // Detection is on by default, and takes seconds to fail on most networks, so it fails only once.
  static std::atomic<bool> undetectable = false;
  const std::wstring script_address = path_from(script).wstring();
  WINHTTP_AUTOPROXY_OPTIONS options{};
  if (!script.empty()) {
    options.dwFlags = WINHTTP_AUTOPROXY_CONFIG_URL;
    options.lpszAutoConfigUrl = script_address.c_str();
  } else if (detect && !undetectable) {
    options.dwFlags = WINHTTP_AUTOPROXY_AUTO_DETECT;
    options.dwAutoDetectFlags = WINHTTP_AUTO_DETECT_TYPE_DHCP | WINHTTP_AUTO_DETECT_TYPE_DNS_A;
  } else {
    return std::nullopt;
  }
  HINTERNET session = WinHttpOpen(L"Breakeven", WINHTTP_ACCESS_TYPE_NO_PROXY, nullptr, nullptr, 0);
  if (session == nullptr) return std::nullopt;
  const ScopeExit close([&] { WinHttpCloseHandle(session); });
  WinHttpSetTimeouts(session, 10'000, 10'000, 10'000, 10'000);
  WINHTTP_PROXY_INFO answer{};
  while (!WinHttpGetProxyForUrl(session, path_from(address).c_str(), &options, &answer)) {
    if (GetLastError() != ERROR_WINHTTP_LOGIN_FAILURE || options.fAutoLogonIfChallenged) {
      undetectable = script.empty();
      return std::nullopt;
    }
    options.fAutoLogonIfChallenged = TRUE;
  }
  take_text(answer.lpszProxyBypass);
  return take_text(answer.lpszProxy);
}

std::vector<std::wstring> keys_below(HKEY root, const std::wstring& path) {
  std::vector<std::wstring> keys;
  HKEY key = nullptr;
  if (RegOpenKeyExW(root, path.c_str(), 0, KEY_READ, &key) != ERROR_SUCCESS) return keys;
  std::array<wchar_t, 256> name{};
  while (RegEnumKeyW(key, static_cast<DWORD>(keys.size()), name.data(), static_cast<DWORD>(name.size())) ==
         ERROR_SUCCESS) {
    keys.push_back(path + L"\\" + name.data());
  }
  RegCloseKey(key);
  return keys;
}

fs::path path_in_registry(HKEY root, const std::wstring& key, const wchar_t* value) {
  std::array<wchar_t, 2048> text{};
  DWORD bytes = sizeof text;
  const LSTATUS status = RegGetValueW(root, key.c_str(), value, RRF_RT_REG_SZ, nullptr, text.data(), &bytes);
  return status == ERROR_SUCCESS ? fs::path(text.data()) : fs::path();
}

}  // namespace

std::optional<std::string> proxy(const std::string& address) {
  WINHTTP_CURRENT_USER_IE_PROXY_CONFIG config{};
  if (!WinHttpGetIEProxyConfigForCurrentUser(&config)) return std::nullopt;
  const std::string fixed = take_text(config.lpszProxy);
  const std::string bypass = take_text(config.lpszProxyBypass);
  const auto scripted = ask_script(address, take_text(config.lpszAutoConfigUrl), config.fAutoDetect != FALSE);
  return scripted ? proxy_from_lists(address, *scripted, "") : proxy_from_lists(address, fixed, bypass);
}

std::vector<fs::path> registered_pythons() {
  std::vector<fs::path> found;
  for (HKEY root : {HKEY_CURRENT_USER, HKEY_LOCAL_MACHINE}) {
    for (const std::wstring& company : keys_below(root, L"Software\\Python")) {
      for (const std::wstring& tag : keys_below(root, company)) {
        const fs::path program = path_in_registry(root, tag + L"\\InstallPath", L"ExecutablePath");
        const fs::path folder = path_in_registry(root, tag + L"\\InstallPath", nullptr);
        if (!program.empty() || !folder.empty())
          found.push_back(program.empty() ? folder / "python.exe" : program);
      }
    }
  }
  return found;
}

}  // namespace breakeven::os
