#include "scene/instance_store.h"

#include <utility>

#include "scene/spatial_order.h"

namespace drawbench {
namespace {

constexpr std::size_t kChildrenPerNode = 16;

// The box is padded, so that rounding on any device cannot reject a cell whose instance it would accept.
Cell makeCell(const Box& box, std::size_t first, std::size_t count) {
    const float padding = 1e-3F + 1e-5F * length(glm::max(abs(box.low), abs(box.high)));
    return {box.low - padding, static_cast<uint>(first), box.high + padding, static_cast<uint>(count)};
}

// Splits a run until it is narrow enough for HalfInstance. In a wider cell, positions would be quantised in steps
// larger than a noiseBoxOf().
void addRunsForHalves(std::span<PackedInstance> run, std::vector<uint>& runLengths) {
    constexpr float kWidestRun = 1000;
    const auto positionOf = [](const PackedInstance& instance) { return instance.position; };
    Box box;
    for (const PackedInstance& instance : run) box.include(instance.position);
    if (all(lessThanEqual(box.size(), vec3(kWidestRun)))) {
        runLengths.push_back(static_cast<uint>(run.size()));
        return;
    }
    const std::size_t half = (run.size() + 1) / 2;
    sortSpatially(run, half, positionOf);
    addRunsForHalves(run.first(half), runLengths);
    addRunsForHalves(run.subspan(half), runLengths);
}

// Returns a copy of the instances that may be quantised in place, in runs narrow enough for HalfInstance.
std::shared_ptr<PlacedInstances> arrangedForHalves(const Placement& placement) {
    // A recipe's expansion has no other owner and may be too large to copy, so it is modified directly.
    auto placed = std::holds_alternative<Recipe>(placement)
                      ? std::const_pointer_cast<PlacedInstances>(expand(placement))
                      : std::make_shared<PlacedInstances>(*expand(placement));
    std::span<PackedInstance> rest = std::get<std::vector<PackedInstance>>(placed->instances);
    for (const uint count : std::exchange(placed->runLengths, {})) {
        addRunsForHalves(rest.first(count), placed->runLengths);
        rest = rest.subspan(count);
    }
    return placed;
}

void roundToHalves(PlacedInstances& placed, std::span<const Cell> cells) {
    for (const Cell& cell : cells) {
        const Lattice lattice = latticeOf(cell);
        for (PackedInstance& instance :
             std::span(std::get<std::vector<PackedInstance>>(placed.instances)).subspan(cell.first, cell.count))
            instance = decoded(encoded(instance, lattice), lattice);
    }
}

}  // namespace

SelectionRules unlimitedRules(vec4 modelSphere) {
    return {.modelSphere = modelSphere,
            .lodStartsLow = {0, kUnlimited, kUnlimited, kUnlimited},
            .lodStartsHigh = vec4(kUnlimited),
            .maxDistanceSquared = kUnlimited,
            .lodCount = 1};
}

bool dependsOnDistance(const SelectionRules& rules) {
    return rules.lodStartsLow.x > 0 || rules.lodStartsLow.y < kUnlimited || rules.maxDistanceSquared < kUnlimited;
}

HalfInstance encoded(const PackedInstance& instance, const Lattice& lattice) {
    // Rounding up could carry the instance into the next box, and so give it another tint and phase in the wind.
    const vec3 steps = round((instance.position - lattice.base) / lattice.step);
    const vec3 nearest = lattice.base + steps * lattice.step;
    const uvec3 place(steps - vec3(greaterThan(noiseBoxOf(nearest), noiseBoxOf(instance.position))));
    const vec2 turn = unpackHalves(instance.turn);
    const auto yaw = static_cast<uint>(std::lround(std::atan2(turn.y, turn.x) / kYawStep) + 1024) & 2047U;
    const auto scale = static_cast<uint>(std::lround(std::log2(length(turn)) * kScaleStepsPerOctave + kUnitScaleCode));
    return {place.x | place.z << 16U, place.y | yaw << 10U | std::min(scale, 2047U) << 21U};
}

InstanceStore::InstanceStore(const Placement& placement, const SelectionRules& rules, bool rounded) : levels_(1) {
    const auto halves = rounded ? arrangedForHalves(placement) : nullptr;
    placed_ = rounded ? halves : expand(placement);
    levels_[0].reserve(placed_->runLengths.size());
    std::visit(
        [&](const auto& list) {
            std::size_t first = 0;
            for (const uint count : placed_->runLengths) {
                Box box;
                for (const auto& instance : std::span(list).subspan(first, count)) {
                    box.includeSphere(boundingSphere(rules, transformOf(instance), scaleOf(instance)));
                    if (rounded) box.include(originOf(transformOf(instance)));
                }
                // Rounding moves a sphere by under 1% of its cell.
                const float slack = rounded ? length(box.size()) * 0.01F : 0;
                levels_[0].push_back(makeCell({box.low - slack, box.high + slack}, first, count));
                first += count;
            }
        },
        placed_->instances);
    if (rounded) roundToHalves(*halves, cells());

    while (levels_.back().size() > kChildrenPerNode) {
        const std::span<const Cell> below = levels_.back();
        std::vector<Cell> level;
        for (std::size_t first = 0; first < below.size(); first += kChildrenPerNode) {
            const std::size_t count = std::min(kChildrenPerNode, below.size() - first);
            level.push_back(makeCell(boundsOf(below.subspan(first, count)), first, count));
        }
        levels_.push_back(std::move(level));
    }
}

std::array<std::uint64_t, kMaxLods> InstanceStore::countVisible(const CullView& view, const SelectionRules& rules,
                                                                CullMode mode) const {
    std::array<std::uint64_t, kMaxLods> counts{};
    forEachVisible(view, rules, mode, [&](VisibleInstance seen, const Transform&) { ++counts[seen.lod]; });
    return counts;
}

Box boundsOf(std::span<const Cell> cells) {
    Box box;
    for (const Cell& cell : cells) box.include(Box{cell.low, cell.high});
    return box;
}

}  // namespace drawbench
