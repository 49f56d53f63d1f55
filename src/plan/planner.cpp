#include "plan/planner.h"

#include <fmt/core.h>

#include "plan/buckets.h"
#include "plan/camera.h"
#include "plan/groups.h"
#include "plan/memory_estimate.h"

namespace drawbench {
namespace {

glm::ivec2 scaledSize(glm::ivec2 size, float scale) {
    return glm::max(glm::ivec2(round(vec2(size) * scale)), 1);
}

TargetPlan planTarget(const Target& target, const DeviceInfo& device, View view) {
    const Capabilities& can = device.capabilities;
    const bool asTimed = view == View::Shaded || view == View::LeftEye || view == View::Plain;
    const glm::uvec2 size(scaledSize(displaySize(target, device), view == View::Reference ? 1 : target.scale));
    TargetPlan plan{
        .width = size.x,
        .height = size.y,
        .samples = countsFragments(view) ? 1 : target.msaa,
        .stereo = view == View::Reference || view == View::LeftEye ? Stereo::Off : target.stereo,
        .format = countsFragments(view) || view == View::LeafCoverage ? ColorFormat::Count16 : ColorFormat::Srgb8,
        .foveation = asTimed ? target.foveation : 0};
    if (std::max(size.x, size.y) > can.maxTargetSize) {
        throw Unsupported(
            fmt::format("{}x{} is over this device's limit of {} on a side", size.x, size.y, can.maxTargetSize));
    }
    if ((can.sampleCounts & plan.samples) == 0)
        throw Unsupported(fmt::format("this device has no {}x MSAA", plan.samples));
    if (plan.stereo == Stereo::Multiview && !can.multiview) {
        if (!target.anyStereo)
            throw Unsupported("this device has no working multiview; set target.stereo to \"two-pass\"");
        plan.stereo = Stereo::TwoPass;
    }
    if (plan.foveation > 0 && !can.foveation)
        throw Unsupported("this device has no fragment density map for foveation");
    return plan;
}

uint shadowSizeOf(const Scenario& scenario, const DeviceInfo& device, View view) {
    if (!scenario.shadows || view >= View::Rasterised) return 0;
    if (scenario.shadows->size > device.capabilities.maxTargetSize) {
        throw Unsupported(
            fmt::format("this device's shadow maps stop at {} on a side", device.capabilities.maxTargetSize));
    }
    return scenario.shadows->size;
}

void numberModels(const Scene& scene, const std::vector<Draw>& draws, PlannedVariant& planned) {
    std::map<const SceneItem*, uint> firstModels;
    for (const SceneItem& item : scene.items) {
        firstModels[&item] = static_cast<uint>(planned.layerOfModel.size());
        planned.layerOfModel.insert(planned.layerOfModel.end(), item.lods.size(), item.layer->name);
        planned.placements[item.layer->name].push_back(item.placement);
    }
    planned.modelOfGroup.resize(planned.plan.groups.size());
    for (const Draw& draw : draws)
        planned.modelOfGroup[draw.group] = firstModels[draw.item] + draw.layerLod - draw.groupLod;
}

}  // namespace

PlannedVariant planVariant(const Scenario& scenario, const Pose& framing, const DeviceInfo& device, Library& library,
                           View view) {
    const Scene scene = buildScene(scenario, library);
    float reach = 0;
    for (const SceneItem& item : scene.items) reach = std::max(reach, item.reach);

    PlannedVariant planned{.instances = scene.instances, .triangles = scene.triangles};
    Plan& plan = planned.plan;
    plan.options = scenario.options;
    plan.options.keepsLists = scenario.recullDistance > 0 || scenario.recullAngle > 0;
    plan.lighting = scenario.lighting;
    plan.shadowSize = shadowSizeOf(scenario, device, view);
    plan.frames = cameraTrack(scenario, framing, {scene.bounds.low - reach, scene.bounds.high + reach}, reach > 0);
    plan.target = planTarget(scenario.target, device, view);
    if (scenario.target.anyStereo && plan.target.stereo == Stereo::TwoPass)
        planned.notes.insert("stereo takes two passes, because this device has no working multiview");
    const std::vector<Draw> draws = planGroups(scenario, scene, device, library, plan);
    planBuckets(draws, {scenario, device, library, view, plan}, planned);
    numberModels(scene, draws, planned);
    if (view >= View::Rasterised) plan.lighting.skyColor = vec4(0);
    if (scenario.target.fxaa && (view == View::Shaded || view == View::LeftEye)) {
        plan.post = {library.shader({Stage::Vertex, "fullscreen.vert"}),
                     library.shader({Stage::Fragment, "fxaa.frag"})};
    }
    planned.estimatedBytes = estimateMemory(plan, device.capabilities);
    return planned;
}

Pose frameBaseline(const Scenario& baseline, Library& library) {
    return frameScene(baseline.camera, baseline.target, buildScene(baseline, library).bounds);
}

DeviceInfo idealDevice() {
    return {.capabilities = {.memoryBytes = UINT64_MAX,
                             .maxAllocationBytes = UINT64_MAX,
                             .maxTargetSize = UINT32_MAX,
                             .maxTextureSize = UINT32_MAX,
                             .sampleCounts = UINT32_MAX,
                             .maxAnisotropy = kUnlimited,
                             .maxMipBias = kUnlimited,
                             .maxWorkgroupSize = UINT32_MAX,
                             .sampledDepthCounts = UINT32_MAX,
                             .blendsFloats = true,
                             .fragmentAtomics = true,
                             .subgroupBallot = true,
                             .multiDraw = true,
                             .multiview = true,
                             .bcTextures = true,
                             .astcTextures = true,
                             .foveation = true}};
}

glm::ivec2 displaySize(const Target& target, const DeviceInfo& device) {
    return scaledSize(target.size, device.isSoftware() ? target.softwareScale : 1);
}

}  // namespace drawbench
