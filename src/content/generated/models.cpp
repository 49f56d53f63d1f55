#include "content/generated/models.h"

#include <stb_perlin.h>

#include <glm/gtc/matrix_transform.hpp>

#include "content/generated/random.h"
#include "content/generated/shapes.h"
#include "content/generated/surfaces.h"

namespace drawbench {
namespace {

constexpr vec3 kUp(0, 1, 0);
constexpr float kGoldenAngle = 2.39996323F;

vec3 heading(float angle) {
    return {std::cos(angle), 0, -std::sin(angle)};
}

vec3 perpendicularTo(vec3 direction) {
    return normalize(cross(direction, std::abs(direction.x) < 0.9F ? vec3(1, 0, 0) : vec3(0, 0, 1)));
}

float noiseAt(vec3 point, uint seed) {
    return stb_perlin_noise3(point.x + static_cast<float>(hashBits(seed) % 200), point.y + 0.4F, point.z, 0, 0, 0);
}

// A trunk or a branch: a tapering tube around a quadratic Bézier curve.
struct Limb {
    vec3 start;
    vec3 middle;
    vec3 end;
    float radius;

    vec3 at(float along) const { return mix(mix(start, middle, along), mix(middle, end, along), along); }

    void addTo(Mesh& mesh, glm::ivec2 cells) const {
        const vec3 side = perpendicularTo(normalize(end - start));
        addSheet(mesh, cells, [&](vec2 place) {
            const vec3 forward = normalize(mix(middle - start, end - middle, place.y));
            const vec3 other = normalize(cross(forward, side));
            const vec3 outward = cross(other, forward) * std::cos(place.x * kTurn) + other * std::sin(place.x * kTurn);
            const float flare = 1 + 0.35F * std::exp(-place.y * 12);
            return makeVertex(at(place.y) + outward * (radius * flare * (1 - 0.85F * place.y)), outward,
                              {place.x, place.y * distance(start, end) / (radius * kTurn)}, vec3(1 - 0.4F * place.y));
        });
    }
};

// The proportions of a kind of plant. `height` is in metres, and the other lengths are fractions of it.
struct PlantShape {
    float height;
    int leaves;
    int branches;
    float firstBranch;
    float trunkTop;
    float trunkRadius;
    float reach;
    // Half a card's width when there are as many cards as `leaves`.
    float cardSize;
};

constexpr PlantShape kTree{7, 300, 12, 0.4F, 0.86F, 0.026F, 0.3F, 0.082F};
constexpr PlantShape kBush{1.3F, 60, 7, 0.1F, 0.6F, 0.02F, 0.5F, 0.25F};

std::vector<Limb> growLimbs(const PlantShape& shape, Random& random) {
    const vec3 lean = random.direction() * vec3(0.04F, 0, 0.04F);
    const Limb trunk{{0, -0.02F, 0}, kUp * (shape.trunkTop / 2) + lean, kUp * shape.trunkTop - lean, shape.trunkRadius};
    std::vector<Limb> limbs{trunk};
    for (int branch = 0; branch < shape.branches; ++branch) {
        const float rank = static_cast<float>(branch) / static_cast<float>(shape.branches);
        const vec3 outward = heading(static_cast<float>(branch) * kGoldenAngle + random.between(-0.4F, 0.4F));
        const float reach = shape.reach * (1 - 0.6F * rank * rank) * random.between(0.8F, 1.1F);
        const vec3 start = trunk.at(glm::mix(shape.firstBranch, 0.92F, rank));
        const vec3 end = start + (outward + kUp * random.between(0.3F, 0.7F)) * reach;
        limbs.push_back({start, mix(start, end, 0.5F) + (outward - kUp) * (reach * 0.12F), end,
                         shape.trunkRadius * (0.42F - 0.25F * rank)});
    }
    return limbs;
}

// Cards face outwards and are darker deep in the crown, which stands in for the shadows that they would cast.
Mesh growLeaves(const PlantShape& shape, const std::vector<Limb>& limbs, int count, Random& random) {
    const vec3 crown = limbs.front().at(glm::mix(shape.firstBranch, 1.0F, 0.45F));
    const float size = shape.cardSize * std::cbrt(static_cast<float>(shape.leaves) / static_cast<float>(count));
    Mesh mesh;
    for (int card = 0; card < count; ++card) {
        const std::size_t limb = static_cast<std::size_t>(card) % limbs.size();
        const vec3 anchor = limbs[limb].at(random.between(limb == 0 ? 0.9F : 0.45F, 1));
        const vec3 centre = anchor + random.direction() * (shape.reach * 0.27F);
        const vec3 outward = normalize(centre - crown);
        const vec3 facing = normalize(outward + kUp * 0.3F + random.direction() * 0.68F);
        const vec3 right = normalize(cross(centre - anchor + outward * 0.02F, facing));
        const float openness =
            glm::clamp(distance(centre, crown) / shape.reach * 0.6F + outward.y * 0.2F + 0.25F, 0.3F, 1.0F);
        const vec3 color = vec3(random.between(0.8F, 1), 1, 0.9F) * openness;
        const float half = size * random.between(0.85F, 1.15F);
        addCard(mesh, centre, right * half, cross(facing, right) * half, facing + outward, color);
    }
    return mesh;
}

Part partOf(Mesh mesh, Material material) {
    return {std::make_shared<const Mesh>(std::move(mesh)), std::move(material)};
}

Model scaled(const Model& model, float size, float fallback) {
    return transformed(model, glm::scale(mat4(1), vec3(size > 0 ? size : fallback)));
}

Model plant(const PlantShape& shape, const GeneratedMesh& recipe) {
    Random random(recipe.seed);
    const std::vector<Limb> limbs = growLimbs(shape, random);
    Mesh wood;
    for (const Limb& limb : limbs) limb.addTo(wood, &limb == limbs.data() ? glm::ivec2(8, 6) : glm::ivec2(4, 2));
    Mesh leaves = growLeaves(shape, limbs, recipe.leaves > 0 ? recipe.leaves : shape.leaves, random);
    return scaled({{partOf(std::move(wood), surfaceMaterial(Surface::Bark)),
                    partOf(std::move(leaves), surfaceMaterial(Surface::Leaf, recipe.textureSize))}},
                  recipe.size, shape.height);
}

Model grass(const GeneratedMesh& recipe) {
    Random random(recipe.seed);
    const int cards = recipe.leaves > 0 ? recipe.leaves : 3;
    Mesh mesh;
    for (int card = 0; card < cards; ++card) {
        const vec3 right =
            heading((static_cast<float>(card) + random.between(0, 0.4F)) * kTurn / 2 / static_cast<float>(cards));
        const vec3 up = kUp * 0.5F + cross(right, kUp) * random.between(-0.12F, 0.12F);
        const vec3 foot = random.direction() * vec3(0.15F, 0, 0.15F);
        addCard(mesh, foot + up, right * 0.6F, up, kUp);
    }
    return scaled({{partOf(std::move(mesh), surfaceMaterial(Surface::Grass))}}, recipe.size, 0.5F);
}

Model rock(const GeneratedMesh& recipe) {
    const auto surfaceAt = [&](vec3 direction) {
        const float radius =
            0.45F + 0.2F * noiseAt(direction * 1.2F, recipe.seed) + 0.05F * noiseAt(direction * 3.1F, recipe.seed);
        return direction * radius * vec3(1, 0.7F, 1) + kUp * 0.12F;
    };
    Mesh mesh;
    addSheet(mesh, {14, 8}, [&](vec2 place) {
        const vec3 direction =
            heading(place.x * kTurn) * std::sin(place.y * kTurn / 2) - kUp * std::cos(place.y * kTurn / 2);
        const vec3 side = perpendicularTo(direction) * 0.1F;
        const vec3 here = surfaceAt(direction);
        const vec3 normal = cross(surfaceAt(normalize(direction + side)) - here,
                                  surfaceAt(normalize(direction + cross(direction, side))) - here);
        return makeVertex(here, normal, place * vec2(2, 1), vec3(0.45F + 0.55F * place.y));
    });
    return scaled({{partOf(std::move(mesh), surfaceMaterial(Surface::Rock))}}, recipe.size, 1);
}

Model ground(const GeneratedMesh& recipe) {
    constexpr float kMetresPerTile = 5;
    const float width = recipe.size > 0 ? recipe.size : 200;
    Mesh mesh;
    addSheet(mesh, {32, 32}, [&](vec2 place) {
        const vec3 position = vec3(place.x - 0.5F, 0, 0.5F - place.y) * width;
        // Broad patches hide the texture's repeat.
        const float patch = noiseAt(position * 0.09F, recipe.seed);
        return makeVertex(position, kUp, vec2(position.x, position.z) / kMetresPerTile,
                          vec3(0.8F + 0.4F * patch, 0.8F + 0.25F * patch, 0.8F));
    });
    return {{partOf(std::move(mesh), surfaceMaterial(Surface::Ground))}};
}

}  // namespace

Model generateModel(const GeneratedMesh& recipe) {
    switch (recipe.kind) {
        case Generated::Tree:
            return plant(kTree, recipe);
        case Generated::Bush:
            return plant(kBush, recipe);
        case Generated::Grass:
            return grass(recipe);
        case Generated::Rock:
            return rock(recipe);
        case Generated::Ground:
            return ground(recipe);
        default:
            return {{partOf(recipe.kind == Generated::Cube ? cubeMesh() : quadMesh(), defaultMaterial("default"))}};
    }
}

}  // namespace drawbench
