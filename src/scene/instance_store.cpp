#include "scene/instance_store.h"

namespace drawbench {
namespace {

constexpr std::size_t kRegionCells = 32;

// Padded, so that rounding on any device cannot reject a cell whose instance it would accept.
Cell makeCell(const Box& box, std::size_t first, std::size_t count) {
    const float padding = 1e-3F + 1e-5F * length(glm::max(abs(box.low), abs(box.high)));
    return {box.low - padding, static_cast<uint>(first), box.high + padding, static_cast<uint>(count)};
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

InstanceStore::InstanceStore(const Placement& placement, const SelectionRules& rules) : placed_(expand(placement)) {
    cells_.reserve(placed_->runLengths.size());
    std::visit(
        [&](const auto& list) {
            std::size_t first = 0;
            for (const uint count : placed_->runLengths) {
                Box box;
                for (const auto& instance : std::span(list).subspan(first, count)) {
                    box.includeSphere(boundingSphere(rules, transformOf(instance), scaleOf(instance)));
                }
                cells_.push_back(makeCell(box, first, count));
                first += count;
            }
        },
        placed_->instances);
    for (std::size_t first = 0; first < cells_.size(); first += kRegionCells) {
        const std::size_t count = std::min(kRegionCells, cells_.size() - first);
        regions_.push_back(makeCell(boundsOf(cells().subspan(first, count)), first, count));
    }
}

Box boundsOf(std::span<const Cell> cells) {
    Box box;
    for (const Cell& cell : cells) box.include(Box{cell.low, cell.high});
    return box;
}

}  // namespace drawbench
