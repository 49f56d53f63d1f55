#include "worker/paths/indirect/count_check.h"

namespace drawbench {
namespace {

// A GPU's sine and cosine are good to 11 bits, and the result is rounded to a 16-bit float, so a decoded scale can
// differ from the CPU's by this fraction.
constexpr float kScaleError = 4e-3F;

struct CountRange {
    std::uint64_t least = 0;
    std::uint64_t most = 0;
};

using LodCounts = std::array<CountRange, kMaxLods>;

void addInstance(const Transform& transform, const SelectionRules& rules, const CullView& view, bool testsFrustum,
                 LodCounts& counts) {
    const float scale = scaleOf(transform);
    const vec4 sphere = boundingSphere(rules, transform, scale);
    const float slack = 1e-5F * (length(vec3(sphere)) + length(vec3(view.origin))) +
                        kScaleError * scale * (length(vec3(rules.modelSphere)) + rules.modelSphere.w);
    const auto inView = [&](float grown) { return !testsFrustum || sphereInView(view, sphere + vec4(0, 0, 0, grown)); };
    if (!inView(slack)) return;
    const float range = distance(vec3(sphere), vec3(view.origin));
    const auto lodAt = [&](float metres, float size) { return chooseLod(rules, metres * metres, size); };
    const uint nearer = lodAt(std::max(0.0F, range - slack), scale * (1 + kScaleError));
    if (nearer != lodAt(range + slack, scale * (1 - kScaleError))) {
        for (CountRange& count : counts) ++count.most;
    } else if (nearer != kNoLod) {
        ++counts[nearer].most;
        counts[nearer].least += inView(-slack) ? 1 : 0;
    }
}

LodCounts expectedCounts(const Source& source, const InstanceStore& store, const CullView& view, bool testsFrustum) {
    if (!testsFrustum && !dependsOnDistance(source.rules)) return {{{store.size(), store.size()}}};
    LodCounts counts{};
    store.forEachCell(
        [&](vec3 low, vec3 high) { return !testsFrustum || boxMayBeVisible(view, source.rules, low, high); },
        [&](const Cell& cell) {
            for (uint index = cell.first; index < cell.first + cell.count; ++index)
                addInstance(transformAt(store.instances(), index), source.rules, view, testsFrustum, counts);
        });
    return counts;
}

bool drewOccluders(const Plan& plan, std::span<const std::uint64_t> indicesDrawn) {
    for (std::size_t index = 0; index < plan.buckets.size(); ++index) {
        if (plan.buckets[index].pass == PassKind::Occluders && indicesDrawn[index] > 0) return true;
    }
    return false;
}

}  // namespace

void checkCounts(const Plan& plan, const Source& source, const InstanceStore& store, const CameraFrame& camera,
                 std::span<const std::uint64_t> indicesDrawn) {
    const LodCounts expected =
        expectedCounts(source, store, viewFor(source.selection, camera), plan.options.culling != CullMode::None);
    const bool mayBeHidden =
        source.group->testsOcclusion && source.selection == Selection::Camera && drewOccluders(plan, indicesDrawn);
    for (const uint index : source.buckets) {
        const BucketPlan& bucket = plan.buckets[index];
        const auto [least, most] = expected[bucket.lod];
        const std::uint64_t drawn = plan.copiesIn(bucket, indicesDrawn[index]);
        if (drawn <= most && (drawn >= least || mayBeHidden)) continue;
        throw std::runtime_error("culling on the GPU kept " + std::to_string(drawn) + " instances of " + bucket.name +
                                 ", where the CPU keeps " + std::to_string(drawn < least ? least : most) +
                                 "; the driver is at fault");
    }
}

}  // namespace drawbench
