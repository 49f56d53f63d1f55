#include "worker/paths/indirect/cell_format.h"

#include <cstring>

namespace drawbench {

std::byte* writeCell(const InstanceStore& store, const Cell& cell, InstanceFormat format, std::byte* target) {
    const auto append = [&](const auto& items) {
        const auto bytes = std::as_bytes(std::span(items));
        std::memcpy(target, bytes.data(), bytes.size());
        target += bytes.size();
    };
    const auto* packed = std::get_if<std::vector<PackedInstance>>(&store.instances());
    if (packed == nullptr) {
        // Tilted or stretched instances are kept as matrices, and the planner allows them no other format.
        append(std::span(std::get<std::vector<Transform>>(store.instances())).subspan(cell.first, cell.count));
        return target;
    }
    const auto instances = std::span(*packed).subspan(cell.first, cell.count);
    if (format == InstanceFormat::Packed) {
        append(instances);
    } else if (format == InstanceFormat::Matrix) {
        for (const PackedInstance& instance : instances) append(std::array{transformOf(instance)});
    } else {
        // InstanceFormat::Half rounds each position to a lattice of points that spans the cell.
        const Lattice lattice = latticeOf(cell);
        for (const PackedInstance& instance : instances) append(std::array{encoded(instance, lattice)});
    }
    return target;
}

}  // namespace drawbench
