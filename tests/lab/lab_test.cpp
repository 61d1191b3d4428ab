#include <gtest/gtest.h>

#include "core/lab/lab.h"
#include "core/lab/real_backend.h"
#include "core/reports/report.h"
#include "tests/support/scratch.h"
#include "tests/support/scripted.h"

namespace breakeven::testing {
namespace {

TEST(Lab, AMapNamesItsGpuAndIsNotResumedOnAnother) {
  const Scratch scratch;
  ScriptedWorld world;
  Lab lab(scripted_backend(world));
  Control control;
  const auto ignore = [](const MapResult&, double) {};
  const MapResult map = lab.map(experiment_on({"cpu", "gpu"}), {{10}, {64}, {}, 1}, control, ignore);
  EXPECT_EQ(report_of(map).footer.back(), "CUDA: Scripted card");
  world.devices.devices.back().name = "Another card";
  EXPECT_REFUSED(lab.resume(map, control, ignore), "measured on CUDA: Scripted card");
}

TEST(LeftOutParts, AreTheReasonForAMissingDevice) {
  DeviceList devices = ScriptedWorld::cpu_and_gpu();
  add_left_out_parts(devices, "");
  EXPECT_TRUE(devices.notes.empty());
  add_left_out_parts(devices, "oneDNN OpenCL");
  EXPECT_EQ(devices.notes.size(), 2U);
  EXPECT_REFUSED(resolve_devices(parse_spec("opencl:0"), devices),
                 "OpenCL could not be built on this computer");
}

}  // namespace
}  // namespace breakeven::testing
