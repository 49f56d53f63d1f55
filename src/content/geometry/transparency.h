// Measures how much of a mesh's cards (alpha-tested or blended geometry, such as leaves) is transparent.
#pragma once

#include "base/picture.h"
#include "protocol/assets.h"
#include "scenario/material.h"

namespace drawbench {

struct Transparency {
    // The share of the cards' area that is transparent.
    double share = 0;
    // The share of the cards that show nothing at all.
    double emptyShare = 0;
};

// Estimates both shares by sampling points on up to 2,000 of the cards.
Transparency transparencyOf(const Mesh& mesh, const Picture& albedo, const Material& material);

// The alpha at any texel coordinate, with the source's wrap modes applied.
std::uint8_t alphaAt(const Picture& albedo, const TextureSource& source, int x, int y);

// The alpha, from 0 to 1, that a texel needs for the material to show it.
float visibleAlpha(const Material& material);

}  // namespace drawbench
