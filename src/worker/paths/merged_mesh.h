#pragma once

#include "worker/paths/encoder.h"

namespace drawbench {

// A run of a MergedMesh's copies, numbered in the order in which they were merged.
struct CopyRange {
    uint first = 0;
    uint count = 0;
};

// Copies of one mesh, transformed into world space at load, in as few buffers as the device's limits allow.
class MergedMesh {
public:
    // `order` lists the instances to copy. `withOrigins` adds each vertex's instance position and scale.
    MergedMesh(Device& device, const Mesh& mesh, const InstanceList& instances, std::span<const uint> order,
               bool withOrigins, bool splitsPositions);

    void draw(Encoder& encoder, std::span<const CopyRange> ranges) const;

private:
    // One set of buffers, which holds up to copiesPerSheet_ copies.
    struct Sheet {
        VertexBuffer vertices;
        Buffer origins;
        Buffer indices;
    };

    Sheet bake(Device& device, const Mesh& mesh, const InstanceList& instances, std::span<const uint> order) const;

    bool withOrigins_;
    bool splitsPositions_;
    uint indicesPerCopy_;
    uint copiesPerSheet_;
    std::vector<Sheet> sheets_;
};

}  // namespace drawbench
