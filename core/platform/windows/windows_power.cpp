// Windows: the battery, power modes, standby and throttling.
#include <windows.h>

#include <array>
#include <atomic>
#include <chrono>
#include <mutex>
#include <thread>

#include "core/platform/system.h"

namespace breakeven::os {
namespace {

// By name, because Windows Server lacks one of these functions and mingw-w64's headers both.
template <typename Function>
Function power_function(const char* name) {
  return reinterpret_cast<Function>(library_function("powrprof.dll", name));
}

std::optional<SYSTEM_POWER_STATUS> power_status() {
  SYSTEM_POWER_STATUS status{};
  return GetSystemPowerStatus(&status) ? std::optional(status) : std::nullopt;
}

// With the flag in the control mask and not in the state, Windows never throttles; with neither, it decides.
void forbid_throttling(bool forbidden) {
  PROCESS_POWER_THROTTLING_STATE state{.Version = PROCESS_POWER_THROTTLING_CURRENT_VERSION};
  if (forbidden) state.ControlMask = PROCESS_POWER_THROTTLING_EXECUTION_SPEED;
  SetProcessInformation(GetCurrentProcess(), ProcessPowerThrottling, &state, sizeof state);
}

std::atomic<int> latest_mode = -1;

void WINAPI note_mode(int mode, void* /*context*/) { latest_mode = mode; }

// An EFFECTIVE_POWER_MODE, or -1. Windows tells it only by calling back: soon after registering, and at each
// change.
int effective_mode() {
  static std::once_flag registered;
  std::call_once(registered, [] {
    const auto watch = power_function<HRESULT(WINAPI*)(ULONG, decltype(&note_mode), void*, void**)>(
        "PowerRegisterForEffectivePowerModeNotifications");
    void* registration = nullptr;
    if (watch == nullptr || FAILED(watch(1, note_mode, nullptr, &registration))) return;
    for (int waits = 0; waits < 50 && latest_mode < 0; ++waits)
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
  });
  return latest_mode;
}

double seconds_working() {
  ULONGLONG ticks = 0;  // of 100 ns
  QueryUnbiasedInterruptTime(&ticks);
  return static_cast<double>(ticks) * 1e-7;
}

// Under Modern Standby a closed lid freezes desktop programs while the system goes on working. Windows
// announces that a few seconds ahead, and may announce the end only after the program runs again.
class Standby {
 public:
  Standby() {
    const auto watch =
        power_function<DWORD(WINAPI*)(DWORD, void*, void**)>("PowerRegisterSuspendResumeNotification");
    constexpr DWORD by_callback = 2;
    void* registration = nullptr;
    if (watch != nullptr) watch(by_callback, &subscription_, &registration);
  }

  double seconds() {
    const std::scoped_lock lock(mutex_);
    return past_ + (since_ ? seconds_working() - *since_ : 0);
  }

 private:
  static ULONG CALLBACK notified(void* context, ULONG event, void* /*setting*/) {
    auto& self = *static_cast<Standby*>(context);
    const std::scoped_lock lock(self.mutex_);
    if (self.since_) self.past_ += seconds_working() - *self.since_;
    self.since_ = event == PBT_APMSUSPEND ? std::optional(seconds_working()) : std::nullopt;
    return 0;
  }

  struct Subscription {  // DEVICE_NOTIFY_SUBSCRIBE_PARAMETERS
    decltype(&notified) callback;
    void* context;
  };

  std::mutex mutex_;
  double past_ = 0;
  std::optional<double> since_;
  Subscription subscription_{notified, this};
};

}  // namespace

std::optional<bool> on_battery() {
  constexpr BYTE unknown = 255;
  const auto status = power_status();
  return status && status->ACLineStatus != unknown ? std::optional(status->ACLineStatus == 0) : std::nullopt;
}

std::optional<PowerMode> power_mode() {
  constexpr std::array names{"Battery saver", "Best power efficiency", "Balanced", "High performance",
                             "Best performance"};
  // Battery saver is the fourth byte, which older headers call Reserved1 and newer ones SystemStatusFlag.
  const auto status = power_status();
  const int mode = status && reinterpret_cast<const BYTE*>(&*status)[3] == 1 ? 0 : effective_mode();
  if (mode < 0 || mode >= std::ssize(names)) return std::nullopt;
  return PowerMode{names.at(mode), mode <= 1};
}

double seconds_asleep() {
  static auto* const standby = new Standby;  // Windows may call it while the program ends
  return (static_cast<double>(GetTickCount64()) * 1e-3) - seconds_working() + standby->seconds();
}

Token run_at_full_speed() {
  forbid_throttling(true);
  return {GetCurrentProcess(), [](void*) { forbid_throttling(false); }};
}

// The execution state belongs to a thread: the token must be dropped on the thread that took it.
Token stay_awake() {
  SetThreadExecutionState(ES_CONTINUOUS | ES_SYSTEM_REQUIRED | ES_DISPLAY_REQUIRED);
  return {GetCurrentProcess(),
          [speed = run_at_full_speed()](void*) { SetThreadExecutionState(ES_CONTINUOUS); }};
}

}  // namespace breakeven::os
