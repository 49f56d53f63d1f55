#include "content/geometry/outline.h"

#include <algorithm>
#include <numbers>
#include <optional>

namespace drawbench {
namespace {

// A cut adds about six triangles to every card, so it must save at least this share of the card's area.
constexpr double kLeastSaving = 0.05;
constexpr int kCutAngles = 8;
constexpr int kCutPlaces = 12;
// Larger cards are traced in bands of several rows, which bounds the search whatever the texture's size.
constexpr double kMostBands = 96;

// A convex part of the card, bounded by `limit`, and the solid texels in it.
struct Piece {
    Polygon limit;
    // Rectangles that cover the solid texels, cut to the limit.
    std::vector<Polygon> solids;

    Piece within(const HalfPlane& plane) const {
        Piece part{clip(limit, plane)};
        for (const Polygon& solid : solids) {
            if (Polygon inside = clip(solid, plane); !inside.empty()) part.solids.push_back(std::move(inside));
        }
        return part;
    }

    Polygon hull() const {
        std::vector<Point> corners;
        for (const Polygon& solid : solids) corners.insert(corners.end(), solid.begin(), solid.end());
        return convexHull(std::move(corners));
    }
};

std::vector<Polygon> traceSolids(const Polygon& card, const std::function<bool(int, int)>& isSolid, double margin) {
    Point low = card[0];
    Point high = card[0];
    for (const Point corner : card) {
        low = min(low, corner);
        high = max(high, corner);
    }
    // Filtering reaches one texel beyond the card.
    const glm::ivec2 first(floor(low) - 1.0);
    const glm::ivec2 end(ceil(high) + 1.0);
    const auto band = static_cast<int>(std::ceil((end.y - first.y) / kMostBands));
    std::vector<Polygon> solids;
    for (int top = first.y; top < end.y; top += band) {
        const auto solidColumn = [&](int x) {
            for (int y = top; y < std::min(top + band, end.y); ++y) {
                if (isSolid(x, y)) return true;
            }
            return false;
        };
        for (int x = first.x; x < end.x; ++x) {
            if (!solidColumn(x)) continue;
            const int left = x;
            int right = x;
            for (; x < end.x && x - right <= 2 * band; ++x) right = solidColumn(x) ? x : right;
            --x;
            const Point a = Point(left, top) - margin;
            const Point b = Point(right + 1, top + band) + margin;
            Polygon solid = intersect({a, {b.x, a.y}, b, {a.x, b.y}}, card);
            if (!solid.empty()) solids.push_back(std::move(solid));
        }
    }
    return solids;
}

struct Cut {
    HalfPlane plane{};
    double saving = 0;
};

Cut bestCut(const Piece& piece) {
    const Polygon hull = piece.hull();
    Cut best;
    for (int turn = 0; turn < kCutAngles && !hull.empty(); ++turn) {
        const double angle = std::numbers::pi * turn / kCutAngles;
        const Point normal(std::cos(angle), std::sin(angle));
        const auto [lowest, highest] = std::ranges::minmax(hull, {}, [&](Point corner) { return dot(corner, normal); });
        for (int place = 1; place < kCutPlaces; ++place) {
            const HalfPlane plane{normal, dot(mix(lowest, highest, static_cast<double>(place) / kCutPlaces), normal)};
            const double saving =
                areaOf(hull) - areaOf(piece.within(plane).hull()) - areaOf(piece.within(plane.opposite()).hull());
            if (saving > best.saving) best = {plane, saving};
        }
    }
    return best;
}

}  // namespace

std::vector<Polygon> findOutline(const Polygon& card, const std::function<bool(int, int)>& isSolid,
                                 const OutlineLimits& limits) {
    std::vector<Piece> pieces{{card, traceSolids(card, isSolid, limits.margin)}};
    std::vector<std::optional<Cut>> cuts(1);
    while (std::ssize(pieces) < limits.pieces) {
        std::size_t chosen = 0;
        Cut best;
        for (std::size_t index = 0; index < pieces.size(); ++index) {
            std::optional<Cut>& known = cuts[index];
            const Cut cut = known ? *known : known.emplace(bestCut(pieces[index]));
            if (cut.saving <= best.saving) continue;
            best = cut;
            chosen = index;
        }
        if (best.saving < kLeastSaving * areaOf(card)) break;
        pieces.push_back(pieces[chosen].within(best.plane.opposite()));
        pieces[chosen] = pieces[chosen].within(best.plane);
        cuts[chosen].reset();
        cuts.emplace_back();
    }
    std::vector<Polygon> outline;
    for (const Piece& piece : pieces) {
        Polygon polygon = enclose(piece.hull(), piece.limit, static_cast<std::size_t>(limits.corners));
        if (!polygon.empty()) outline.push_back(std::move(polygon));
    }
    return outline;
}

}  // namespace drawbench
