#include "content/geometry/billboard.h"

#include "base/parallel.h"
#include "content/generated/random.h"
#include "content/generated/shapes.h"
#include "content/geometry/polygon.h"

namespace drawbench {
namespace {

constexpr int kViewSide = 128;
constexpr int kSamplesPerSide = 4;
constexpr int kBakedSide = kViewSide * kSamplesPerSide;
// Empty texels around each view keep its neighbours out of the larger mip levels.
constexpr float kBorder = 1.04F;

struct Framing {
    float halfWidth;
    float bottom;
    float top;
};

// An orthographic software rasteriser for one view. The host never loads Vulkan, and each model is baked only once.
class View {
public:
    View(const Framing& framing, float angle)
        : framing_(framing),
          towardsEye_(std::sin(angle), 0, std::cos(angle)),
          right_(cross(vec3(0, 1, 0), towardsEye_)) {}

    void draw(const Part& part, const Picture* albedo) {
        const Mesh& mesh = *part.mesh;
        for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
            const auto corner = [&](std::size_t index) { return mesh.vertices[mesh.indices[first + index]]; };
            drawTriangle({corner(0), corner(1), corner(2)}, part.material, albedo);
        }
    }

    Rgba resolve(int x, int y) const {
        vec4 sum(0);
        for (int sample = 0; sample < kSamplesPerSide * kSamplesPerSide; ++sample) {
            sum += colors_.at(x * kSamplesPerSide + sample % kSamplesPerSide,
                              y * kSamplesPerSide + sample / kSamplesPerSide);
        }
        return sum.a == 0 ? Rgba(0) : fromLinear(vec4(vec3(sum) / sum.a, sum.a / (kSamplesPerSide * kSamplesPerSide)));
    }

private:
    Point project(vec3 position) const {
        return Point(0.5 + dot(position, right_) / framing_.halfWidth / 2,
                     (framing_.top - position.y) / (framing_.top - framing_.bottom)) *
               double{kBakedSide};
    }

    void drawTriangle(const std::array<Vertex, 3>& corners, const Material& material, const Picture* albedo) {
        const Point a = project(corners[0].position);
        const Point b = project(corners[1].position);
        const Point c = project(corners[2].position);
        // Y points down, so front faces have a negative area.
        const double area = crossOf(b - a, c - a);
        if (area == 0 || (area > 0 && material.sides == Sides::Front)) return;
        const glm::ivec2 low = max(glm::ivec2(min(a, min(b, c))), 0);
        const glm::ivec2 high = min(glm::ivec2(max(a, max(b, c))), kBakedSide - 1);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                const Point p = Point(x, y) + 0.5;
                const vec3 weights(glm::dvec3(crossOf(b - p, c - p), crossOf(c - p, a - p), crossOf(a - p, b - p)) /
                                   area);
                if (any(lessThan(weights, vec3(0)))) continue;
                const auto blend = [&](const auto& of) {
                    return of(corners[0]) * weights.x + of(corners[1]) * weights.y + of(corners[2]) * weights.z;
                };
                const float nearness = dot(blend([](const Vertex& v) { return v.position; }), towardsEye_);
                if (nearness <= nearness_.at(x, y)) continue;
                vec4 color = material.color;
                if (material.vertexColors) color *= blend([](const Vertex& v) { return toLinear(v.color, false); });
                if (albedo != nullptr) {
                    const glm::ivec2 texel(fract(blend([](const Vertex& v) { return v.uv; })) * vec2(albedo->size()));
                    color *= toLinear(albedo->clamped(texel.x, texel.y));
                }
                if (material.isCard() && color.a < material.cutoff) continue;
                nearness_.at(x, y) = nearness;
                colors_.at(x, y) = vec4(vec3(color), 1);
            }
        }
    }

    Framing framing_;
    vec3 towardsEye_;
    vec3 right_;
    Grid<vec4> colors_{kBakedSide, kBakedSide, vec4(0)};
    Grid<float> nearness_{kBakedSide, kBakedSide, -kUnlimited};
};

Framing frame(const Model& model) {
    float halfWidth = 1e-6F;
    for (const Part& part : model.parts) {
        for (const Vertex& vertex : part.mesh->vertices)
            halfWidth = std::max(halfWidth, length(vec2(vertex.position.x, vertex.position.z)));
    }
    const Box box = boundsOf(model);
    const float halfHeight = std::max(1e-6F, box.size().y / 2) * kBorder;
    return {halfWidth * kBorder, box.center().y - halfHeight, box.center().y + halfHeight};
}

}  // namespace

Part bakeBillboard(const Model& model, const AlbedoReader& albedoOf) {
    const Framing framing = frame(model);
    std::vector<PictureRef> albedos;
    albedos.reserve(model.parts.size());
    for (const Part& part : model.parts) albedos.push_back(albedoOf(part.material));
    auto atlas = std::make_shared<Picture>(kViewSide * kBillboardViews, kViewSide);
    parallelFor(kBillboardViews, [&](int index) {
        View view(framing, kTurn * static_cast<float>(index) / kBillboardViews);
        for (std::size_t part = 0; part < albedos.size(); ++part) view.draw(model.parts[part], albedos[part].get());
        for (int y = 0; y < kViewSide; ++y) {
            for (int x = 0; x < kViewSide; ++x) atlas->at(index * kViewSide + x, y) = view.resolve(x, y);
        }
    });

    auto card = std::make_shared<Mesh>();
    addCard(*card, {0, (framing.top + framing.bottom) / 2, 0}, vec3(0), {0, (framing.top - framing.bottom) / 2, 0},
            {0, 0, 1});
    Material material = defaultMaterial("billboard");
    material.albedo = {.picture = atlas, .wrapU = Wrap::Clamp, .wrapV = Wrap::Clamp};
    material.alpha = AlphaMode::Clip;
    material.mipmaps = Mipmaps::Coverage;
    material.billboardHalfWidth = framing.halfWidth;
    return {card, material};
}

Picture silhouetteOf(const Picture& billboard) {
    Picture all(billboard.width / kBillboardViews, billboard.height, Rgba(0));
    for (int y = 0; y < billboard.height; ++y) {
        for (int x = 0; x < billboard.width; ++x)
            all.at(x % all.width, y) = glm::max(all.at(x % all.width, y), billboard.at(x, y));
    }
    return all;
}

}  // namespace drawbench
