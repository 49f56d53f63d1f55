#pragma once

#include <span>

#include "scene/box.h"
#include "scene/placement.h"

namespace drawbench {

enum class CullMode : uint { None, Flat, Cells };

// A distance, or its square, that nothing reaches.
inline constexpr float kUnlimited = 3.0e38F;

// One LOD, drawn at any distance.
SelectionRules unlimitedRules(vec4 modelSphere);

// False when the rules draw every instance with LOD 0, wherever the camera is.
bool dependsOnDistance(const SelectionRules& rules);

struct VisibleInstance {
    uint index;
    uint lod;
    float distanceSquared;
};

// The instances of one group and their cells. Every path reads this one store.
class InstanceStore {
public:
    // Only the bounds in `rules` matter here, so groups that differ in LODs can share a store.
    InstanceStore(const Placement& placement, const SelectionRules& rules);

    const InstanceList& instances() const { return placed_->instances; }
    std::size_t size() const { return countOf(placed_->instances); }
    std::span<const Cell> cells() const { return cells_; }

    // Calls visit(cell) for each cell that may hold a visible instance, in order.
    template <class Visit>
    void forEachVisibleCell(const CullView& view, const SelectionRules& rules, const Visit& visit) const {
        for (const Cell& region : regions_) {
            if (!boxMayBeVisible(view, rules, region.low, region.high)) continue;
            for (const Cell& cell : cells().subspan(region.first, region.count)) {
                if (boxMayBeVisible(view, rules, cell.low, cell.high)) visit(cell);
            }
        }
    }

    // Calls visit(VisibleInstance, Transform) for each instance that the frame draws, in order.
    template <class Visit>
    void forEachVisible(const CullView& view, const SelectionRules& rules, CullMode mode, const Visit& visit) const {
        std::visit(
            [&](const auto& list) {
                const bool choosesLod = dependsOnDistance(rules);
                const auto select = [&](uint first, uint count, bool testFrustum) {
                    if (choosesLod) {
                        selectRun<true, true>(list, first, count, view, rules, testFrustum, visit);
                    } else if (testFrustum) {
                        selectRun<true, false>(list, first, count, view, rules, true, visit);
                    } else {
                        selectRun<false, false>(list, first, count, view, rules, false, visit);
                    }
                };
                if (mode != CullMode::Cells) {
                    select(0, static_cast<uint>(list.size()), mode == CullMode::Flat);
                    return;
                }
                forEachVisibleCell(view, rules, [&](const Cell& cell) {
                    select(cell.first, cell.count, boxDepthInView(view, cell.low, cell.high, -1) < 0);
                });
            },
            instances());
    }

private:
    // Compiled apart for each case, so that a cell wholly in view computes only what `visit` uses. The view and rules
    // are copies, which the visitor's stores cannot alias.
    template <bool MayTestFrustum, bool ChoosesLod, class Instance, class Visit>
    static void selectRun(const std::vector<Instance>& list, uint first, uint count, const CullView view,
                          const SelectionRules rules, bool testFrustum, const Visit& visit) {
        const Instance* instances = list.data();
        for (uint index = first; index < first + count; ++index) {
            const Transform transform = transformOf(instances[index]);
            const float scale = scaleOf(instances[index]);
            const vec4 sphere = boundingSphere(rules, transform, scale);
            if (MayTestFrustum && testFrustum && !sphereInView(view, sphere)) continue;
            const float distance = distanceSquared(view, vec3(sphere));
            const uint lod = ChoosesLod ? chooseLod(rules, distance, scale) : 0;
            if (lod != kNoLod) visit(VisibleInstance{index, lod, distance}, transform);
        }
    }

    std::shared_ptr<const PlacedInstances> placed_;
    std::vector<Cell> cells_;
    // Runs of cells, as cells are runs of instances.
    std::vector<Cell> regions_;
};

Box boundsOf(std::span<const Cell> cells);

}  // namespace drawbench
