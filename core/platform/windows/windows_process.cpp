// Windows: files, folders, the environment, children and shared libraries.
#include <windows.h>
// The others need windows.h first.
#include <fcntl.h>
#include <io.h>
#include <sddl.h>
#include <shlobj.h>

#include <cwchar>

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

Token tie_to_this_process(int process_id) {
  Token job(CreateJobObjectW(nullptr, nullptr), CloseHandle);
  const Token child(OpenProcess(PROCESS_SET_QUOTA | PROCESS_TERMINATE, FALSE, static_cast<DWORD>(process_id)),
                    CloseHandle);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
  return AssignProcessToJobObject(job.get(), child.get()) ? job : nullptr;
}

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
std::optional<fs::path> short_paths_folder() { return known_folder(FOLDERID_ProgramData); }

bool make_private_folder(const fs::path& folder) {
  // Nothing is inherited. The owner has all rights, here and in all that is made inside.
  const wchar_t* rights = L"D:P(A;OICI;FA;;;OW)";
  PSECURITY_DESCRIPTOR descriptor = nullptr;
  if (!ConvertStringSecurityDescriptorToSecurityDescriptorW(rights, SDDL_REVISION_1, &descriptor, nullptr))
    return false;
  const Token held(descriptor, LocalFree);
  SECURITY_ATTRIBUTES attributes{sizeof(SECURITY_ATTRIBUTES), descriptor, FALSE};
  return CreateDirectoryW(folder.c_str(), &attributes) != 0;
}

fs::path executable() {
  std::wstring text(32768, L'\0');
  text.resize(GetModuleFileNameW(nullptr, text.data(), static_cast<DWORD>(text.size())));
  return text;
}

void* library_function(const char* library, const char* function) {
  return function_in(LoadLibraryExA(library, nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS), function);
}

void* loaded_function(const char* function) {
  for (const char* runtime : {"libomp.dll", "libiomp5md.dll"}) {
    if (void* found = function_in(GetModuleHandleA(runtime), function)) return found;
  }
  return nullptr;
}

std::FILE* open_file(const fs::path& path, const char* mode) {
  return _wfopen(path.c_str(), fs::path(mode).c_str());
}

bool flush_to_disk(std::FILE* file) { return std::fflush(file) == 0 && _commit(_fileno(file)) == 0; }

bool is_held_open(const fs::path& path) {
  HANDLE alone = CreateFileW(path.c_str(), GENERIC_READ, 0, nullptr, OPEN_EXISTING, 0, nullptr);
  if (alone == INVALID_HANDLE_VALUE) return GetLastError() == ERROR_SHARING_VIOLATION;
  CloseHandle(alone);
  return false;
}

// Windows has no such signals; it shows dialogs instead, such as one for a missing library.
void survive_failed_writes() { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX); }

void use_utf8_terminal() { SetConsoleOutputCP(CP_UTF8); }

bool error_stream_is_terminal() { return _isatty(_fileno(stderr)) != 0; }

Streams take_standard_streams() {
  const int input = _dup(_fileno(stdin));
  const int output = _dup(_fileno(stdout));
  _dup2(_open("NUL", _O_RDONLY), _fileno(stdin));
  _dup2(_fileno(stderr), _fileno(stdout));
  _setmode(input, _O_BINARY);
  _setmode(output, _O_BINARY);
  return {_fdopen(input, "rb"), _fdopen(output, "wb")};
}

}  // namespace breakeven::os
