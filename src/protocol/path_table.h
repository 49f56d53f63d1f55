// A path is one way to select instances and submit their draws. The planner, the memory estimate, the traffic model and
// the renderer ask this table for a path's traits, and never test for a path by name.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

namespace drawbench {

enum class PathKind : std::uint32_t { PerDraw, Instanced, Merged, Indirect };

// How an instance's transform reaches the vertex shader.
enum class InstanceDelivery {
    // As the constants of the instance's own draw call.
    DrawConstants,
    // In a list of the visible instances, which is written again in each frame.
    VisibleList,
    // Already applied to a copy of the mesh's vertices, which is made at load.
    BakedVertices,
};

struct PathTraits {
    PathKind kind;
    // The value of a scenario's `path` key.
    const char* name;
    InstanceDelivery delivery;
    // It keeps every instance on the GPU and selects them in compute shaders, under the `indirect` keys.
    bool cullsOnGpu;
    // It can draw blended instances from back to front.
    bool sorts;
    // It builds its own vertex buffers, so the renderer uploads no mesh for it.
    bool buildsOwnMeshes;

    bool bakesInstances() const { return delivery == InstanceDelivery::BakedVertices; }
};

inline constexpr std::array kPaths{
    PathTraits{.kind = PathKind::PerDraw,
               .name = "per-draw",
               .delivery = InstanceDelivery::DrawConstants,
               .cullsOnGpu = false,
               .sorts = true,
               .buildsOwnMeshes = false},
    PathTraits{.kind = PathKind::Instanced,
               .name = "instanced",
               .delivery = InstanceDelivery::VisibleList,
               .cullsOnGpu = false,
               .sorts = true,
               .buildsOwnMeshes = false},
    PathTraits{.kind = PathKind::Merged,
               .name = "merged",
               .delivery = InstanceDelivery::BakedVertices,
               .cullsOnGpu = false,
               .sorts = false,
               .buildsOwnMeshes = true},
    PathTraits{.kind = PathKind::Indirect,
               .name = "indirect",
               .delivery = InstanceDelivery::VisibleList,
               .cullsOnGpu = true,
               .sorts = true,
               .buildsOwnMeshes = true},
};

constexpr const PathTraits& traitsOf(PathKind kind) {
    return kPaths.at(std::to_underlying(kind));
}
static_assert(std::ranges::all_of(kPaths, [](const PathTraits& path) { return &traitsOf(path.kind) == &path; }),
              "kPaths must be in the order of PathKind");

}  // namespace drawbench
