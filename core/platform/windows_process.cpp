// Windows: files, folders, the environment and shared libraries.
#include <windows.h>
// The others need windows.h first.
#include <fcntl.h>
#include <io.h>
#include <shlobj.h>
#include <winhttp.h>

#include <cstring>

#include "core/basics/text.h"
#include "core/platform/files.h"
#include "core/platform/system.h"

namespace breakeven::os {
namespace {

namespace fs = std::filesystem;

std::string narrow(const wchar_t* text) { return utf8(fs::path(text)); }

fs::path known_folder(REFKNOWNFOLDERID id) {
  PWSTR text = nullptr;
  fs::path folder = SUCCEEDED(SHGetKnownFolderPath(id, 0, nullptr, &text)) ? fs::path(text) : fs::path();
  CoTaskMemFree(text);
  return folder;
}

void* function_in(HMODULE module, const char* function) {
  return module == nullptr ? nullptr : reinterpret_cast<void*>(GetProcAddress(module, function));
}

}  // namespace

Token try_lock(const fs::path& file) {
  HANDLE handle =
      CreateFileW(file.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
  return handle == INVALID_HANDLE_VALUE ? nullptr : Token(handle, CloseHandle);
}

std::optional<std::string> variable(const std::string& key) {
  const wchar_t* value = _wgetenv(path_from(key).c_str());
  if (value == nullptr || *value == L'\0') return std::nullopt;
  return narrow(value);
}

std::vector<std::string> environment() {
  std::vector<std::string> entries;
  wchar_t* block = GetEnvironmentStringsW();
  for (const wchar_t* entry = block; *entry != L'\0'; entry += std::wcslen(entry) + 1)
    entries.push_back(narrow(entry));
  FreeEnvironmentStringsW(block);
  return entries;
}

fs::path user_home() { return known_folder(FOLDERID_Profile); }
fs::path user_data_folder() { return known_folder(FOLDERID_LocalAppData) / "Breakeven"; }

fs::path executable() {
  std::wstring text(32768, L'\0');
  text.resize(GetModuleFileNameW(nullptr, text.data(), static_cast<DWORD>(text.size())));
  return text;
}

// The setting is either "host:port" or a list such as "http=a:1;https=b:2".
std::optional<std::string> proxy() {
  WINHTTP_CURRENT_USER_IE_PROXY_CONFIG config{};
  if (!WinHttpGetIEProxyConfigForCurrentUser(&config)) return std::nullopt;
  const std::string list = config.lpszProxy == nullptr ? "" : narrow(config.lpszProxy);
  for (LPWSTR text : {config.lpszAutoConfigUrl, config.lpszProxy, config.lpszProxyBypass}) GlobalFree(text);
  for (const std::string& entry : split(list, ';')) {
    if (entry.starts_with("https=")) return entry.substr(std::strlen("https="));
    if (!entry.empty() && !contains(entry, "=")) return entry;
  }
  return std::nullopt;
}

void* library_function(const char* library, const char* function) {
  return function_in(LoadLibraryExA(library, nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS), function);
}

void* openmp_function(const char* function) {
  for (const char* runtime : {"libomp.dll", "libiomp5md.dll"}) {
    if (void* found = function_in(GetModuleHandleA(runtime), function)) return found;
  }
  return nullptr;
}

std::FILE* open_file(const fs::path& path, const char* mode) {
  return _wfopen(path.c_str(), fs::path(mode).c_str());
}

bool flush_to_disk(std::FILE* file) { return std::fflush(file) == 0 && _commit(_fileno(file)) == 0; }

// Windows has no such signals; it shows dialogs instead, such as one for a missing library.
void survive_failed_writes() { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX); }

void use_utf8_terminal() { SetConsoleOutputCP(CP_UTF8); }

bool error_stream_is_terminal() { return _isatty(_fileno(stderr)) != 0; }

std::FILE* take_standard_output() {
  const int kept = _dup(_fileno(stdout));
  _dup2(_fileno(stderr), _fileno(stdout));
  _setmode(kept, _O_BINARY);
  _setmode(_fileno(stdin), _O_BINARY);
  return _fdopen(kept, "wb");
}

}  // namespace breakeven::os
