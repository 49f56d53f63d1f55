#include "plan/memory_estimate.h"

#include <fmt/core.h>

#include "plan/planner.h"

namespace drawbench {
namespace {

// The most instances of a group that are assumed visible. Only the worker knows the real number, and sizes its lists by
// that.
constexpr double kAssumedVisible = 1 << 20;

double meshBytes(const Mesh& mesh, std::size_t vertexBytes) {
    return static_cast<double>(mesh.vertices.size() * vertexBytes + mesh.indices.size() * sizeof(uint));
}

double targetBytes(const Plan& plan) {
    const TargetPlan& target = plan.target;
    const uint surfaces = 1 + target.samples + (target.samples > 1 ? target.samples : 0) + (plan.post ? 1 : 0);
    const uint occluders = plan.pyramid ? target.samples + 1 : 0;
    return 4.0 * target.width * target.height * target.views() * (surfaces + occluders) +
           2.0 * plan.shadowSize * plan.shadowSize;
}

double instanceListBytes(const GroupPlan& group) {
    const auto count = static_cast<double>(countOf(group.placement));
    const double listed = std::min(count, kAssumedVisible) * group.rules.lodCount;
    if (group.traits().delivery != InstanceDelivery::VisibleList) return 0;
    const double lists = listed * static_cast<double>(bytesOf(group.listFormat())) * kFramesInFlight;
    if (!group.cullsOnGpu()) return lists;
    return lists + (group.streamBytes > 0 ? static_cast<double>(group.streamBytes)
                                          : count * static_cast<double>(bytesOf(group.format)));
}

// Every path keeps the instances in the worker's own memory, which on a phone is the GPU's too.
void requireHostMemory(const Plan& plan, const Capabilities& device) {
    double bytes = 0;
    for (auto group = plan.groups.begin(); group != plan.groups.end(); ++group) {
        if (group == plan.groups.begin() || group->placement != group[-1].placement)
            bytes += static_cast<double>(countOf(group->placement) * instanceBytes(group->placement));
    }
    const double usable = static_cast<double>(device.hostMemoryBytes) / 2;
    if (bytes > usable)
        throw TooLarge(fmt::format("its instances need {:.0f} MB of memory, and this machine can spare {:.0f} MB",
                                   bytes / 1e6, usable / 1e6));
}

}  // namespace

std::uint64_t estimateMemory(const Plan& plan, const Capabilities& device) {
    double bytes = targetBytes(plan);
    for (const GroupPlan& group : plan.groups) bytes += instanceListBytes(group);

    // Anything that several buckets use counts once for each group, or once for the whole plan under kWholePlan.
    constexpr uint kWholePlan = UINT32_MAX;
    std::set<std::pair<const void*, uint>> counted;
    const auto add = [&](const void* what, uint group, double size) {
        bytes += counted.emplace(what, group).second ? size : 0;
    };
    for (const BucketPlan& bucket : plan.buckets) {
        const GroupPlan& group = plan.groups[bucket.group];
        const auto count = static_cast<double>(countOf(group.placement));
        if (group.traits().bakesInstances()) {
            const bool origins = bucket.state.source == InstanceSource::BakedWithOrigin;
            add(bucket.mesh.get(), bucket.group,
                count * meshBytes(*bucket.mesh, sizeof(Vertex) + (origins ? sizeof(vec4) : 0)));
        } else {
            add(bucket.mesh.get(), kWholePlan, meshBytes(*bucket.mesh, sizeof(Vertex)));
        }
        if (bucket.state.source == InstanceSource::Resident) {
            const double size = count * std::max(64U, device.uniformAlignment);
            // A dynamic offset has 32 bits.
            if (size > static_cast<double>(std::min<std::uint64_t>(UINT32_MAX, device.maxAllocationBytes))) {
                throw TooLarge(fmt::format("resident constants need one buffer of {:.0f} MB, over this device's limit",
                                           size / 1e6));
            }
            add(nullptr, bucket.group, size);
        }
        for (const TextureBinding& binding : bucket.textures) {
            if (!binding.texture) continue;
            for (const auto& level : binding.texture->levels)
                add(&level, kWholePlan, static_cast<double>(level.size()));
        }
    }
    const auto usable = static_cast<double>(usableMemory(device));
    if (bytes > usable) {
        throw TooLarge(fmt::format("needs {:.0f} MB of GPU memory, and this device can spare {:.0f} MB", bytes / 1e6,
                                   usable / 1e6));
    }
    requireHostMemory(plan, device);
    return static_cast<std::uint64_t>(bytes);
}

std::uint64_t usableMemory(const Capabilities& device) {
    return device.memoryBytes / 4 * 3;
}

}  // namespace drawbench
