#include "worker/paths/path.h"

#include <algorithm>

namespace drawbench {

std::vector<Source> sourcesOf(const Plan& plan, PathKind kind) {
    std::map<std::pair<uint, Selection>, std::vector<uint>> buckets;
    for (uint index = 0; index < plan.buckets.size(); ++index) {
        const BucketPlan& bucket = plan.buckets[index];
        if (plan.groups[bucket.group].path == kind) buckets[{bucket.group, bucket.selection}].push_back(index);
    }
    std::vector<Source> sources;
    for (const auto& [key, bucketIndices] : buckets) {
        const GroupPlan& group = plan.groups[key.first];
        sources.push_back({&group, key.second, group.rulesFor(key.second), bucketIndices});
    }
    return sources;
}

uint visibleCapacity(const Plan& plan, const Source& source, const InstanceStore& store, std::span<const Cell> cells) {
    if (cells.empty()) return 0;
    const uint all = cells.back().first + cells.back().count - cells.front().first;
    if (plan.options.culling == CullMode::None) return all;
    const Box bounds = boundsOf(cells);
    uint most = 0;
    for (const CameraFrame& frame : plan.frames) {
        const CullView& view = viewFor(source.selection, frame);
        if (most == all || !boxMayBeVisible(view, source.rules, bounds.low, bounds.high)) continue;
        uint seen = 0;
        store.forEachVisibleCell(view, source.rules, [&](const Cell& cell) {
            seen += &cell >= cells.data() && &cell <= &cells.back() ? cell.count : 0;
        });
        most = std::max(most, seen);
    }
    return most;
}

}  // namespace drawbench
