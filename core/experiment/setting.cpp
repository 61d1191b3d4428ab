#include "core/experiment/setting.h"

#include "core/basics/limits.h"

namespace breakeven::setting_detail {
void read(const SettingInfo& info, std::string_view text, std::int64_t& value) {
  const auto min = static_cast<std::int64_t>(info.min);
  const auto max = static_cast<std::int64_t>(info.max);
  const auto given = parse_integer(text);
  if (!given || *given < min || *given > max) {
    if (info.unset.empty())
      refuse("{key} must be a whole number from {least:count} to {most:count}, not {text:quoted}.", info.key,
             min, max, text);
    refuse("{key} must be a whole number from {least:count} to {most:count} or '{unset}', not {text:quoted}.",
           info.key, min, max, info.unset, text);
  }
  value = *given;
}

void read(const SettingInfo& info, std::string_view text, double& value) {
  const auto given = parse_real(text);
  if (!given || *given < info.min || *given > info.max) {
    if (info.unset.empty())
      refuse("{key} must be a number from {least} to {most}, not {text:quoted}.", info.key, info.min,
             info.max, text);
    refuse("{key} must be a number from {least} to {most} or '{unset}', not {text:quoted}.", info.key,
           info.min, info.max, info.unset, text);
  }
  value = *given;
}

void read(const SettingInfo& info, std::string_view text, bool& value) {
  const std::string word = lower(trim(text));
  if (word != "on" && word != "true" && word != "off" && word != "false") {
    refuse("{key} must be on or off, not {text:quoted}.", info.key, text);
  }
  value = word == "on" || word == "true";
}

void read(const SettingInfo& info, std::string_view text, std::string& value) {
  if (std::cmp_greater(text.size(), limits::text_bytes)) {
    refuse("{key} is longer than {limit:count} bytes. Shorten it.", info.key, limits::text_bytes);
  }
  value = text;
}

}  // namespace breakeven::setting_detail
