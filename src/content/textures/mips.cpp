#include "content/textures/mips.h"

#include <algorithm>
#include <array>

#include "base/parallel.h"

namespace drawbench {

void bleedColors(Picture& picture) {
    if (std::ranges::none_of(picture.values, [](Rgba texel) { return texel.a == 0; })) return;
    // Two chamfer sweeps carry each colour to the texels that are nearest to it.
    constexpr int kFar = 1 << 20;
    Grid<int> steps = mapGrid(picture, [](Rgba texel) { return texel.a == 0 ? kFar : 0; });
    for (const int direction : {1, -1}) {
        for (int row = 0; row < picture.height; ++row) {
            const int y = direction > 0 ? row : picture.height - 1 - row;
            for (int column = 0; column < picture.width; ++column) {
                const int x = direction > 0 ? column : picture.width - 1 - column;
                const auto takeFrom = [&](int fromX, int fromY) {
                    if (steps.at(fromX, fromY) + 1 >= steps.at(x, y)) return;
                    steps.at(x, y) = steps.at(fromX, fromY) + 1;
                    picture.at(x, y) = Rgba(glm::u8vec3(picture.at(fromX, fromY)), 0);
                };
                if (column > 0) takeFrom(x - direction, y);
                if (row > 0) takeFrom(x, y - direction);
            }
        }
    }
}

Picture halve(const Picture& picture, bool srgb) {
    Picture half(std::max(1, picture.width / 2), std::max(1, picture.height / 2));
    // With an odd size, each new texel covers more than two old ones, so texels are weighted by their overlap.
    const glm::dvec2 span = glm::dvec2(picture.size()) / glm::dvec2(half.size());
    const auto overlap = [](int texel, double from, double to) {
        return static_cast<float>(std::max(0.0, std::min<double>(texel + 1, to) - std::max<double>(texel, from)) /
                                  (to - from));
    };
    parallelFor(half.height, [&](int y) {
        const double top = y * span.y;
        for (int x = 0; x < half.width; ++x) {
            const double left = x * span.x;
            vec4 sum(0);
            for (auto row = static_cast<int>(top); row < top + span.y; ++row) {
                for (auto column = static_cast<int>(left); column < left + span.x; ++column) {
                    sum += toLinear(picture.clamped(column, row), srgb) *
                           (overlap(column, left, left + span.x) * overlap(row, top, top + span.y));
                }
            }
            half.at(x, y) = fromLinear(sum, srgb);
        }
    });
    return half;
}

double alphaCoverage(const Picture& picture, float cutoff) {
    const auto passing =
        std::ranges::count_if(picture.values, [&](Rgba texel) { return static_cast<float>(texel.a) >= cutoff * 255; });
    return static_cast<double>(passing) / static_cast<double>(picture.values.size());
}

void restoreCoverage(Picture& picture, float cutoff, double coverage) {
    std::array<double, 256> shares{};
    for (const Rgba texel : picture.values) shares[texel.a] += 1.0 / static_cast<double>(picture.values.size());
    double leastError = std::abs(alphaCoverage(picture, cutoff) - coverage);
    int weakestKept = 0;
    double kept = 0;
    for (int alpha = 255; alpha > 0; --alpha) {
        kept += shares[static_cast<std::size_t>(alpha)];
        if (std::abs(kept - coverage) >= leastError - 1e-9) continue;
        leastError = std::abs(kept - coverage);
        weakestKept = alpha;
    }
    if (weakestKept == 0) return;
    const float gain = (std::ceil(cutoff * 255) + 0.01F) / static_cast<float>(weakestKept);
    for (Rgba& texel : picture.values)
        texel.a = static_cast<std::uint8_t>(std::min(255.0F, static_cast<float>(texel.a) * gain));
}

}  // namespace drawbench
