#include <gtest/gtest.h>

#include <algorithm>
#include <thread>

#include "core/platform/graphics_cards.h"
#include "core/platform/machine.h"
#include "core/platform/system.h"
#include "tests/support/scratch.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace breakeven::testing {
namespace {

TEST(Machine, ItsFactsAreInRange) {
  const Machine machine = describe_machine();
  EXPECT_FALSE(machine.cpu.empty());
  EXPECT_GE(machine.cores, 1);
  EXPECT_GE(machine.threads, machine.cores);
  EXPECT_GT(os::free_memory(), 0);
  EXPECT_GE(machine.memory_bytes, os::free_memory());
  EXPECT_TRUE(std::filesystem::exists(os::executable()));
  EXPECT_TRUE(os::user_data_folder().is_absolute());
  EXPECT_GE(machine.fastest_cores(), 1);
}

TEST(Machine, TimeAwakeDoesNotCountAsSleep) {
  const os::Token awake = os::stay_awake();
  const double before = os::seconds_asleep();
  std::this_thread::sleep_for(std::chrono::milliseconds(600));
  EXPECT_NEAR(os::seconds_asleep(), before, 0.4);
}

#ifdef __GLIBC__
TEST(Machine, ASettledAllocatorKeepsABatchsMemoryFromTheFirstStep) {
  os::settle_allocator();
  const auto before = ::mallinfo2();
  auto batch = std::make_unique<std::vector<char>>(16 << 20, 'x');
  const auto during = ::mallinfo2();
  batch.reset();
  EXPECT_EQ(during.hblks, before.hblks);
  EXPECT_EQ(::mallinfo2().arena, during.arena);
}
#endif

TEST(Files, APathMayHoldAnyUnicodeAndSpaces) {
  const Scratch scratch;
  const auto file = scratch.write("数据 é.bin", std::string("a\0\r\n", 4));
  EXPECT_EQ(read_file(file, 10), std::string("a\0\r\n", 4));
  EXPECT_EQ(home_folder(), scratch / "home");
  EXPECT_TRUE(std::ranges::count(os::environment(), "BREAKEVEN_HOME=" + utf8(scratch / "home")));
  EXPECT_REFUSED(read_file(file, 3), "larger than the limit");
}

TEST(Files, ReplacingLeavesNoDraftBehind) {
  const Scratch scratch;
  scratch.write("out/a.json", "old");
  check_writable(scratch / "out/b.json");
  EXPECT_EQ(read_file(scratch.write("out/a.json", "new"), 10), "new");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch / "out"), {}), 1);
  EXPECT_REFUSED(check_writable(scratch / "missing/a.json"), "its folder does not exist");
  EXPECT_REFUSED(write_file(scratch / "out", ""), "it is a folder");
}

TEST(Lock, IsHeldUntilItsTokenGoes) {
  const Scratch scratch;
  os::Token first = os::try_lock(scratch / "lock");
  EXPECT_TRUE(first);
  EXPECT_FALSE(os::try_lock(scratch / "lock"));
  first.reset();
  EXPECT_TRUE(os::try_lock(scratch / "lock"));
}

TEST(GraphicsCards, AMissingGpuComesWithItsReasonAndRemedy) {
  const GraphicsCard old{"GTX 1060", 0, 61};
  const CudaBuild build{13000, 75};
  const GraphicsCard recent{"RTX 4050", 0, 89};
  EXPECT_EQ(newest_cuda_for({true, 0, 13000, {recent}}), 13);
  EXPECT_EQ(newest_cuda_for({true, 0, 13000, {recent, old}}), 12);
  EXPECT_EQ(newest_cuda_for({true, 0, 11080, {recent}}), 0);
  EXPECT_HAS(why_no_cuda({}, build), "no NVIDIA driver is installed");
  EXPECT_HAS(why_no_cuda({true, 0, 12040, {old}}, build),
             "needs CUDA 13.0, and the driver supports 12.4. Update the driver");
  EXPECT_HAS(why_no_cuda({true, 804}, build), "CUDA error 804");
  EXPECT_HAS(why_card_is_unusable(old, build), "Use the CUDA 12 build");
  EXPECT_FALSE(why_card_is_unusable(old, {12090, 50}));
  EXPECT_EQ(os::library_function("no-such-library", "f"), nullptr);
}

TEST(Files, OfSeveralFilesNoneIsWrittenIfOneCannotBe) {
  const Scratch scratch;
  make_folder(scratch / "out/b");
  EXPECT_REFUSED(write_files({{scratch / "out/a", "data"}, {scratch / "out/b", "script"}}), "it is a folder");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch / "out"), {}), 1);
}

TEST(Files, OnlyTheWholeHomeFolderIsHidden) {
  const std::string home = utf8(os::user_home());
  EXPECT_EQ(without_home(fmt::format("'{0}/a' in {0}.", home)), "'~/a' in ~.");
  const std::string others = fmt::format("{0}ice/a {0}.smith/b backup{0}/c", home);
  EXPECT_EQ(without_home(others), others);
}

TEST(DescribedMachine, SaysNothingOfEmulationWhereThereIsNone) {
  EXPECT_EQ(describe_machine().emulated.has_value(), os::is_emulated());
}

}  // namespace
}  // namespace breakeven::testing
