#include "plan/frustum.h"

#include <glm/gtc/matrix_transform.hpp>

namespace drawbench {
namespace {

vec4 planeOf(vec3 inward, vec3 through) {
    return {normalize(inward), -dot(normalize(inward), through)};
}

}  // namespace

vec2 tangentsOf(const Camera& camera, const Target& target) {
    return std::tan(glm::radians(camera.fov) / 2) *
           vec2(static_cast<float>(target.size.x) / static_cast<float>(target.size.y), 1);
}

CullView cullViewOf(const Frustum& frustum, float slack) {
    const auto& [pose, tangents, range, eyeDistance] = frustum;
    const Basis basis(pose);
    const vec3 toRightEye = basis.right * (eyeDistance / 2);
    // The eyes look the same way, so one frustum with the outer side of each holds both.
    CullView view{{planeOf(basis.forward * tangents.x + basis.right, pose.position - toRightEye),
                   planeOf(basis.forward * tangents.x - basis.right, pose.position + toRightEye),
                   planeOf(-basis.forward, pose.position + basis.forward * range.y),
                   planeOf(basis.forward * tangents.y + basis.up, pose.position),
                   planeOf(basis.forward * tangents.y - basis.up, pose.position),
                   planeOf(basis.forward, pose.position + basis.forward * range.x)},
                  vec4(pose.position, 1)};
    for (vec4& plane : view.planes) plane.w += slack;
    return view;
}

Frustum widened(Frustum frustum, float degrees) {
    const float turn = glm::radians(degrees);
    const float diagonal = length(frustum.tangents);
    // A corner swings farther than the middle of a side.
    const float nearness = std::max(0.02F, std::cos(turn) - diagonal * std::sin(turn));
    frustum.tangents = (frustum.tangents + std::sin(turn)) / nearness;
    frustum.range *= vec2(nearness, 1 + diagonal * std::sin(turn));
    return frustum;
}

bool contains(const CullView& view, const Frustum& frustum) {
    const Basis basis(frustum.pose);
    for (int corner = 0; corner < 8; ++corner) {
        const vec3 side = Box{vec3(-1), vec3(1)}.corner(corner);
        const float depth = side.z < 0 ? frustum.range.x : frustum.range.y;
        const vec2 reach = frustum.tangents * depth + vec2(frustum.eyeDistance / 2, 0);
        const vec3 point = frustum.pose.position + basis.forward * depth + basis.right * (side.x * reach.x) +
                           basis.up * (side.y * reach.y);
        if (!sphereInView(view, vec4(point, 0))) return false;
    }
    return true;
}

bool encloses(const CullView& outer, const CullView& inner) {
    return std::ranges::equal(outer.planes, inner.planes,
                              [](vec4 around, vec4 within) { return around.w >= within.w; });
}

void aimSun(const Frustum& frustum, const Shadows& shadows, vec3 towardsSun, const Box& bounds, CameraFrame& frame) {
    // The map is fitted to a sphere, so that its scale stays the same as the camera turns.
    const float depth = std::min(shadows.distance, frustum.range.y);
    const float spread = dot(frustum.tangents, frustum.tangents);
    const float ahead = depth / 2 * std::min(1.0F, 1 / std::max(spread, 1e-6F));
    const float radius =
        std::min(depth + ahead, length(vec3(frustum.tangents * depth, depth - ahead))) + frustum.eyeDistance;
    vec3 centre = frustum.pose.position + Basis(frustum.pose).forward * ahead;

    // The centre snaps to whole texels, so that shadow edges do not crawl.
    const Basis sun({towardsSun, vec3(0)});
    const float texel = 2 * radius / static_cast<float>(shadows.size);
    for (const vec3 axis : {sun.right, sun.up}) centre -= axis * std::remainder(dot(centre, axis), texel);

    float reach = radius;
    for (int corner = 0; corner < 8; ++corner) reach = std::max(reach, dot(bounds.corner(corner) - centre, towardsSun));
    if (towardsSun.y > 0.01F)
        reach = std::min(reach, std::max(radius, (bounds.high.y - centre.y + radius) / towardsSun.y));

    const mat4 turn(transpose(glm::mat3(sun.right, sun.up, towardsSun)));
    frame.sunClipFromWorld =
        glm::orthoRH_ZO(-radius, radius, radius, -radius, radius, -reach) * glm::translate(turn, -centre);
    frame.sunCull = {
        {planeOf(sun.right, centre - sun.right * radius), planeOf(-sun.right, centre + sun.right * radius),
         planeOf(sun.up, centre - sun.up * radius), planeOf(-sun.up, centre + sun.up * radius),
         planeOf(towardsSun, centre - towardsSun * radius), planeOf(-towardsSun, centre + towardsSun * reach)},
        vec4(frustum.pose.position, 1)};
}

}  // namespace drawbench
