#include "plan/witness.h"

#include <fmt/core.h>

#include "plan/shading.h"

namespace drawbench {
namespace {

constexpr uint kSide = 256;

// A triangle that covers exactly one pixel centre. shaders/witness.vert reads its UVs as offsets in pixels.
const MeshRef& pixelTriangle() {
    static const MeshRef mesh =
        std::make_shared<const Mesh>(Mesh{{{.uv = {0, 0}}, {.uv = {1.5F, 0}}, {.uv = {0, 1.5F}}}, {0, 1, 2}});
    return mesh;
}

}  // namespace

Plan witnessPlan(Plan rasterised, Library& library) {
    rasterised.target.width = rasterised.target.height = kSide;
    for (BucketPlan& bucket : rasterised.buckets) {
        if (bucket.pass != PassKind::Scene) continue;
        const Defines defines{{defineFor(bucket.state.source), "1"}, {"SIDE", fmt::format("{}u", kSide)}};
        bucket.mesh = pixelTriangle();
        bucket.vertexShader = library.shader({Stage::Vertex, "witness.vert", true, defines});
        bucket.state = {.source = bucket.state.source,
                        .culling = FaceCulling::None,
                        .blend = Blend::Add,
                        .depthTest = DepthTest::Off,
                        .splitsPositions = bucket.state.splitsPositions};
    }
    return rasterised;
}

std::uint64_t fragmentsToWitness(const Plan& witness, std::span<const std::uint64_t> indicesDrawn) {
    std::uint64_t fragments = 0;
    for (std::size_t index = 0; index < indicesDrawn.size(); ++index) {
        if (witness.buckets.at(index).pass == PassKind::Scene) fragments += indicesDrawn[index] / 3;
    }
    return fragments;
}

}  // namespace drawbench
