#include "core/measure/judge/hardware_doubts.h"

#include <array>
#include "core/basics/stored.h"

namespace breakeven {
namespace {

std::string fact_of(const ContenderResult& contender, const char* key) {
  return contender.facts.contains(key) ? contender.facts.at(key) : "";
}

void add_cpu_doubts(Notes& doubts, const Machine& machine, const ContenderResult& contender) {
  const Plan& asked = contender.plan;
  if (machine.slower_cores > 0 && contender.threads > machine.fastest_cores() && !asked.search_threads) {
    doubts.push_back(coded("hardware:slower-cores", machine.fastest_cores(), contender.threads.value_or(0)));
  }
  if (asked.threads && fact_of(contender, fact::blas_threads) == fact::automatic) {
    doubts.push_back(coded("hardware:accelerate-threads", *asked.threads));
  }
  if (fact_of(contender, fact::convolution) == fact::nnpack) {
    doubts.push_back(coded("hardware:nnpack"));
  }
}

// On M1 and M2, a product that sums this many terms, with both other sides of 16 or more, can add stray
// memory (pytorch/pytorch#177116). From 2.14 only this very length does.
bool has_wrong_product(const ModelSize& model, std::int64_t batch, bool mended) {
  constexpr std::int64_t long_sum = 32'767;
  return std::ranges::any_of(model.dense_layers, [&](const DenseLayer& layer) {
    const std::array sides{batch * layer.positions, layer.inputs, layer.outputs};
    return std::ranges::min(sides) >= 16 &&
           (mended ? std::ranges::count(sides, long_sum) > 0 : std::ranges::max(sides) >= long_sum);
  });
}

void add_mps_doubts(Notes& doubts, const Result& result, const ContenderResult& contender) {
  const ModelSize model = model_size(result.experiment, result.data.shape);
  const std::int64_t batch = batch_of(result.experiment, result.data.shape);
  const std::string version = contender.plan.engine == EngineKind::python ? fact_of(contender, fact::pytorch)
                                                                          : result.machine.libtorch;
  const bool mended = version_at_least(version, 2, 14);
  const std::string chip = machine_of(result, contender).cpu + " ";
  if ((chip.starts_with("Apple M1 ") || chip.starts_with("Apple M2 ")) &&
      (has_wrong_product(model, batch, mended) ||
       has_wrong_product(model, result.data.shape.count % batch, mended))) {
    doubts.push_back(mended ? coded("hardware:mps-exact-sum", version)
                            : coded("hardware:mps-long-sum", version));
  }
  if (model.convolves && batch >= 65'536) {  // pytorch/pytorch#96225
    doubts.push_back(coded("hardware:mps-convolution"));
  }
}

}  // namespace

Notes hardware_doubts(const Result& result, const ContenderResult& contender) {
  Notes doubts;
  const Machine& machine = machine_of(result, contender);
  if (contender.contender.type() == DeviceType::cpu) add_cpu_doubts(doubts, machine, contender);
  if (contender.contender.type() == DeviceType::mps) add_mps_doubts(doubts, result, contender);
  if (machine.cpu.starts_with("Apple") && fact_of(contender, fact::built_for) == "x86_64") {
    doubts.push_back(coded("hardware:rosetta"));
  }
  return doubts;
}

// The desktop and the driver take their part of a card too, so the warning comes well before it is full.
std::optional<Note> full_card_doubt(const Result& result, std::size_t contender,
                                    const std::vector<std::int64_t>& peaks, const DeviceList& devices) {
  for (const DeviceId& id : result.contenders.at(contender).contender.devices) {
    const DeviceInfo* card = devices.find(devices.card_of(id));
    if (card == nullptr || card->shares_memory || !card->memory_bytes) continue;
    double used = 0;
    for (std::size_t i = 0; i < peaks.size(); ++i) {
      const std::vector<DeviceId>& theirs = result.contenders.at(i).contender.devices;
      if (std::ranges::any_of(theirs,
                              [&](const DeviceId& each) { return devices.card_of(each) == card->id; }))
        used += static_cast<double>(peaks[i]) / static_cast<double>(theirs.size());
    }
    if (const auto size = static_cast<double>(*card->memory_bytes); used >= 0.8 * size) {
      return coded("hardware:full-card", used, size);
    }
  }
  return std::nullopt;
}

std::optional<Note> known_fault(const ContenderResult& contender) {
  const auto found = std::ranges::find(contender.warnings, Severity::fault, severity_of);
  return found == contender.warnings.end() ? std::nullopt : std::optional(*found);
}

bool is_handicapped(const ContenderResult& contender) {
  return has_code(contender.warnings, "hardware:nnpack") ||
         has_code(contender.warnings, "hardware:slower-cores");
}

}  // namespace breakeven
