// Fits a few convex polygons around the visible texels of a card, for trimming it.
#pragma once

#include <functional>

#include "content/geometry/polygon.h"

namespace drawbench {

struct OutlineLimits {
    // The corners to aim for in each piece, and the most pieces.
    int corners = 8;
    int pieces = 4;
    // How many texels to keep around everything solid.
    double margin = 1;
};

// Convex pieces that do not overlap, lie in `card`, and cover every solid texel. Coordinates are in texels.
std::vector<Polygon> findOutline(const Polygon& card, const std::function<bool(int x, int y)>& isSolid,
                                 const OutlineLimits& limits);

}  // namespace drawbench
