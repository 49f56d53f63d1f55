// Packs the indirect path's instances into GPU buffers, in chunks that each fit one culling dispatch.
#pragma once

#include <deque>

#include "worker/paths/indirect/cell_stream.h"

namespace drawbench {

// The part of a chunk that comes from one group: a run of that group's cells.
struct Slice {
    const GroupPlan* group = nullptr;
    std::shared_ptr<const InstanceStore> store;
    std::span<const Cell> cells;
    // The index of the slice's first instance in the chunk's buffer.
    uint firstInstance = 0;

    uint instanceCount() const { return cells.back().first + cells.back().count - cells.front().first; }
};

// A chunk is the instances that one dispatch culls: as many cells as the device's limits allow, from any groups with
// the same shaders.
struct Chunk {
    // The first group, which stands for all of them: they have the same shaders and instance format.
    const GroupPlan& firstGroup() const { return *slices.front().group; }

    std::vector<Slice> slices;
    Box bounds;
    uint cellCount = 0;
    Buffer instances;
    // The cells, followed by a bounding box for each region of kCellGroupSize cells.
    Buffer cells;
    // A streamed chunk has this instead of `instances` and `cells`.
    std::unique_ptr<CellStream> stream;
};

std::deque<Chunk> loadChunks(Loader& loader, const Plan& plan);

}  // namespace drawbench
