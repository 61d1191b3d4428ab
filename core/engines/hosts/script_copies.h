#pragma once

#include "core/protocol/wire/json.h"

namespace breakeven {

// Takes the digests of a far script's code out of the reply to `prepare`, and warns there of each file that
// differs from the one beside `script` here. Gives this computer's copies.
Names compare_copies(Json& reply, const std::string& script, const std::string& host);

}  // namespace breakeven
