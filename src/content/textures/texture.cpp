#include "content/textures/texture.h"

#include <algorithm>

#include "content/textures/compression.h"
#include "content/textures/mips.h"

namespace drawbench {
namespace {

TextureEncoding encodingFor(Compression compression, const Picture& picture) {
    switch (compression) {
        case Compression::Bc:
            return alphaCoverage(picture, 1) < 1 ? TextureEncoding::Bc3 : TextureEncoding::Bc1;
        case Compression::Astc4x4:
            return TextureEncoding::Astc4x4;
        case Compression::Astc6x6:
            return TextureEncoding::Astc6x6;
        case Compression::Astc8x8:
            return TextureEncoding::Astc8x8;
        default:
            return TextureEncoding::Rgba8;
    }
}

int longestSide(const Picture& picture) {
    return std::max(picture.width, picture.height);
}

}  // namespace

Texture buildTexture(const Picture& picture, const TextureRecipe& recipe) {
    std::vector<Picture> levels{picture};
    if (recipe.bleed) bleedColors(levels[0]);
    while (longestSide(levels[0]) > recipe.maxSize) levels[0] = halve(levels[0], recipe.srgb);
    while (recipe.mipmaps != Mipmaps::None && longestSide(levels.back()) > 1)
        levels.push_back(halve(levels.back(), recipe.srgb));
    if (recipe.mipmaps == Mipmaps::Coverage) {
        const double coverage = alphaCoverage(picture, recipe.cutoff);
        for (Picture& level : levels) restoreCoverage(level, recipe.cutoff, coverage);
    }
    const TextureEncoding encoding = encodingFor(recipe.compression, picture);
    return {.width = static_cast<uint>(levels[0].width),
            .height = static_cast<uint>(levels[0].height),
            .encoding = encoding,
            .srgb = recipe.srgb,
            .levels = encodeLevels(levels, encoding, recipe.srgb)};
}

Texture buildEnvironment(vec3 skyColor) {
    constexpr int kSide = 1 << kEnvironmentLastMip;
    const vec3 ground = skyColor * vec3(0.35F, 0.28F, 0.12F);
    std::vector<Picture> levels;
    for (int level = 0; level <= kEnvironmentLastMip; ++level) {
        const int side = kSide >> level;
        const float blur = 0.03F + std::pow(static_cast<float>(level) / kEnvironmentLastMip, 2.0F);
        Picture& faces = levels.emplace_back(side, side * 6);
        for (int row = 0; row < faces.height; ++row) {
            for (int column = 0; column < side; ++column) {
                const vec2 place = (vec2(column, row % side) + 0.5F) / static_cast<float>(side) * 2.0F - 1.0F;
                const int face = row / side;
                const float pole = face == 2 ? 1.0F : -1.0F;
                const float height = (face == 2 || face == 3 ? pole : -place.y) / length(vec3(place, 1));
                const vec3 sky = skyColor * (1.15F - 0.3F * std::max(height, 0.0F));
                faces.at(column, row) = fromLinear(vec4(mix(ground, sky, glm::smoothstep(-blur, blur, height)), 1));
            }
        }
    }
    return {
        .width = kSide, .height = kSide, .cube = true, .levels = encodeLevels(levels, TextureEncoding::Rgba8, true)};
}

}  // namespace drawbench
