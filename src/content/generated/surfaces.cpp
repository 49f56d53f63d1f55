#include "content/generated/surfaces.h"

#include <stb_perlin.h>

#include "base/memo.h"
#include "base/parallel.h"
#include "content/generated/random.h"

namespace drawbench {
namespace {

// Colour is linear, and height is in texture widths.
struct Texel {
    vec4 color{0};
    float height = 0;
    float roughness = 0.9F;
};

// Tileable Perlin noise, from about -1 to 1. Periods must be powers of two.
float noise(vec2 uv, glm::ivec2 period, int octaves) {
    float sum = 0;
    float weight = 1;
    for (int octave = 0; octave < octaves; ++octave, period *= 2, weight *= 0.6F) {
        const vec2 point = uv * vec2(period);
        sum += weight * stb_perlin_noise3(point.x, point.y, 0.37F + static_cast<float>(octave), period.x, period.y, 0);
    }
    return sum;
}

// A leaf or a blade of grass: a pointed shape along a bent line from `root` to `tip`.
struct Blade {
    vec2 root;
    vec2 tip;
    float halfWidth;
    float bend;
    vec3 color;
    // True for a shape that is widest at the root, like grass; false for one that is widest near the middle.
    bool tapers;

    void paint(vec2 uv, float texelSize, Texel& texel) const {
        const vec2 axis = tip - root;
        const float along = dot(uv - root, axis) / dot(axis, axis);
        if (along <= 0 || along >= 1) return;
        const float across = dot(uv - root, normalize(vec2(-axis.y, axis.x))) + bend * along * (1 - along);
        if (std::abs(across) > halfWidth + texelSize) return;
        const float width = halfWidth * (tapers ? 1 - along * along : std::sin(std::pow(along, 0.75F) * kTurn / 2));
        const float alpha = glm::clamp((width - std::abs(across)) / texelSize + 0.5F, 0.0F, 1.0F);
        if (alpha <= 0) return;
        const float veins = tapers ? 0 : glm::smoothstep(0.85F, 1.0F, std::cos(along * 45 - std::abs(across) * 190));
        const float rib = 1 - glm::smoothstep(0.001F, 0.005F, std::abs(across));
        const vec3 shade = color * (0.6F + 0.55F * along + 0.2F * veins + 0.4F * rib + (across > 0 ? 0.12F : 0));
        texel.color =
            vec4(glm::mix(texel.color.a > 0 ? vec3(texel.color) : shade, shade, alpha), std::max(alpha, texel.color.a));
        texel.height = 0.35F * std::abs(across) - 0.001F * veins;
        texel.roughness = 0.55F + 0.2F * rib;
    }
};

std::vector<Blade> twigOfLeaves() {
    Random random(7);
    std::vector<Blade> blades{{{0.5F, 0.99F}, {0.5F, 0.3F}, 0.008F, 0, {0.1F, 0.07F, 0.03F}, true}};
    for (int leaf = 0; leaf < 9; ++leaf) {
        const int pair = leaf / 2;
        const float rise = static_cast<float>(pair) / 4;
        const float side = leaf % 2 == 0 ? 1 : -1;
        const float angle = side * (1.35F * (1 - rise * rise) + random.between(-0.1F, 0.1F));
        const vec2 root(0.5F, 0.86F - 0.5F * rise + random.between(-0.02F, 0.02F));
        const vec2 tip =
            root + vec2(std::sin(angle), -std::cos(angle)) * random.between(0.36F, 0.43F) * (1 - 0.22F * rise);
        const vec3 green = glm::mix(vec3(0.07F, 0.2F, 0.025F), vec3(0.2F, 0.34F, 0.04F), random.between(0, 1));
        blades.push_back({root, tip, 0.072F, side * 0.07F, green, false});
    }
    return blades;
}

std::vector<Blade> tuftOfGrass() {
    Random random(3);
    std::vector<Blade> blades;
    for (int blade = 0; blade < 22; ++blade) {
        const float root = random.between(-0.27F, 0.27F);
        const float lean = root * 0.45F + random.between(-0.09F, 0.09F);
        const float top = random.between(0.03F, 0.45F) + std::abs(root) * 0.5F;
        const vec3 green = glm::mix(vec3(0.09F, 0.22F, 0.03F), vec3(0.27F, 0.36F, 0.07F), random.between(0, 1));
        blades.push_back({{0.5F + root, 1.02F}, {0.5F + root + lean, top}, 0.017F, lean * 0.8F, green, true});
    }
    return blades;
}

template <class Paint>
Material paintMaterial(const char* name, int side, const Paint& paint) {
    Grid<Texel> texels(side, side);
    parallelFor(side, [&](int y) {
        for (int x = 0; x < side; ++x) texels.at(x, y) = paint((vec2(x, y) + 0.5F) / static_cast<float>(side));
    });
    Picture normals(side, side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const float height = texels.at(x, y).height;
            const vec2 slope(texels.at((x + 1) % side, y).height - height,
                             texels.at(x, (y + 1) % side).height - height);
            // Green points up the picture, as in glTF.
            const vec3 normal(glm::clamp(slope * vec2(-side, side), -1.0F, 1.0F), 1);
            normals.at(x, y) = fromLinear(vec4(normalize(normal) * 0.5F + 0.5F, 1), false);
        }
    }
    Material material = defaultMaterial(name);
    material.roughness = 1;
    material.albedo.picture =
        std::make_shared<const Picture>(mapGrid(texels, [](const Texel& t) { return fromLinear(t.color); }));
    material.normalMap.picture = std::make_shared<const Picture>(std::move(normals));
    material.metallicRoughness.picture = std::make_shared<const Picture>(
        mapGrid(texels, [](const Texel& texel) { return fromLinear({1, texel.roughness, 0, 1}, false); }));
    return material;
}

Material paintCard(const char* name, int side, const std::vector<Blade>& blades) {
    Material material = paintMaterial(name, side, [&](vec2 uv) {
        Texel texel;
        for (const Blade& blade : blades) blade.paint(uv, 1 / static_cast<float>(side), texel);
        return texel;
    });
    material.alpha = AlphaMode::Clip;
    material.sides = Sides::Both;
    for (TextureSource* map : {&material.albedo, &material.normalMap, &material.metallicRoughness}) {
        map->wrapU = map->wrapV = Wrap::Clamp;
    }
    return material;
}

Material paintMottled(const char* name, glm::ivec2 period, vec3 dark, vec3 light) {
    return paintMaterial(name, 256, [&](vec2 uv) {
        const float value = glm::clamp(0.5F + 0.6F * noise(uv, period, 4), 0.0F, 1.0F);
        return Texel{vec4(glm::mix(dark, light, value), 1), value * 0.012F};
    });
}

}  // namespace

Material surfaceMaterial(Surface surface, int leafSide) {
    switch (surface) {
        case Surface::Leaf: {
            static Memo<int, Material> leaves;
            return *leaves.get(leafSide, [&] { return paintCard("leaf", leafSide, twigOfLeaves()); });
        }
        case Surface::Grass: {
            static const Material grass = [] {
                // Grass normals point up, as the ground's do, so back faces must not flip them.
                Material tuft = paintCard("grass", 256, tuftOfGrass());
                tuft.backFaces = BackFaces::Keep;
                return tuft;
            }();
            return grass;
        }
        case Surface::Bark: {
            static const Material bark = paintMottled("bark", {16, 2}, {0.03F, 0.02F, 0.012F}, {0.2F, 0.14F, 0.09F});
            return bark;
        }
        case Surface::Rock: {
            static const Material rock = paintMottled("rock", {4, 4}, {0.1F, 0.1F, 0.09F}, {0.36F, 0.35F, 0.32F});
            return rock;
        }
        default: {
            static const Material ground =
                paintMottled("ground", {16, 16}, {0.06F, 0.06F, 0.022F}, {0.12F, 0.2F, 0.04F});
            return ground;
        }
    }
}

}  // namespace drawbench
