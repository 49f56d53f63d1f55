#include "content/geometry/polygon.h"

#include <algorithm>
#include <limits>

namespace drawbench {
namespace {

constexpr double kTolerance = 1e-6;

HalfPlane insideOf(const Polygon& polygon, std::size_t edge) {
    const Point along = polygon[(edge + 1) % polygon.size()] - polygon[edge];
    const Point normal = normalize(Point(along.y, -along.x));
    return {normal, dot(normal, polygon[edge])};
}

bool contains(const Polygon& polygon, Point point) {
    for (std::size_t edge = 0; edge < polygon.size(); ++edge) {
        const HalfPlane plane = insideOf(polygon, edge);
        if (dot(plane.normal, point) > plane.offset + kTolerance) return false;
    }
    return true;
}

}  // namespace

double areaOf(const Polygon& polygon) {
    double twice = 0;
    for (std::size_t i = 0; i < polygon.size(); ++i) twice += crossOf(polygon[i], polygon[(i + 1) % polygon.size()]);
    return twice / 2;
}

// Andrew's monotone chain.
Polygon convexHull(std::vector<Point> points) {
    if (points.size() < 3) return {};
    std::ranges::sort(points, {}, [](Point point) { return std::pair(point.y, point.x); });
    Polygon hull;
    for (int side = 0; side < 2; ++side) {
        const std::size_t start = hull.size();
        for (const Point point : points) {
            while (hull.size() >= start + 2 &&
                   crossOf(hull.back() - hull.end()[-2], point - hull.back()) <= kTolerance) {
                hull.pop_back();
            }
            hull.push_back(point);
        }
        hull.pop_back();
        std::ranges::reverse(points);
    }
    return hull.size() < 3 ? Polygon() : hull;
}

Polygon clip(const Polygon& polygon, const HalfPlane& plane) {
    Polygon inside;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Point from = polygon[i];
        const Point to = polygon[(i + 1) % polygon.size()];
        const double fromHeight = dot(plane.normal, from) - plane.offset;
        const double toHeight = dot(plane.normal, to) - plane.offset;
        if (fromHeight <= kTolerance) inside.push_back(from);
        if (std::min(fromHeight, toHeight) < -kTolerance && std::max(fromHeight, toHeight) > kTolerance) {
            inside.push_back(mix(from, to, fromHeight / (fromHeight - toHeight)));
        }
    }
    return inside.size() < 3 ? Polygon() : inside;
}

Polygon intersect(Polygon polygon, const Polygon& other) {
    if (other.empty()) return {};
    for (std::size_t edge = 0; edge < other.size(); ++edge) polygon = clip(polygon, insideOf(other, edge));
    return polygon;
}

Polygon enclose(Polygon hull, const Polygon& limit, std::size_t corners) {
    while (hull.size() > corners) {
        const std::size_t size = hull.size();
        double leastArea = std::numeric_limits<double>::infinity();
        std::size_t bestEdge = size;
        Point bestCorner(0);
        for (std::size_t edge = 0; edge < size; ++edge) {
            const Point from = hull[edge];
            const Point to = hull[(edge + 1) % size];
            const Point arriving = from - hull[(edge + size - 1) % size];
            const Point leaving = hull[(edge + 2) % size] - to;
            if (crossOf(arriving, leaving) <= kTolerance) continue;
            const Point corner = from + arriving * (crossOf(to - from, leaving) / crossOf(arriving, leaving));
            const double added = crossOf(corner - from, to - from);
            if (added >= leastArea || !contains(limit, corner)) continue;
            leastArea = added;
            bestEdge = edge;
            bestCorner = corner;
        }
        if (bestEdge == size) break;
        hull[bestEdge] = bestCorner;
        hull.erase(hull.begin() + static_cast<std::ptrdiff_t>((bestEdge + 1) % size));
    }
    return hull;
}

}  // namespace drawbench
