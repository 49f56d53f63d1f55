#pragma once

#include <limits>

#include "shaders/interop.h"

namespace drawbench {

// An axis-aligned bounding box. It is empty until something is included.
struct Box {
    vec3 low{std::numeric_limits<float>::max()};
    vec3 high{std::numeric_limits<float>::lowest()};

    void include(vec3 point) { include(Box{point, point}); }
    void include(const Box& other) {
        low = glm::min(low, other.low);
        high = glm::max(high, other.high);
    }
    void includeSphere(vec4 sphere) { include(Box{vec3(sphere) - sphere.w, vec3(sphere) + sphere.w}); }

    bool empty() const { return low.x > high.x; }
    vec3 center() const { return (low + high) / 2.0F; }
    vec3 size() const { return high - low; }
    vec3 corner(int index) const { return glm::mix(low, high, glm::bvec3(index & 1, index & 2, index & 4)); }
};

}  // namespace drawbench
