#include "content/geometry/trim.h"

#include <algorithm>
#include <span>

#include "content/geometry/cards.h"
#include "content/geometry/outline.h"
#include "content/geometry/transparency.h"
#include "content/model.h"

namespace drawbench {
namespace {

// A triangle's vertices as a function of their place in the texture, which also extends beyond its edges.
class Face {
public:
    Face(const Mesh& mesh, std::span<const uint> corners, Point texels)
        : a_(mesh.vertices[corners[0]]),
          b_(mesh.vertices[corners[1]]),
          c_(mesh.vertices[corners[2]]),
          texels_(texels) {}

    // Negative where the texture is mirrored.
    double area() const { return crossOf(placeOf(b_) - placeOf(a_), placeOf(c_) - placeOf(a_)) / 2; }
    Polygon polygon() const { return convexHull({placeOf(a_), placeOf(b_), placeOf(c_)}); }

    Vertex vertexAt(Point place) const {
        const Point offset = place - placeOf(a_);
        const vec2 weights(
            Point(crossOf(offset, placeOf(c_) - placeOf(a_)), crossOf(placeOf(b_) - placeOf(a_), offset)) /
            (2 * area()));
        const auto blend = [&](auto a, auto b, auto c) { return a + (b - a) * weights.x + (c - a) * weights.y; };
        return {
            blend(a_.position, b_.position, c_.position),
            glm::i16vec4(round(clamp(blend(vec4(a_.normal), vec4(b_.normal), vec4(c_.normal)), -32767.0F, 32767.0F))),
            vec2(place / texels_),
            Rgba(round(clamp(blend(vec4(a_.color), vec4(b_.color), vec4(c_.color)), 0.0F, 255.0F)))};
    }

    // Whether extending this face to the vertex's UV gives the vertex's position, normal and colour.
    bool predicts(const Vertex& vertex) const {
        const Vertex guess = vertexAt(placeOf(vertex));
        return distance(guess.position, vertex.position) <= 1e-4F * distance(a_.position, b_.position) &&
               distance(guess.unitNormal(), vertex.unitNormal()) < 2e-3F &&
               distance(vec4(guess.color), vec4(vertex.color)) < 2;
    }

private:
    Point placeOf(const Vertex& vertex) const { return Point(vertex.uv) * texels_; }

    Vertex a_;
    Vertex b_;
    Vertex c_;
    Point texels_;
};

class Trimmer {
public:
    Trimmer(const Mesh& mesh, const Picture& albedo, const Material& material)
        : result{mesh.vertices}, mesh_(mesh), albedo_(albedo), material_(material), texels_(albedo.size()) {}

    void trim(std::span<const uint> card) {
        std::vector<Point> places;
        std::vector<Face> faces;
        for (const uint index : card) places.push_back(Point(mesh_.vertices[index].uv) * texels_);
        for (std::size_t first = 0; first < card.size(); first += 3)
            faces.emplace_back(mesh_, card.subspan(first, 3), texels_);
        const Polygon whole = convexHull(places);
        const bool tiles = std::ranges::any_of(places, [&](Point place) {
            return any(greaterThan(abs(place - places[0]), texels_ * 2.0)) || length(place) > 1e8;
        });
        const bool degenerateUvs =
            std::ranges::any_of(faces, [](const Face& face) { return std::abs(face.area()) < 1e-3; });
        // A card stays whole if trimming would keep more than this share of its area.
        constexpr double kMostKeptShare = 0.97;
        if (tiles || degenerateUvs || outlineArea(whole) > kMostKeptShare * areaOf(whole)) {
            result.indices.insert(result.indices.end(), card.begin(), card.end());
            return;
        }
        // A flat card is cut as one face, which leaves fewer triangles than cutting each of its own.
        double area = 0;
        for (const Face& face : faces) area += face.area();
        const bool flat =
            std::abs(std::abs(area) - areaOf(whole)) < 1e-4 * areaOf(whole) &&
            std::ranges::all_of(card, [&](uint index) { return faces[0].predicts(mesh_.vertices[index]); });
        for (const Polygon& piece : outlineOf(whole)) {
            if (flat) {
                addFan(faces[0], piece);
                continue;
            }
            for (const Face& face : faces) addFan(face, intersect(piece, face.polygon()));
        }
    }

    Mesh result;

private:
    double outlineArea(const Polygon& card) {
        double area = 0;
        for (const Polygon& piece : outlineOf(card)) area += areaOf(piece);
        return area;
    }

    // Outlines are cached, because most cards show the same few parts of the texture.
    const std::vector<Polygon>& outlineOf(const Polygon& card) {
        std::vector<double> key;
        for (const Point corner : card) key.insert(key.end(), {corner.x, corner.y});
        const auto [entry, isNew] = outlines_.try_emplace(key);
        if (!isNew || card.empty()) return entry->second;
        // The threshold is half the cutoff, because smaller mip levels and compression move an edge's alpha a little.
        const float threshold = 255 * visibleAlpha(material_) / 2;
        const auto isSolid = [&](int x, int y) {
            return static_cast<float>(alphaAt(albedo_, material_.albedo, x, y)) >= threshold;
        };
        const double margin = std::max(1.0, std::sqrt(areaOf(card)) / 128);
        return entry->second = findOutline(card, isSolid, {material_.trimCorners, material_.trimPieces, margin});
    }

    void addFan(const Face& face, Polygon polygon) {
        if (face.area() < 0) std::ranges::reverse(polygon);
        const auto first = static_cast<uint>(result.vertices.size());
        for (const Point corner : polygon) result.vertices.push_back(face.vertexAt(corner));
        for (uint corner = 2; corner < polygon.size(); ++corner) {
            result.indices.insert(result.indices.end(), {first, first + corner - 1, first + corner});
        }
    }

    const Mesh& mesh_;
    const Picture& albedo_;
    const Material& material_;
    Point texels_;
    std::map<std::vector<double>, std::vector<Polygon>> outlines_;
};

}  // namespace

Mesh trimCards(const Mesh& mesh, const Picture& albedo, const Material& material) {
    Trimmer trimmer(mesh, albedo, material);
    for (const std::vector<uint>& card : findCards(mesh)) trimmer.trim(card);
    removeUnusedVertices(trimmer.result);
    return std::move(trimmer.result);
}

}  // namespace drawbench
