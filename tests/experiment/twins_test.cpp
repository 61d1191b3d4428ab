#include <gtest/gtest.h>

#include "core/reports/report.h"
#include "tests/support/scratch.h"

namespace breakeven::testing {
namespace {

TEST(Devices, ACardThatTwoDriversListIsShownRacedAndJoinedOnce) {
  const DeviceId own{DeviceType::opencl, 1};
  DeviceList list{
      {{{DeviceType::opencl, 0}, "Card", "OpenCL on Direct3D", true, false, 9'000'000'000, {}, own},
       {own, "Card", "OpenCL", true, false, 8'000'000'000},
       {{DeviceType::dml}, "Card", "DirectML", true}}};
  link_routes(list);
  EXPECT_EQ(list.best_gpu()->id, own);
  EXPECT_EQ(list.all_gpus(), std::vector{own});
  ASSERT_EQ(device_table(list).rows.size(), 1U);
  EXPECT_EQ(text_of(device_table(list).rows[0][0]), "opencl:1, opencl:0 or dml:0");
  EXPECT_REFUSED(resolve_devices(parse_spec("opencl:0+opencl:1"), list), "are one card");
  EXPECT_EQ(resolve_devices(parse_spec("opencl:0"), list), parse_spec("opencl:0"));
}

}  // namespace
}  // namespace breakeven::testing
