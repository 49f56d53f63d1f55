#pragma once

#include "scenario/material.h"

namespace drawbench {

// Gives each fully transparent texel the colour of a nearest texel that is not, so that filtering finds no dark fringe.
void bleedColors(Picture& picture);

// The next mip level: an area average in linear light, with each channel apart, as a GPU's own would be.
Picture halve(const Picture& picture, bool srgb);

// The share of texels whose alpha is at least `cutoff`.
double alphaCoverage(const Picture& picture, float cutoff);

// Scales alpha until alphaCoverage() is as near `coverage` as it can be (Castaño, "Computing Alpha Mipmaps", 2010).
void restoreCoverage(Picture& picture, float cutoff, double coverage);

}  // namespace drawbench
