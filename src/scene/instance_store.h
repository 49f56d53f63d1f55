// Instances in CPU memory, under a hierarchy of bounding boxes, and the CPU's frustum culling and LOD selection.
#pragma once

#include <array>
#include <span>

#include "scene/box.h"
#include "scene/placement.h"
#include "shaders/half_instance.h"

namespace drawbench {

// Flat tests every instance against the frustum. Cells tests the cells' boxes first.
enum class CullMode : uint { None, Flat, Cells };

enum class InstanceFormat : uint { Matrix, Packed, Half };

inline std::size_t bytesOf(InstanceFormat format) {
    if (format == InstanceFormat::Matrix) return sizeof(Transform);
    return format == InstanceFormat::Packed ? sizeof(PackedInstance) : sizeof(HalfInstance);
}

// Quantises an instance to the nearest point of the lattice that lies in the same noiseBoxOf().
HalfInstance encoded(const PackedInstance& instance, const Lattice& lattice);

// A distance, or its square, that nothing reaches.
inline constexpr float kUnlimited = 3.0e38F;

// Rules with one LOD, which is drawn at any distance.
SelectionRules unlimitedRules(vec4 modelSphere);

// False when the rules draw every instance with LOD 0, wherever the camera is.
bool dependsOnDistance(const SelectionRules& rules);

struct VisibleInstance {
    uint index;
    uint lod;
    float distanceSquared;
};

// The instances of one group, in cells: runs of neighbours with one bounding box. Every path reads this one store.
class InstanceStore {
public:
    // Only the bounding sphere and margin of `rules` are used, so groups that differ in LODs can share a store. With
    // `rounded`, the instances are quantised to what InstanceFormat::Half can hold.
    InstanceStore(const Placement& placement, const SelectionRules& rules, bool rounded = false);

    const InstanceList& instances() const { return placed_->instances; }
    std::size_t size() const { return countOf(placed_->instances); }
    std::span<const Cell> cells() const { return levels_.front(); }

    // Calls visit(cell), in order, for each cell whose box passes test(low, high). The test also prunes the hierarchy,
    // so it must pass for any box that encloses a passing one.
    template <class Test, class Visit>
    void forEachCell(const Test& test, const Visit& visit) const {
        descend(levels_.size() - 1, levels_.back(), test, visit);
    }

    template <class Visit>
    void forEachVisibleCell(const CullView& view, const SelectionRules& rules, const Visit& visit) const {
        forEachCell([&](vec3 low, vec3 high) { return boxMayBeVisible(view, rules, low, high); }, visit);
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

    // How many instances of each LOD forEachVisible() would visit.
    std::array<std::uint64_t, kMaxLods> countVisible(const CullView& view, const SelectionRules& rules,
                                                     CullMode mode) const;

private:
    template <class Test, class Visit>
    void descend(std::size_t level, std::span<const Cell> nodes, const Test& test, const Visit& visit) const {
        for (const Cell& node : nodes) {
            if (!test(node.low, node.high)) continue;
            if (level == 0) {
                visit(node);
            } else {
                descend(level - 1, std::span(levels_[level - 1]).subspan(node.first, node.count), test, visit);
            }
        }
    }

    // Instantiated for each case, so that a cell wholly in view computes only what `visit` uses. The view and rules are
    // passed by value, so that the visitor's stores cannot alias them.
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
    // The box hierarchy. Level 0 is the cells, and a node of each later level covers a run of the level before.
    std::vector<std::vector<Cell>> levels_;
};

Box boundsOf(std::span<const Cell> cells);

}  // namespace drawbench
