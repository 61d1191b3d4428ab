#pragma once

#include "core/data/bytes/byte_source.h"
#include "core/experiment/dataset.h"

// Text for the transformer, cut into pieces of `text_context` characters. Each different character is a
// class.
namespace breakeven {

// Simple sentences that code makes from a fixed seed, the same on every system and for every count.
Dataset builtin_text(std::int64_t count);

// Its last tenth is held out. Line ends of every system become one kind, and so do accents.
Dataset read_text(ByteSource& source, const std::string& encoding);

}  // namespace breakeven
