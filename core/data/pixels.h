#pragma once

#include "core/basics/control.h"
#include "core/experiment/dataset.h"

// The ways in which files lay pixels out, and how they are brought to one.
namespace breakeven {

// The square image, grey or in colour, that a row of that many values stands for. Its count is 0.
std::optional<Images> square_of(std::int64_t values);

// From red, green and blue side by side for each pixel.
void split_into_planes(Images& images);
// The same, if the images are smoother that way: a flat row does not say. Returns a sentence on it.
Note settle_colours(Images& images);

void transpose(Images& images);

// Writes the middle of `picture`, a single image, to `place`: scaled by averaging, with the size and the
// channels of `like`.
void fit_picture(const Images& picture, std::span<std::uint8_t> place, const Images& like);
// All of them at that size and in those channels.
Images refitted(const Images& images, const DataShape& shape, const Control& control);

// Stretches a set whose brightest pixel is dark, such as one that counts from 0 to 16.
void stretch_dark(Dataset& data);

}  // namespace breakeven
