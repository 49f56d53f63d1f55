#include "plan/planner.h"

#include <fmt/core.h>

#include "base/text.h"
#include "plan/buckets.h"
#include "plan/camera.h"
#include "plan/memory_estimate.h"

namespace drawbench {
namespace {

constexpr std::size_t kMaxUniqueMaterials = 4096;

glm::ivec2 scaledSize(glm::ivec2 size, float scale) {
    return glm::max(glm::ivec2(round(vec2(size) * scale)), 1);
}

TargetPlan planTarget(const Target& target, const DeviceInfo& device, View view) {
    const Capabilities& can = device.capabilities;
    const bool asTimed = view == View::Shaded || view == View::LeftEye;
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

// For the LODs from `first` to before `end`.
SelectionRules rulesFor(const SceneItem& item, const Camera& camera, std::size_t first, std::size_t end) {
    const Layer& layer = *item.layer;
    SelectionRules rules = unlimitedRules(item.sphere);
    rules.margin = item.reach;
    rules.lodCount = static_cast<uint>(end - first);
    rules.lodsFollowScale = layer.lodsByScreenSize ? 1 : 0;
    if (layer.cullDistance) rules.maxDistanceSquared = *layer.cullDistance * *layer.cullDistance;
    for (std::size_t lod = std::max<std::size_t>(first, 1); lod <= end && lod < layer.lods.size(); ++lod) {
        const float threshold = layer.lods[lod].threshold;
        const float start =
            layer.lodsByScreenSize ? item.sphere.w / (threshold * std::tan(glm::radians(camera.fov) / 2)) : threshold;
        const auto place = static_cast<int>(lod - first);
        (place < 4 ? rules.lodStartsLow : rules.lodStartsHigh)[place % 4] = std::min(start * start, kUnlimited);
    }
    return rules;
}

void addCullShaders(GroupPlan& group, CullMode mode, Library& library) {
    if (group.path != PathKind::Indirect || (mode == CullMode::None && !dependsOnDistance(group.rules))) return;
    Defines defines{{"INSTANCE", isPacked(group.placement) ? "PackedInstance" : "Transform"},
                    {"LOD_COUNT", fmt::format("{}u", group.rules.lodCount)}};
    if (mode != CullMode::None) defines["FRUSTUM"] = "1";
    // One cell is not worth a pass of its own.
    if (mode == CullMode::Cells && countOf(group.placement) > kMaxCellInstances) {
        defines["FROM_CELLS"] = "1";
        group.cullCells = library.shader({Stage::Compute, "cull_cells.comp"});
    }
    group.cullInstances = library.shader({Stage::Compute, "cull_instances.comp", true, defines});
}

std::vector<Placement> placementsOf(const SceneItem& item, Library& library) {
    if (!item.layer->uniqueMaterials) return {item.placement};
    if (countOf(item.placement) > kMaxUniqueMaterials) {
        throw Unsupported(fmt::format("unique_materials takes at most {} instances", grouped(kMaxUniqueMaterials)));
    }
    return *library.singles(item.placement);
}

// A group for each run of LODs that share a path, and a draw for each of their parts.
std::vector<Draw> planGroups(const Scenario& scenario, const Scene& scene, Library& library, Plan& plan) {
    std::vector<Draw> draws;
    for (const SceneItem& item : scene.items) {
        const std::vector<Lod>& lods = item.layer->lods;
        for (const Placement& placement : placementsOf(item, library)) {
            for (std::size_t first = 0, end = 0; first < lods.size(); first = end) {
                while (end < lods.size() && lods[end].path == lods[first].path) ++end;
                const std::size_t drawsBefore = draws.size();
                for (std::size_t lod = first; lod < end; ++lod) {
                    for (const Part& part : item.lods[lod].parts) {
                        draws.push_back({&item, &part, static_cast<uint>(lod), static_cast<uint>(plan.groups.size()),
                                         static_cast<uint>(lod - first)});
                    }
                }
                if (draws.size() == drawsBefore) continue;
                plan.groups.push_back({lods[first].path, placement, rulesFor(item, scenario.camera, first, end)});
                addCullShaders(plan.groups.back(), scenario.options.culling, library);
            }
        }
    }
    return draws;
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
    plan.lighting = scenario.lighting;
    plan.frames = cameraTrack(scenario, framing, {scene.bounds.low - reach, scene.bounds.high + reach}, reach > 0);
    plan.target = planTarget(scenario.target, device, view);
    if (scenario.target.anyStereo && plan.target.stereo == Stereo::TwoPass)
        planned.notes.insert("stereo takes two passes, because this device has no working multiview");
    planBuckets(planGroups(scenario, scene, library, plan), {scenario, device, library, view, plan}, planned);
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
                             .multiview = true,
                             .bcTextures = true,
                             .astcTextures = true,
                             .foveation = true}};
}

glm::ivec2 displaySize(const Target& target, const DeviceInfo& device) {
    return scaledSize(target.size, device.isSoftware() ? target.softwareScale : 1);
}

}  // namespace drawbench
