#include "plan/gpu_culling.h"

#include <fmt/core.h>

namespace drawbench {
namespace {

const char* typeOf(InstanceFormat format) {
    static const std::map<InstanceFormat, const char*> types{{InstanceFormat::Matrix, "Transform"},
                                                             {InstanceFormat::Packed, "PackedInstance"},
                                                             {InstanceFormat::Half, "HalfInstance"}};
    return types.at(format);
}

bool chosen(std::optional<bool> wanted, bool available, const char* feature) {
    if (wanted.value_or(false) && !available) throw Unsupported(fmt::format("this device has no {}", feature));
    return wanted.value_or(available);
}

bool hasBlendedPart(std::span<const Draw> draws, uint group) {
    return std::ranges::any_of(
        draws, [&](const Draw& draw) { return draw.group == group && draw.part->material.alpha == AlphaMode::Blend; });
}

// `defines` are those that all groups share.
CullShaders shadersFor(const GroupPlan& group, bool sorts, const Scenario& scenario, Defines defines,
                       Library& library) {
    const CullMode mode = scenario.options.culling;
    const bool selects = mode != CullMode::None || dependsOnDistance(group.rules);
    if (!selects && !group.moves() && group.format != InstanceFormat::Half && !sorts) return {};
    const auto compute = [&](const char* file, const Defines& withDefines) {
        return library.shader({Stage::Compute, file, true, withDefines});
    };

    CullShaders shaders;
    if (mode == CullMode::Cells)
        shaders.cells = compute("cull_cells.comp", scenario.occlusion ? Defines{{"OCCLUSION", "1"}} : Defines());
    defines["STORED"] = typeOf(group.format);
    defines["LISTED"] = typeOf(group.listFormat());
    if (sorts) shaders.sort = compute("sort_list.comp", defines);
    if (group.format == InstanceFormat::Half) defines["HALF"] = "1";
    if (group.moves()) defines["MOTION"] = "1";
    if (scenario.indirect.twoPasses) {
        Defines first = defines;
        first["FIRST_PASS"] = defines["SECOND_PASS"] = "1";
        shaders.firstPass = compute("cull_instances.comp", first);
    }
    shaders.instances = compute("cull_instances.comp", defines);
    return shaders;
}

// Shares the budget from the smallest group up: each may take an equal part of what is left. A group that fits in its
// part is not streamed.
void shareStreamingBudget(double bytes, Plan& plan) {
    if (bytes == 0) return;
    std::multimap<double, GroupPlan*> bySize;
    for (GroupPlan& group : plan.groups) {
        if (group.cullsOnGpu()) bySize.emplace(countOf(group.placement) * bytesOf(group.format), &group);
    }
    auto waiting = static_cast<double>(bySize.size());
    for (const auto& [size, group] : bySize) {
        const double share = bytes / waiting--;
        if (size > share) group->streamBytes = static_cast<std::uint64_t>(std::ceil(share));
        bytes -= std::min(size, share);
    }
}

void planOcclusion(const Scenario& scenario, const Capabilities& can, Library& library, Plan& plan) {
    const auto require = [](bool holds, const char* what, FailureKind kind = FailureKind::Contradiction) {
        if (!holds) throw Unsupported(fmt::format("occlusion culling {}", what), kind);
    };
    require(std::ranges::any_of(plan.groups, &GroupPlan::cullsOnGpu) || plan.groups.empty(),
            "runs in compute, and needs the indirect path", FailureKind::BeyondPath);
    require(scenario.options.culling != CullMode::None, "needs a culling.mode other than none");
    require(!plan.options.keepsLists, "must run in every frame, so it cannot go with `recull`");
    require(scenario.target.foveation == 0, "cannot know where a foveated pass samples");
    require(!scenario.shadows || scenario.shadows->ownList,
            "would drop shadows from the camera's list; give them their own");
    require((can.sampledDepthCounts & plan.target.samples) != 0, "cannot read multisampled depth on this device",
            FailureKind::Unsupported);
    plan.pyramid = {library.shader({Stage::Compute,
                                    "depth_pyramid.comp",
                                    true,
                                    {{"FROM_DEPTH", "1"}, {"SAMPLES", std::to_string(plan.target.samples)}}}),
                    library.shader({Stage::Compute, "depth_pyramid.comp"})};
}

}  // namespace

void planGpuCulling(const Scenario& scenario, std::span<const Draw> draws, const DeviceInfo& device, Library& library,
                    Plan& plan) {
    const Capabilities& can = device.capabilities;
    const bool software = device.isSoftware();
    if (scenario.occlusion) planOcclusion(scenario, can, library, plan);
    uint mostLods = 0;

    for (const GroupPlan& group : plan.groups) {
        if (!group.cullsOnGpu()) continue;
        mostLods = std::max(mostLods, group.rules.lodCount);
    }
    if (mostLods == 0) return;

    const IndirectKeys& keys = scenario.indirect;
    if (keys.workgroupSize > can.maxWorkgroupSize)
        throw Unsupported(fmt::format("this device's workgroups stop at {} threads", can.maxWorkgroupSize));
    if (keys.streamingMb > 0 && scenario.options.culling == CullMode::None)
        throw Contradiction("streaming needs a culling.mode other than none");
    if (keys.reuseCommands && std::ranges::all_of(plan.groups, &GroupPlan::cullsOnGpu))
        plan.options.reuseCommands = *keys.reuseCommands;
    plan.options.workgroupSize = keys.workgroupSize;
    plan.options.multiDraw = chosen(keys.multiDraw, can.multiDraw, "multi-draw");
    Defines defines{{"LOD_COUNT", fmt::format("{}u", mostLods)},
                    {"GROUP_SIZE", fmt::format("{}u", keys.workgroupSize)}};
    if (chosen(keys.subgroups, can.subgroupBallot && (keys.subgroups || !software), "subgroup ballot"))
        defines["SUBGROUPS"] = "1";
    if (software) defines["SOFTWARE_RENDERER"] = "1";
    if (scenario.options.culling != CullMode::None) defines["FRUSTUM"] = "1";
    if (scenario.occlusion) defines["OCCLUSION"] = "1";

    plan.options.sortsClipped = keys.sort.value_or(false);
    for (uint index = 0; index < plan.groups.size(); ++index) {
        GroupPlan& group = plan.groups[index];
        if (!group.cullsOnGpu()) continue;
        group.shaders = shadersFor(group, keys.sort.value_or(hasBlendedPart(draws, index)), scenario, defines, library);
        if (group.shaders.instances) plan.resetLists = library.shader({Stage::Compute, "reset_lists.comp"});
    }
    shareStreamingBudget(keys.streamingMb * 1e6, plan);
}

ShaderRef anyOrderSort(const GroupPlan& group, Library& library) {
    // It is never timed, so halves are unpacked in the way that works on every driver.
    const Defines defines{{"LISTED", typeOf(group.listFormat())}, {"ANY_ORDER", "1"}, {"SOFTWARE_RENDERER", "1"}};
    return library.shader({Stage::Compute, "sort_list.comp", true, defines});
}

}  // namespace drawbench
