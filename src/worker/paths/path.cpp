#include "worker/paths/path.h"

#include <algorithm>

namespace drawbench {

std::vector<uint> visibleCapacities(const Plan& plan, const InstanceStore& store, const SelectionRules& rules,
                                    std::size_t cellsPerChunk) {
    const std::span<const Cell> cells = store.cells();
    std::vector<uint> most(cells.empty() ? 0 : (cells.size() - 1) / cellsPerChunk + 1);
    std::vector<uint> seen(most.size());
    const auto count = [&](const Cell& cell) {
        seen[static_cast<std::size_t>(&cell - cells.data()) / cellsPerChunk] += cell.count;
    };
    if (plan.options.culling == CullMode::None) {
        std::ranges::for_each(cells, count);
        return seen;
    }
    for (const CameraFrame& frame : plan.frames) {
        std::ranges::fill(seen, 0);
        store.forEachVisibleCell(frame.cull, rules, count);
        for (std::size_t chunk = 0; chunk < most.size(); ++chunk) most[chunk] = std::max(most[chunk], seen[chunk]);
    }
    return most;
}

}  // namespace drawbench
