// What only Windows does. ./dev wine-check runs these too.
#include <gtest/gtest.h>
#include <windows.h>

#include <future>
#include <thread>

#include "core/platform/system.h"
#include "tests/support/scratch.h"

namespace breakeven::testing {
namespace {

// As a picture viewer does.
os::Token hold_open(const std::filesystem::path& file, DWORD sharing) {
  return {CreateFileW(file.c_str(), GENERIC_READ, sharing, nullptr, OPEN_EXISTING, 0, nullptr), CloseHandle};
}

TEST(Windows, AFileThatAViewerHoldsIsNamedAndKept) {
  for (const DWORD sharing : {FILE_SHARE_READ, FILE_SHARE_READ | FILE_SHARE_WRITE}) {
    const Scratch scratch;
    const auto file = scratch.write("out/chart.png", "old");
    const os::Token viewer = hold_open(file, sharing);
    EXPECT_REFUSED(write_file(file, "new"), "another program has it open");
    EXPECT_EQ(read_file(file, 10), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch / "out"), {}), 1);
  }
}

TEST(Windows, AFileThatAScannerHoldsForAMomentIsReplaced) {
  const Scratch scratch;
  const auto file = scratch.write("chart.png", "old");
  const auto scanner = std::async(std::launch::async, [held = hold_open(file, FILE_SHARE_READ)]() mutable {
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    held.reset();
  });
  write_file(file, "new");
  EXPECT_EQ(read_file(file, 10), "new");
}

TEST(Windows, AChildEndsWithItsTie) {
  std::wstring command =
      L"\"" + (os::executable().parent_path() / "scripted-helper.exe").wstring() + L"\" deaf";
  STARTUPINFOW startup{.cb = sizeof(STARTUPINFOW)};
  PROCESS_INFORMATION child{};
  ASSERT_TRUE(CreateProcessW(nullptr, command.data(), nullptr, nullptr, FALSE, 0, nullptr, nullptr, &startup,
                             &child));
  const os::Token process(child.hProcess, CloseHandle);
  const os::Token thread(child.hThread, CloseHandle);
  os::Token tie = os::tie_to_this_process(static_cast<int>(child.dwProcessId));
  EXPECT_EQ(WaitForSingleObject(process.get(), 100), DWORD{WAIT_TIMEOUT});
  tie.reset();
  EXPECT_EQ(WaitForSingleObject(process.get(), 60'000), WAIT_OBJECT_0);
}

TEST(Windows, TheProcessorThatRunsTheseTestsIsNotEmulated) { EXPECT_FALSE(os::is_emulated()); }

TEST(Windows, PythonsAreReadFromTheRegistry) {
  const std::wstring program = path_from(R"(C:\张三 Li\python.exe)").wstring();
  RegSetKeyValueW(HKEY_CURRENT_USER, LR"(Software\Python\BreakevenTest\3.12\InstallPath)", L"ExecutablePath",
                  REG_SZ, program.c_str(), static_cast<DWORD>(2 * (program.size() + 1)));
  EXPECT_EQ(std::ranges::count(os::registered_pythons(), std::filesystem::path(program)), 1);
  RegDeleteTreeW(HKEY_CURRENT_USER, LR"(Software\Python\BreakevenTest)");
}

}  // namespace
}  // namespace breakeven::testing
