#pragma once

#include "base/picture.h"
#include "protocol/assets.h"
#include "scenario/material.h"

namespace drawbench {

struct Transparency {
    // Of the cards' area.
    double share = 0;
    // Of the cards, those that show nothing at all.
    double emptyShare = 0;
};

// Estimated from points on up to 2,000 of the cards.
Transparency transparencyOf(const Mesh& mesh, const Picture& albedo, const Material& material);

// Of any texel, as the source wraps.
std::uint8_t alphaAt(const Picture& albedo, const TextureSource& source, int x, int y);

// The alpha, from 0 to 1, that a texel needs for the material to show it.
float visibleAlpha(const Material& material);

}  // namespace drawbench
