// Mip generation, and the fixes that alpha-tested textures need.
#pragma once

#include "scenario/material.h"

namespace drawbench {

// Gives each fully transparent texel the colour of a nearest texel that is not, so that filtering finds no dark fringe.
void bleedColors(Picture& picture);

// Returns the next mip level: a box filter in linear light, with colour not weighted by alpha, as a GPU's would be.
Picture halve(const Picture& picture, bool srgb);

// The share of texels whose alpha is at least `cutoff`.
double alphaCoverage(const Picture& picture, float cutoff);

// Scales alpha until alphaCoverage() is as near `coverage` as it can be (Castaño, "Computing Alpha Mipmaps", 2010).
void restoreCoverage(Picture& picture, float cutoff, double coverage);

}  // namespace drawbench
