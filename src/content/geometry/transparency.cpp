#include "content/geometry/transparency.h"

#include "content/geometry/cards.h"

namespace drawbench {
namespace {

int wrapped(int texel, int size, Wrap wrap) {
    if (wrap == Wrap::Clamp) return std::clamp(texel, 0, size - 1);
    const int period = wrap == Wrap::Mirror ? 2 * size : size;
    const int place = (texel % period + period) % period;
    return place < size ? place : period - 1 - place;
}

}  // namespace

std::uint8_t alphaAt(const Picture& albedo, const TextureSource& source, int x, int y) {
    return albedo.at(wrapped(x, albedo.width, source.wrapU), wrapped(y, albedo.height, source.wrapV)).a;
}

float visibleAlpha(const Material& material) {
    return material.alpha == AlphaMode::Blend ? 1.0F / 255 : material.cutoff / std::max(material.color.a, 1e-3F);
}

Transparency transparencyOf(const Mesh& mesh, const Picture& albedo, const Material& material) {
    constexpr std::size_t kMostCards = 2000;
    constexpr std::size_t kPointsOnACard = 256;
    const auto cards = findCards(mesh);
    double area = 0;
    double counted = 0;
    Transparency sums;
    for (std::size_t index = 0; index < cards.size(); index += cards.size() / kMostCards + 1, ++counted) {
        const std::vector<uint>& card = cards[index];
        bool empty = true;
        for (std::size_t point = 0; point < kPointsOnACard; ++point) {
            const std::size_t first = point * (card.size() / 3) / kPointsOnACard * 3;
            const auto corner = [&](std::size_t which) { return mesh.vertices[card[first + which]]; };
            // Roberts' R2 sequence, folded into the triangle.
            vec2 place = fract(vec2(0.7548777F, 0.5698403F) * static_cast<float>(point + 1));
            if (place.x + place.y > 1) place = 1.0F - place;
            const vec2 uv = corner(0).uv * (1 - place.x - place.y) + corner(1).uv * place.x + corner(2).uv * place.y;
            const glm::ivec2 texel(floor(clamp(uv, -1e4F, 1e4F) * vec2(albedo.size())));
            const bool shows =
                static_cast<float>(alphaAt(albedo, material.albedo, texel.x, texel.y)) >= 255 * visibleAlpha(material);
            const double weight =
                length(cross(corner(1).position - corner(0).position, corner(2).position - corner(0).position)) *
                static_cast<double>(card.size());
            area += weight;
            sums.share += shows ? 0 : weight;
            empty = empty && !shows;
        }
        sums.emptyShare += empty ? 1 : 0;
    }
    return {area > 0 ? sums.share / area : 0, sums.emptyShare / std::max(counted, 1.0)};
}

}  // namespace drawbench
