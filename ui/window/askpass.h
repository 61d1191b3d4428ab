#pragma once

#include <QString>
#include <optional>

namespace breakeven::ui {

// Puts ssh's question to the user: for a password, or whether to trust a host key. Nothing if it is
// cancelled. ssh starts this program anew for that, so the answer never enters the window's own process.
std::optional<QString> ask_for_ssh(const QString& question);

// The whole of that program. Gives its exit status.
int run_askpass(const QString& question);

}  // namespace breakeven::ui
