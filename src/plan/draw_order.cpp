#include "plan/draw_order.h"

#include "plan/gpu_culling.h"

namespace drawbench {

std::optional<Plan> withFixedOrder(const PlannedVariant& timed, Library& library) {
    std::optional<Plan> fixed;
    for (std::size_t index = 0; index < timed.origins.size(); ++index) {
        const BucketPlan& bucket = timed.plan.buckets[index];
        const GroupPlan& group = timed.plan.groups[bucket.group];
        const bool sorted = group.shaders.sort && isSorted(bucket, timed.plan.options);
        if (!timed.origins[index].orderShows || !group.shaders.instances || sorted) continue;
        if (!fixed) fixed = timed.plan;
        fixed->buckets[index].needsFixedOrder = true;
        if (!group.shaders.sort) fixed->groups[bucket.group].shaders.sort = anyOrderSort(group, library);
    }
    return fixed;
}

std::optional<Plan> withoutPathEffects(const PlannedVariant& timed) {
    Plan plan = timed.plan;
    plan.buckets.clear();
    for (std::size_t index = 0; index < timed.origins.size(); ++index) {
        const BucketPlan& bucket = timed.plan.buckets[index];
        const bool castsFromCamera = bucket.pass == PassKind::Shadow && bucket.selection == Selection::Camera;
        if (!timed.origins[index].orderShows && !castsFromCamera) plan.buckets.push_back(bucket);
    }
    return plan.buckets.size() < timed.plan.buckets.size() ? std::optional(std::move(plan)) : std::nullopt;
}

}  // namespace drawbench
