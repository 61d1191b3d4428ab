#pragma once

#include <memory>

#include "core/data/bytes/byte_source.h"
#include "core/experiment/dataset.h"
#include "core/experiment/experiment.h"

namespace breakeven {

// Images of one file, an array or a table, without looking for labels elsewhere.
Dataset read_images(ByteSource& source, const std::string& encoding = "");

// `source` is builtin, a named set, a file, a folder or an archive.
Dataset load_data(const std::string& source, const Control& control, const std::string& encoding = "");

// Whether `source` is a path, and so means nothing on another computer.
bool is_data_path(const std::string& source);

// Refuses the experiment of a saved result or map if its data does not lie beside that file.
void require_named_data(const Experiment& experiment);

}  // namespace breakeven
