#include "scene/placement.h"

#include <algorithm>
#include <array>
#include <numbers>
#include <span>

#include "scene/spatial_order.h"

namespace drawbench {
namespace {

constexpr uint kTileSide = 16;
static_assert(kTileSide * kTileSide == kMaxCellInstances);

// The C library's sine differs between platforms in the last bit; this series does not.
glm::dvec2 cosineAndSine(double degrees) {
    const double quarters = std::round(degrees / 90);
    const double angle = (degrees - quarters * 90) * (std::numbers::pi / 180);
    glm::dvec2 result{1, 1};
    for (int n = 14; n >= 2; n -= 2) {
        result = 1.0 - result * (angle * angle) / glm::dvec2(n * (n - 1), n * (n + 1));
    }
    result.y *= angle;
    for (auto turns = static_cast<std::int64_t>(quarters) & 3; turns > 0; --turns) result = {-result.y, result.x};
    return result;
}

// Turns (cell, index) into an instance's random values.
class Generator {
public:
    explicit Generator(const Recipe& recipe) : recipe_(recipe), seed_(hashBits(recipe.seed ^ 0x9e3779b9U)) {
        for (std::size_t step = 0; step < headings_.size(); ++step) {
            const double share = static_cast<double>(step) / static_cast<double>(headings_.size());
            headings_[step] = cosineAndSine(recipe.yawRange.x + (recipe.yawRange.y - recipe.yawRange.x) * share);
        }
    }

    uint key(uint cell, uint index) const { return hashBits(hashBits(seed_ + cell) + index); }

    // A random value in [0, 1). Each `stream` gives a different one for the same key.
    static double random(uint key, uint stream) { return hashBits(key + stream * 0x9e3779b9U) * 0x1p-32; }

    PackedInstance instance(uint key, glm::dvec2 ground) const {
        const double scale = recipe_.scaleRange.x + (recipe_.scaleRange.y - recipe_.scaleRange.x) * random(key, 3);
        const glm::dvec2 turn = headings_[key % headings_.size()] * scale;
        return {vec3(glm::dvec3(recipe_.center) + glm::dvec3(ground.x, 0, ground.y)), glm::packHalf2x16(vec2(turn))};
    }

private:
    const Recipe& recipe_;
    uint seed_;
    std::array<glm::dvec2, 1024> headings_{};
};

glm::uvec2 gridSize(uint count) {
    const auto columns = std::max(1U, static_cast<uint>(std::ceil(std::sqrt(static_cast<double>(count)))));
    return {columns, std::max(1U, (count + columns - 1) / columns)};
}

void placeGrid(const Recipe& recipe, std::vector<PackedInstance>& instances, std::vector<uint>& runLengths) {
    const Generator generator(recipe);
    const glm::uvec2 size = gridSize(recipe.count);
    const glm::dvec2 middle = glm::dvec2(size - 1U) / 2.0;
    for (uint top = 0; top < size.y; top += kTileSide) {
        for (uint left = 0; left < size.x; left += kTileSide) {
            const std::size_t before = instances.size();
            for (uint row = top; row < std::min(top + kTileSide, size.y); ++row) {
                const uint end = std::min({left + kTileSide, size.x, recipe.count - row * size.x});
                for (uint column = left; column < end; ++column) {
                    const glm::dvec2 ground = (glm::dvec2(column, row) - middle) * double{recipe.spacing};
                    instances.push_back(generator.instance(generator.key(row, column), ground));
                }
            }
            if (instances.size() > before) runLengths.push_back(static_cast<uint>(instances.size() - before));
        }
    }
}

// The area is cut into near-square cells with equal shares of the count, and each is filled at random.
void placeScatter(const Recipe& recipe, std::vector<PackedInstance>& instances, std::vector<uint>& runLengths) {
    const Generator generator(recipe);
    const glm::dvec2 size(recipe.size);
    const double needed = std::max(1.0, std::ceil(recipe.count / double{kMaxCellInstances}));
    const double columns = std::clamp(std::round(std::sqrt(needed * size.x / size.y)), 1.0, needed);
    const glm::dvec2 cells(columns, std::ceil(needed / columns));
    const auto cellCount = static_cast<std::uint64_t>(cells.x * cells.y);
    for (std::uint64_t cell = 0; cell < cellCount; ++cell) {
        const auto share = static_cast<uint>((cell + 1) * recipe.count / cellCount - cell * recipe.count / cellCount);
        const std::uint64_t row = cell / static_cast<uint>(columns);
        const glm::dvec2 corner(cell % static_cast<uint>(columns), row);
        for (uint index = 0; index < share; ++index) {
            const uint key = generator.key(static_cast<uint>(cell), index);
            const glm::dvec2 within(Generator::random(key, 1), Generator::random(key, 2));
            instances.push_back(generator.instance(key, ((corner + within) / cells - 0.5) * size));
        }
        if (share > 0) runLengths.push_back(share);
    }
}

bool isPackable(const Transform& transform) {
    const float scale = transform.y.y;
    const Transform upright = uprightTransform(originOf(transform), {transform.x.x, transform.x.z});
    const vec4 error = abs(upright.x - transform.x) + abs(upright.y - transform.y) + abs(upright.z - transform.z);
    return scale >= kMinPackedScale && scale <= kMaxPackedScale && error.x + error.y + error.z < scale * 1e-4F;
}

}  // namespace

std::shared_ptr<const PlacedInstances> expand(const Placement& placement) {
    const auto* recipe = std::get_if<Recipe>(&placement);
    if (recipe == nullptr) return std::get<PlacedInstancesRef>(placement);
    auto placed = std::make_shared<PlacedInstances>();
    auto& instances = std::get<std::vector<PackedInstance>>(placed->instances);
    instances.reserve(recipe->count);
    (recipe->pattern == Pattern::Grid ? placeGrid : placeScatter)(*recipe, instances, placed->runLengths);
    return placed;
}

PlacedInstances arrange(std::vector<Transform> transforms, bool allowPacking) {
    sortSpatially(std::span(transforms), kMaxCellInstances, originOf);
    PlacedInstances placed;
    for (std::size_t first = 0; first < transforms.size(); first += kMaxCellInstances) {
        placed.runLengths.push_back(std::min(kMaxCellInstances, static_cast<uint>(transforms.size() - first)));
    }
    if (allowPacking && std::ranges::all_of(transforms, isPackable)) {
        auto& packed = std::get<std::vector<PackedInstance>>(placed.instances);
        packed.reserve(transforms.size());
        for (const Transform& transform : transforms) {
            packed.push_back({originOf(transform), glm::packHalf2x16({transform.x.x, transform.x.z})});
        }
    } else {
        placed.instances = std::move(transforms);
    }
    return placed;
}

vec2 halfExtent(const Recipe& recipe) {
    return (recipe.pattern == Pattern::Grid ? vec2(gridSize(recipe.count) - 1U) * recipe.spacing : recipe.size) / 2.0F;
}

std::size_t countOf(const InstanceList& instances) {
    return std::visit([](const auto& list) { return list.size(); }, instances);
}

std::size_t countOf(const Placement& placement) {
    const auto* recipe = std::get_if<Recipe>(&placement);
    return recipe != nullptr ? recipe->count : countOf(std::get<PlacedInstancesRef>(placement)->instances);
}

bool isPacked(const Placement& placement) {
    return std::holds_alternative<Recipe>(placement) ||
           std::holds_alternative<std::vector<PackedInstance>>(std::get<PlacedInstancesRef>(placement)->instances);
}

std::size_t instanceBytes(const Placement& placement) {
    return isPacked(placement) ? sizeof(PackedInstance) : sizeof(Transform);
}

}  // namespace drawbench
