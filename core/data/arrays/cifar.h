#pragma once

#include "core/data/bytes/items.h"
#include "core/experiment/dataset.h"

// The binary version of CIFAR: records of a label, or in CIFAR-100 a coarse and a fine one, and three
// planes of 32×32. The files have no header.
namespace breakeven {

// 1 or 2 if the file looks like such records, and otherwise 0. Leaves the source where it was.
int cifar_label_bytes(ByteSource& source);

// The files' images, in the order given.
Dataset read_cifar(const Items& files, const Control& control);

}  // namespace breakeven
