#include "app/backend/backend.h"

#include "core/lab/real_backend.h"

#ifdef BREAKEVEN_HAS_ENGINE
#include "core/training/training.h"
#endif

namespace breakeven {

std::unique_ptr<Backend> make_real_backend() {
#ifdef BREAKEVEN_HAS_ENGINE
  return make_real_backend(Service{torch_greeting(), probe_native_devices, nullptr,
                                   [](const Plan&) { return make_torch_engine(); }});
#else
  return make_real_backend(std::nullopt);
#endif
}

}  // namespace breakeven
