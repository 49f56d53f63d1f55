#include "plan/varyings.h"

#include <fmt/core.h>

#include <map>

#include "plan/camera.h"

namespace drawbench {
namespace {

constexpr std::size_t kFramesLookedAt = 16;
// A plan can fail well under the limit, because drivers pad varyings and keep the tiler's lists in the same memory.
constexpr double kShareOfLimit = 0.5;

double busiestPassBytes(const Plan& plan) {
    std::map<std::pair<uint, PassKind>, double> byFrameAndPass;
    std::map<uint, InstanceStore> stores;
    for (const BucketPlan& bucket : plan.buckets) {
        const GroupPlan& group = plan.groups[bucket.group];
        const InstanceStore& store = stores.try_emplace(bucket.group, group.placement, group.rules).first->second;
        const bool drawnWhole = group.traits().bakesInstances() && plan.options.mergedCellSize == 0;
        const bool bothEyes = bucket.pass == PassKind::Scene && plan.target.stereo == Stereo::Multiview;
        const double bytesEach =
            static_cast<double>(bucket.mesh->vertices.size()) * bucket.varyingBytes * (bothEyes ? 2 : 1);
        for (const uint frame : spreadFrames(plan.frames.size(), kFramesLookedAt)) {
            double& bytes = byFrameAndPass[{frame, bucket.pass}];
            store.forEachVisible(
                viewFor(bucket.selection, plan.frames[frame]), group.rulesFor(bucket.selection),
                drawnWhole ? CullMode::None : plan.options.culling,
                [&](VisibleInstance seen, const Transform&) { bytes += seen.lod == bucket.lod ? bytesEach : 0; });
        }
    }
    double most = 0;
    for (const auto& [place, bytes] : byFrameAndPass) most = std::max(most, bytes);
    return most;
}

}  // namespace

std::optional<std::string> varyingLimitHit(const Plan& plan, const Capabilities& device) {
    if (device.maxVaryingBytes == 0) return std::nullopt;
    const double bytes = busiestPassBytes(plan);
    if (bytes < static_cast<double>(device.maxVaryingBytes) * kShareOfLimit) return std::nullopt;
    return fmt::format(
        "its vertex shaders write at least {:.0f} MB of varyings in one render pass, and older Malis lose the device "
        "past {} MB; draw fewer vertices",
        bytes / 1e6, device.maxVaryingBytes / 1'000'000);
}

}  // namespace drawbench
