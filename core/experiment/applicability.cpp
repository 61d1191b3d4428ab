#include "core/experiment/applicability.h"

namespace breakeven {

AppliedSettings applicable_settings(const Contender& contender, const Experiment& experiment,
                                    const DataShape& data, const DeviceInfo& device) {
  AppliedSettings applied{contender};
  const auto drop_if = [&](bool condition, std::string_view key, std::string_view reason) {
    const auto& setting = find_setting(contender_settings(), key);
    const std::string value = setting.get(applied.contender);
    if (!condition || value == setting.get(Contender{})) return;
    applied.warnings.push_back(fmt::format("{}={} was not applied: {}.", key, value, reason));
    setting.set(applied.contender, setting.get(Contender{}));
  };
  const DeviceType type = contender.type();
  const bool cuda = type == DeviceType::cuda;
  const bool loader = uses_loader(experiment, contender, data);
  const auto capability = device.facts.contains("compute capability")
                              ? parse_real(device.facts.at("compute capability"))
                              : std::nullopt;
  const bool before_ampere = cuda && capability && *capability < 8;
  const Precision precision = contender.precision;

  drop_if(!cuda && type != DeviceType::xpu, "pin", "only CUDA and XPU devices use pinned memory");
  for (const char* key : {"pin", "workers"})
    drop_if(!loader, key, "the data stays on the device, so there is no loader");
  drop_if(!loader && !contender.resident(), "data",
          "at full batch the regression's points sit on the device");
  for (const char* key : {"cudnn-benchmark", "deterministic"}) {
    drop_if(!cuda, key, "only CUDA devices use cuDNN");
    drop_if(experiment.workload != Workload::cnn, key,
            "only convolutions use cuDNN, and this model has none");
  }
  drop_if(precision == Precision::tf32 && (device.route != "CUDA" || before_ampere), "precision",
          "TF32 needs an NVIDIA card of compute capability 8 or more, so it ran in fp32");
  drop_if(precision == Precision::bf16 && before_ampere, "precision",
          "bf16 needs compute capability 8 or more, so it ran in fp32");
  drop_if(type == DeviceType::opencl || type == DeviceType::dml, "precision",
          "this route computes in fp32 only");

  if (loader && contender.resident()) {
    applied.warnings.emplace_back("data=device was not applied: augmented batches are built on the host.");
    applied.contender.data = DataPlace::host;
  }
  if (type == DeviceType::dml && contender.fused()) {
    applied.warnings.emplace_back("optimizer=fused was not applied: DirectML has no fused optimizer.");
    applied.contender.optimizer = OptimizerForm::standard;
  }
  return applied;
}

}  // namespace breakeven
