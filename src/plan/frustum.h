// Frustum geometry, for culling and for fitting the shadow map.
#pragma once

#include "scenario/scenario.h"

namespace drawbench {

struct Basis {
    explicit Basis(const Pose& pose) : forward(normalize(pose.lookAt - pose.position)) {
        right = std::abs(forward.y) > 0.99999F ? vec3(1, 0, 0) : normalize(cross(forward, vec3(0, 1, 0)));
        up = cross(right, forward);
    }

    vec3 forward;
    vec3 right{};
    vec3 up{};
};

// The tangents of half the field of view, horizontal and vertical.
vec2 tangentsOf(const Camera& camera, const Target& target);

// What both eyes see between the near and far distances in `range`.
struct Frustum {
    Pose pose;
    vec2 tangents;
    vec2 range;
    float eyeDistance = 0;
};

// With `slack`, every plane is that many metres farther out.
CullView cullViewOf(const Frustum& frustum, float slack = 0);

// A wider frustum that still contains this one after a turn of about this many degrees in any direction.
Frustum widened(Frustum frustum, float degrees);

bool contains(const CullView& view, const Frustum& frustum);

// Whether `outer` contains `inner`. Their planes must be parallel, as the sun's are in every frame.
bool encloses(const CullView& outer, const CullView& inner);

// Fits the sun's view around the shadowed part of the frustum, and around all in `bounds` that can cast into it.
void aimSun(const Frustum& frustum, const Shadows& shadows, vec3 towardsSun, const Box& bounds, CameraFrame& frame);

}  // namespace drawbench
