#pragma once

#include <stdexcept>

#include "content/scene.h"
#include "protocol/device_info.h"

namespace drawbench {

// What a plan shows.
enum class View {
    Shaded,
    // The left eye at full size, as the supersampled reference needs it: sharper, uncompressed textures and no filters.
    Reference,
    // The left eye alone.
    LeftEye,
    // As timed, but every fragment shader does only its alpha test.
    Plain,
    // Counts for each pixel: fragments rasterised; those not discarded; those that also pass depth and stencil.
    Rasterised,
    Undiscarded,
    Passed,
    // How much of each pixel shows a clipped or blended material.
    LeafCoverage,
    Mip,
    Alpha,
    Lod,
    Instance,
    Distance,
    Normals,
};

struct ShaderCost {
    uint instructions = 0;
    uint textureSamples = 0;

    bool operator==(const ShaderCost&) const = default;
};

struct PlannedVariant {
    Plan plan;
    std::uint64_t instances = 0;
    // Before culling and LODs.
    std::uint64_t triangles = 0;
    std::uint64_t estimatedBytes = 0;
    // The paths share neither their order of draws nor their visible lists, and either can show in the picture.
    bool drawOrderShows = false;
    bool cullingShows = false;
    bool hasCards = false;
    bool mayDiscard = false;
    // Of the fragment shaders, by bucket name.
    std::map<std::string, ShaderCost> shaders;
    std::set<std::string> notes;
};

// A pure function of its arguments. Throws Unsupported, or an InputError for the scenario's files.
PlannedVariant planVariant(const Scenario& scenario, const Pose& framing, const DeviceInfo& device, Library& library,
                           View view = View::Shaded);

// The pose that the default camera of every variant takes.
Pose frameBaseline(const Scenario& baseline, Library& library);

// Has every feature and no limits, for checking a scenario with no GPU.
DeviceInfo idealDevice();

// Of one eye, before the resolution scale.
glm::ivec2 displaySize(const Target& target, const DeviceInfo& device);

}  // namespace drawbench
