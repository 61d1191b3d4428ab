#include "core/opencl/tuning.h"

#include <clblast.h>

#include <cmath>
#include <map>

#include "core/basics/hash.h"
#include "core/basics/statistics.h"
#include "core/opencl/products.h"
#include "core/platform/files.h"
#include "core/protocol/timing.h"

namespace breakeven::opencl {
namespace {

constexpr double search_seconds = 15;

using Parameters = std::unordered_map<std::string, std::size_t>;

// Parameters by CLBlast kernel. A kernel that is not named keeps CLBlast's own.
struct Candidate {
  std::string name;
  std::map<std::string, Parameters> kernels;
};

// A work-group computes a tile of m × n with `items_m` × `items_n` work-items and vectors of those widths.
Candidate tiled(std::size_t m, std::size_t n, std::size_t items_m, std::size_t items_n, std::size_t vector_m,
                std::size_t vector_n, bool local) {
  const std::size_t cached = local ? 1 : 0;
  Candidate candidate{
      fmt::format("{}×{} tiles, {}×{} items{}", m, n, items_m, items_n, local ? ", local memory" : "")};
  candidate.kernels["Xgemm"] = {
      {"GEMMK", 0},       {"KREG", 1},        {"KWG", 16},        {"KWI", 2},
      {"MWG", m},         {"NWG", n},         {"MDIMC", items_m}, {"NDIMC", items_n},
      {"MDIMA", items_m}, {"NDIMB", items_n}, {"VWM", vector_m},  {"VWN", vector_n},
      {"SA", cached},     {"SB", cached},     {"STRM", 0},        {"STRN", 0}};
  candidate.kernels["GemmRoutine"] = {{"XGEMM_MIN_INDIRECT_SIZE", items_m == 1 ? 0 : 128}};
  return candidate;
}

// The likeliest come first, since the search ends with its time.
std::vector<Candidate> candidates_for(const Device& device) {
  const Candidate defaults{"CLBlast's defaults"};
  if (!device.gpu) return {tiled(32, 8, 1, 1, 16, 8, false), tiled(16, 4, 1, 1, 8, 4, false), defaults};
  return {defaults,
          tiled(64, 64, 8, 8, 4, 4, true),
          tiled(64, 64, 16, 16, 2, 2, true),
          tiled(64, 64, 8, 8, 4, 4, false),
          tiled(32, 32, 8, 8, 4, 4, true),
          tiled(128, 64, 16, 8, 4, 4, true),
          tiled(32, 64, 8, 8, 4, 4, false),
          tiled(64, 32, 16, 8, 2, 2, true),
          tiled(128, 128, 16, 16, 4, 4, true),
          {"direct kernel only", {{"GemmRoutine", {{"XGEMM_MIN_INDIRECT_SIZE", 100'000}}}}}};
}

// Applies candidates, each over CLBlast's own parameters.
class Chooser {
 public:
  Chooser(Device& device, const std::vector<Candidate>& candidates) : device_(device) {
    for (const Candidate& candidate : candidates) {
      for (const auto& [kernel, parameters] : candidate.kernels) {
        clblast::RetrieveParameters(device.handle(), kernel, clblast::Precision::kSingle, defaults_[kernel]);
      }
    }
  }

  void apply(const Candidate& candidate) const {
    for (const auto& [kernel, parameters] : defaults_) {
      const auto own = candidate.kernels.find(kernel);
      clblast::OverrideParameters(device_.handle(), kernel, clblast::Precision::kSingle,
                                  own == candidate.kernels.end() ? parameters : own->second);
    }
  }

 private:
  Device& device_;
  std::map<std::string, Parameters> defaults_;
};

// Seconds for the three products of one dense layer's step, or nothing if one fails or comes out wrong.
std::optional<double> try_out(Device& device, const Control& control) {
  constexpr std::size_t batch = 512;
  constexpr std::size_t inputs = 784;
  constexpr std::size_t outputs = 256;
  std::vector<float> values(batch * inputs);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(mix_bits(i) % 17) - 8;
  const auto entry = [&](const Matrix& m, std::size_t row, std::size_t column) {
    return values[m.transposed ? (column * m.rows) + row : (row * m.columns) + column];
  };
  try {
    const std::size_t bytes = values.size() * sizeof(float);
    const cl::Buffer in = make_buffer(device, bytes);
    const cl::Buffer out = make_buffer(device, bytes);
    const cl::Buffer scratch = make_buffer(device, 8 * bytes);
    for (const cl::Buffer& buffer : {in, out})
      check(device.queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, bytes, values.data()), "Copying");
    double seconds = 0;
    for (const auto& pair :
         {std::pair(Matrix{in(), 0, batch, inputs}, Matrix{in(), 0, inputs, outputs, true}),
          std::pair(Matrix{in(), 0, batch, outputs}, Matrix{in(), 0, outputs, inputs}),
          std::pair(Matrix{in(), 0, outputs, batch, true}, Matrix{in(), 0, batch, inputs})}) {
      const Matrix& a = pair.first;
      const Matrix& b = pair.second;
      const auto product = [&] {
        multiply(device, a, b, 0, {out(), 0, a.rows, b.columns}, [&](std::size_t) { return scratch(); });
      };
      product();
      std::vector<float> result(a.rows * b.columns);
      check(device.queue.enqueueReadBuffer(out, CL_TRUE, 0, result.size() * sizeof(float), result.data()),
            "Copying");
      // Small whole numbers sum exactly, in any order.
      for (std::size_t at = 0; at < result.size(); at += 499) {
        float expected = 0;
        for (std::size_t k = 0; k < a.columns; ++k)
          expected += entry(a, at / b.columns, k) * entry(b, k, at % b.columns);
        if (result[at] != expected) return std::nullopt;
      }
      seconds += median(time_each({[&] { check(device.queue.finish(), "Waiting"); }}, 5, control, product));
    }
    return seconds;
  } catch (const Cancelled&) {
    throw;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

std::filesystem::path cache_file(const Device& device) {
  const std::string identity = fmt::format("{}|{}|{}.{}.{}", device.handle.getInfo<CL_DEVICE_NAME>(),
                                           device.handle.getInfo<CL_DRIVER_VERSION>(), CLBLAST_VERSION_MAJOR,
                                           CLBLAST_VERSION_MINOR, CLBLAST_VERSION_PATCH);
  return cache_folder() / "opencl" / (fingerprint(identity) + ".txt");
}

}  // namespace

Tuning tune_products(int index, Control& control) {
  static std::map<int, Tuning> done;
  if (const auto found = done.find(index); found != done.end())
    return {found->second.choice, false, found->second.skipped};
  Device& target = device(index);
  const std::vector<Candidate> candidates = candidates_for(target);
  const Chooser chooser(target, candidates);
  const std::filesystem::path file = cache_file(target);
  std::error_code ignored;
  auto best = std::ranges::find(
      candidates, std::filesystem::exists(file, ignored) ? read_file(file, 4096) : "", &Candidate::name);
  Tuning tuning{.searched = best == candidates.end()};
  if (tuning.searched) {
    best = candidates.begin();
    double best_seconds = HUGE_VAL;
    const double start = steady_seconds();
    for (auto next = candidates.begin();
         next != candidates.end() && steady_seconds() - start < search_seconds; ++next) {
      const double fraction =
          std::max((steady_seconds() - start) / search_seconds,
                   static_cast<double>(next - candidates.begin()) / static_cast<double>(candidates.size()));
      control.report(
          {Note("Tuning matrix products for opencl:{index} (first use only)", index), fraction, true});
      control.throw_if_stopping();
      tuning.skipped = control.take_skip();
      if (tuning.skipped) break;
      chooser.apply(*next);
      if (const auto seconds = try_out(target, control); seconds && *seconds < best_seconds) {
        best = next;
        best_seconds = *seconds;
      }
    }
    try {
      make_folder(file.parent_path());
      if (!tuning.skipped && std::isfinite(best_seconds)) write_file(file, best->name);
    } catch (const InputError&) {
      // Ignored: without a cache the next run searches again.
    }
  }
  chooser.apply(*best);
  tuning.choice = best->name;
  return done[index] = tuning;
}

}  // namespace breakeven::opencl
