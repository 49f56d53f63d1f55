#pragma once

#include <algorithm>
#include <span>

#include "scene/box.h"

namespace drawbench {

// Reorders items so that every aligned run of `leafSize` is compact in space: a k-d tree, split on the longest axis.
template <class Item, class Position>
void sortSpatially(std::span<Item> items, std::size_t leafSize, const Position& position) {
    if (items.size() <= leafSize) return;
    Box box;
    for (const Item& item : items) box.include(position(item));
    const vec3 size = box.size();
    const int flatAxis = size.x >= size.z ? 0 : 2;
    const int axis = size.y > size[flatAxis] ? 1 : flatAxis;
    const std::size_t half = (items.size() + leafSize - 1) / leafSize / 2 * leafSize;
    std::nth_element(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(half), items.end(),
                     [&](const Item& a, const Item& b) { return position(a)[axis] < position(b)[axis]; });
    sortSpatially(items.first(half), leafSize, position);
    sortSpatially(items.subspan(half), leafSize, position);
}

}  // namespace drawbench
