#pragma once

#include <deque>

#include "worker/paths/indirect/cell_stream.h"

namespace drawbench {

// Cells of one group.
struct Slice {
    const GroupPlan* group = nullptr;
    std::shared_ptr<const InstanceStore> store;
    std::span<const Cell> cells;
    // Within the chunk.
    uint firstInstance = 0;

    uint instanceCount() const { return cells.back().first + cells.back().count - cells.front().first; }
};

// Instances that one dispatch culls: as many cells as the device's limits allow, from any groups with the same shaders.
struct Chunk {
    const GroupPlan& kind() const { return *slices.front().group; }

    std::vector<Slice> slices;
    Box bounds;
    uint cellCount = 0;
    Buffer instances;
    // Followed by a box around each kCellGroupSize of them.
    Buffer cells;
    // In place of those two.
    std::unique_ptr<CellStream> stream;
};

std::deque<Chunk> loadChunks(Loader& loader, const Plan& plan);

}  // namespace drawbench
