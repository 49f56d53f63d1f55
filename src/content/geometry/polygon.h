// Convex polygons with positive winding: each next corner lies to the left of the edge before it.
#pragma once

#include <glm/glm.hpp>
#include <vector>

namespace drawbench {

using Point = glm::dvec2;
using Polygon = std::vector<Point>;

// The points p with dot(normal, p) <= offset.
struct HalfPlane {
    Point normal;
    double offset;

    HalfPlane opposite() const { return {-normal, -offset}; }
};

inline double crossOf(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}

double areaOf(const Polygon& polygon);
Polygon convexHull(std::vector<Point> points);
Polygon clip(const Polygon& polygon, const HalfPlane& plane);
Polygon intersect(Polygon polygon, const Polygon& other);

// A polygon around `hull` and inside `limit`, with as near to `corners` corners as that allows. It removes, again and
// again, the edge whose neighbours meet with the least added area.
Polygon enclose(Polygon hull, const Polygon& limit, std::size_t corners);

}  // namespace drawbench
