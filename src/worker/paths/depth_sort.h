// Sorts instances by distance on the CPU.
#pragma once

#include <vector>

#include "shaders/interop.h"

namespace drawbench {

struct SortItem {
    uint key;
    uint instance;
    // Where the caller sends the item once sorted: a bucket or a LOD.
    uint list;
};

// The bits of a positive float sort as the float does.
inline uint nearFirstKey(float distanceSquared) {
    return std::bit_cast<uint>(distanceSquared);
}

// Coarse looks at a key's top 16 bits, which orders distances to 0.4%: enough for early depth rejection.
enum class SortPrecision { Coarse, Exact };

// A stable sort by ascending key. The caller keeps `scratch`, so that a frame allocates nothing.
void sortByKey(std::vector<SortItem>& items, std::vector<SortItem>& scratch, SortPrecision precision);

}  // namespace drawbench
