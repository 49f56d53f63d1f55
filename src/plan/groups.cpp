#include "plan/groups.h"

#include <fmt/core.h>

#include "base/text.h"
#include "plan/gpu_culling.h"

namespace drawbench {
namespace {

constexpr std::size_t kMaxUniqueMaterials = 4096;

// The selection rules of a group that holds the item's LODs in [first, end).
SelectionRules rulesFor(const SceneItem& item, const Scenario& scenario, std::size_t first, std::size_t end) {
    const Layer& layer = *item.layer;
    const Camera& camera = scenario.camera;
    SelectionRules rules = unlimitedRules(item.sphere);
    rules.margin = item.reach;
    rules.lodCount = static_cast<uint>(end - first);
    rules.lodsFollowScale = layer.lodsByScreenSize ? 1 : 0;
    if (layer.cullDistance) rules.maxDistanceSquared = std::pow(*layer.cullDistance + scenario.recullDistance, 2.0F);
    for (std::size_t lod = std::max<std::size_t>(first, 1); lod <= end && lod < layer.lods.size(); ++lod) {
        const float threshold = layer.lods[lod].threshold;
        const float start =
            layer.lodsByScreenSize ? item.sphere.w / (threshold * std::tan(glm::radians(camera.fov) / 2)) : threshold;
        const auto place = static_cast<int>(lod - first);
        (place < 4 ? rules.lodStartsLow : rules.lodStartsHigh)[place % 4] = std::min(start * start, kUnlimited);
    }
    return rules;
}

std::vector<Placement> placementsOf(const SceneItem& item, Library& library) {
    if (!item.layer->uniqueMaterials) return {item.placement};
    if (countOf(item.placement) > kMaxUniqueMaterials) {
        throw Contradiction(fmt::format("unique_materials takes at most {} instances", grouped(kMaxUniqueMaterials)));
    }
    return *library.splitInstances(item.placement);
}

float largestScale(const Placement& placement) {
    if (const auto* recipe = std::get_if<Recipe>(&placement))
        return std::max(recipe->scaleRange.x, recipe->scaleRange.y);
    float largest = 0;
    std::visit(
        [&](const auto& list) {
            for (const auto& instance : list) largest = std::max(largest, scaleOf(instance));
        },
        std::get<PlacedInstancesRef>(placement)->instances);
    return largest;
}

// With a stencil or a depth bias, an occluded instance can still change the picture, so it must not be culled.
bool showsThrough(const SceneItem& item) {
    return std::ranges::any_of(item.lods, [](const Model& lod) {
        return std::ranges::any_of(lod.parts, [](const Part& part) {
            return part.material.stencil != StencilUse::Off || part.material.depthBias != 0 ||
                   part.material.depthBiasSlope != 0;
        });
    });
}

void addMotion(const Scenario& scenario, const SceneItem& item, GroupPlan& group) {
    const Layer& layer = *item.layer;
    if (!layer.movesInstances()) return;
    const auto refuse = [&](const char* why, FailureKind kind) {
        throw Unsupported(
            fmt::format("the instances of {} move, and {}; use wind in the vertex stage and no bend", layer.name, why),
            kind);
    };
    if (group.traits().bakesInstances()) refuse("a merged mesh is fixed at load", FailureKind::BeyondPath);
    if (group.traits().delivery == InstanceDelivery::DrawConstants && scenario.residentConstants)
        refuse("resident constants are fixed at load", FailureKind::BeyondPath);
    if (scenario.recullDistance > 0 || scenario.recullAngle > 0)
        refuse("`recull` would hold them still", FailureKind::Contradiction);
    group.motion = {.bendRadius = layer.bendRadius, .bendStrength = layer.bendStrength, .height = item.height};
    if (layer.wind.leansInstances) std::ranges::copy(layer.wind.waves, group.motion.waves);
}

GroupPlan makeGroup(const Scenario& scenario, const SceneItem& item, const Placement& placement, std::size_t first,
                    std::size_t end) {
    GroupPlan group{item.layer->lods[first].path, placement, rulesFor(item, scenario, first, end)};
    group.format =
        scenario.instanceFormat.value_or(isPacked(placement) ? InstanceFormat::Packed : InstanceFormat::Matrix);
    if (group.format != InstanceFormat::Matrix && !isPacked(placement)) {
        throw Contradiction(
            fmt::format("{} has tilted or stretched instances, which need the matrix format", item.name));
    }
    addMotion(scenario, item, group);
    if (scenario.occlusion) {
        group.occluderDistance = item.sphere.w * largestScale(placement) /
                                 (scenario.occluderSize * std::tan(glm::radians(scenario.camera.fov) / 2));
        group.testsOcclusion = group.cullsOnGpu() && !showsThrough(item);
    }
    return group;
}

}  // namespace

std::vector<Draw> planGroups(const Scenario& scenario, const Scene& scene, const DeviceInfo& device, Library& library,
                             Plan& plan) {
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
                plan.groups.push_back(makeGroup(scenario, item, placement, first, end));
            }
        }
    }
    planGpuCulling(scenario, draws, device, library, plan);
    return draws;
}

}  // namespace drawbench
