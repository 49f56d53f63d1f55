// Turns one variant of a scenario into the Plan that a worker draws on a given device, or refuses it.
#pragma once

#include <stdexcept>

#include "content/scene.h"
#include "protocol/device_info.h"

namespace drawbench {

// What a plan draws: the timed frame (Shaded), or a version of it for scoring, counting or debugging. Code compares
// these by order.
enum class View {
    Shaded,
    // The left eye at full size, as the supersampled reference needs it: sharper, uncompressed textures and no filters.
    Reference,
    // As timed, but only the left eye.
    LeftEye,
    // As timed, but every fragment shader does only its alpha test.
    Plain,
    // These three count fragments per pixel: all rasterised, those not discarded, and those that also pass the depth
    // and stencil tests.
    Rasterised,
    Undiscarded,
    Passed,
    // How much of each pixel shows a clipped or blended material.
    LeafCoverage,
    // The rest are the debug views of shaders/debug.frag.
    Mip,
    Alpha,
    Lod,
    Instance,
    Distance,
    Normals,
};

struct ShaderCost {
    StaticCounts vertex;
    StaticCounts fragment;

    bool operator==(const ShaderCost&) const = default;
};

// What the host knows about a bucket, and the worker need not.
struct BucketOrigin {
    std::string layer;
    // A queue is a run of buckets that the scenario's keys give no order among themselves, such as all the opaque ones.
    uint queue = 0;
    // The picture depends on the order in which its instances are drawn.
    bool orderShows = false;
};

struct PlannedVariant {
    Plan plan;
    std::uint64_t instances = 0;
    // The scene's triangles before culling and LODs.
    std::uint64_t triangles = 0;
    std::uint64_t estimatedBytes = 0;
    // One for each of the plan's buckets.
    std::vector<BucketOrigin> origins;
    // The scene's models are numbered, each LOD as one of its own. This has the number of each group's first LOD.
    std::vector<uint> modelOfGroup;
    std::vector<std::string> layerOfModel;
    // The placements of each layer's models.
    std::map<std::string, std::vector<Placement>> placements;
    bool hasCards = false;
    bool mayDiscard = false;
    // The size of each bucket's shaders, by its name.
    std::map<std::string, ShaderCost> shaders;
    std::set<std::string> notes;
};

// A pure function of its arguments. Throws Unsupported, or an InputError for the scenario's files.
PlannedVariant planVariant(const Scenario& scenario, const Pose& framing, const DeviceInfo& device, Library& library,
                           View view = View::Shaded);

// The default camera pose, which frames the baseline's scene. Every variant uses this same pose.
Pose frameBaseline(const Scenario& baseline, Library& library);

// A device with every feature and no limits, for checking a scenario without a GPU.
DeviceInfo idealDevice();

// The size of one eye in pixels, before `target.scale` is applied.
glm::ivec2 displaySize(const Target& target, const DeviceInfo& device);

}  // namespace drawbench
