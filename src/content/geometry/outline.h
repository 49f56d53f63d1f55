#pragma once

#include <functional>

#include "content/geometry/polygon.h"

namespace drawbench {

struct OutlineLimits {
    int corners = 8;
    int pieces = 4;
    // Texels kept around everything solid.
    double margin = 1;
};

// Convex pieces that do not overlap, lie in `card`, and cover every solid texel. Coordinates are in texels.
std::vector<Polygon> findOutline(const Polygon& card, const std::function<bool(int x, int y)>& isSolid,
                                 const OutlineLimits& limits);

}  // namespace drawbench
