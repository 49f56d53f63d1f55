#pragma once

#include "protocol/assets.h"
#include "worker/gpu/buffer.h"

namespace drawbench {

// The vertex input bindings of every pipeline. Interleaved vertices are all in the first, and leave the second unused.
inline constexpr uint kPositionBinding = 0;
inline constexpr uint kSurfaceBinding = 1;
// This binding holds instance attributes, for an InstanceSource that has any.
inline constexpr uint kInstanceBinding = 2;

// A Vertex starts with its position. The rest describes the surface.
inline constexpr uint kPositionBytes = sizeof(Vertex::position);
inline constexpr uint kSurfaceBytes = sizeof(Vertex) - kPositionBytes;

// Vertices in one buffer: interleaved, or split into all positions and then all the rest, so that a tiler's binning
// pass reads nothing but positions.
class VertexBuffer {
public:
    VertexBuffer(Device& device, std::size_t count, bool split, const std::string& name);

    void upload(Device& device, std::span<const Vertex> vertices, std::size_t first = 0) const;
    void bind(VkCommandBuffer commands) const;

private:
    // The byte offset of the stream after the positions; 0 when the vertices are interleaved.
    VkDeviceSize surfacesStart_;
    Buffer buffer_;
};

}  // namespace drawbench
