#include "plan/camera.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "base/error.h"
#include "plan/frustum.h"

namespace drawbench {
namespace {

Pose orbited(const Pose& pose, float degrees) {
    const mat4 turn = glm::rotate(mat4(1), glm::radians(degrees), {0, 1, 0});
    return {pose.lookAt + glm::mat3(turn) * (pose.position - pose.lookAt), pose.lookAt};
}

Pose poseAt(const Camera& camera, const Pose& framing, uint frame) {
    if (camera.keyframes.empty()) {
        const Pose start{camera.position.value_or(framing.position), camera.lookAt.value_or(framing.lookAt)};
        return camera.orbit == 0
                   ? start
                   : orbited(start, camera.orbit * static_cast<float>(frame) / static_cast<float>(camera.frames));
    }
    const auto next = std::ranges::lower_bound(camera.keyframes, frame, {}, &Keyframe::frame);
    if (next == camera.keyframes.begin()) return next->pose;
    const Keyframe& previous = next[-1];
    const float share = static_cast<float>(frame - previous.frame) / static_cast<float>(next->frame - previous.frame);
    return {mix(previous.pose.position, next->pose.position, share),
            mix(previous.pose.lookAt, next->pose.lookAt, share)};
}

Box orUnitBox(const Box& bounds) {
    return bounds.empty() || length(bounds.size()) == 0 ? Box{vec3(-0.5F), vec3(0.5F)} : bounds;
}

CameraFrame makeFrame(const Scenario& scenario, const Frustum& frustum, float seconds) {
    const auto& [pose, tangents, range, eyeDistance] = frustum;
    const Basis basis(pose);
    const vec3 toRightEye = basis.right * (eyeDistance / 2);
    // Swapping near and far reverses depth, which spreads a float's precision evenly. Vulkan's Y points down.
    const mat4 clipFromView =
        glm::scale(mat4(1), {1, -1, 1}) *
        glm::perspectiveRH_ZO(glm::radians(scenario.camera.fov), tangents.x / tangents.y, range.y, range.x);
    const mat4 turn(transpose(glm::mat3(basis.right, basis.up, -basis.forward)));
    const auto view = [&](vec3 eye) { return ViewConstants{clipFromView * glm::translate(turn, -eye), vec4(eye, 1)}; };
    return {.views = {view(pose.position - toRightEye), view(pose.position + toRightEye)},
            .timeAndRange = {seconds, range.y, 0, 0},
            .position = vec4(pose.position, 1)};
}

// Sets this frame's culling volumes, or keeps the previous frame's where `recull` allows. The shadow map is aimed anew
// in every frame, so that `recull` never changes it.
void addCulling(const Scenario& scenario, const Frustum& frustum, const Box& bounds, const CameraFrame* before,
                CameraFrame& frame) {
    if (scenario.shadows) aimSun(frustum, *scenario.shadows, scenario.lighting.towardsSun, bounds, frame);
    // The extra millimetre stops rounding from invalidating the frustum of a camera that has not moved.
    const float slack = scenario.recullDistance + (scenario.recullAngle > 0 ? 1e-3F : 0);
    if (before != nullptr && slack > 0 && distance(before->cull.origin, frame.position) <= slack &&
        contains(before->cull, frustum) && encloses(before->sunCull, frame.sunCull)) {
        frame.cull = before->cull;
        frame.sunCull = before->sunCull;
        return;
    }
    frame.cull = cullViewOf(scenario.recullAngle > 0 ? widened(frustum, scenario.recullAngle) : frustum, slack);
    if (!scenario.shadows) return;
    // The map's centre lies at most half its distance ahead, and swings as the camera turns.
    const float swing = scenario.shadows->distance / 2 * glm::radians(scenario.recullAngle);
    for (vec4& plane : frame.sunCull.planes) plane.w += slack + swing;
}

vec3 along(const std::vector<vec3>& points, float share) {
    const float place = share * static_cast<float>(points.size() - 1);
    const auto first = static_cast<std::size_t>(place);
    return mix(points[first], points[std::min(first + 1, points.size() - 1)], glm::fract(place));
}

}  // namespace

Pose frameScene(const Camera& camera, const Target& target, const Box& bounds) {
    const Box box = orUnitBox(bounds);
    const vec3 back = normalize(vec3(0, 0.6F, 1));
    const vec3 centre = camera.lookAt.value_or(box.center());
    const vec2 tangents = tangentsOf(camera, target);
    constexpr int kHeadings = 48;
    float distance = length(box.size()) / 2;
    for (int heading = 0; heading <= kHeadings; ++heading) {
        const Basis basis(orbited({back, vec3(0)}, camera.orbit * static_cast<float>(heading) / kHeadings));
        for (int corner = 0; corner < 8; ++corner) {
            const vec3 offset = box.corner(corner) - centre;
            const vec2 needed = abs(vec2(dot(offset, basis.right), dot(offset, basis.up))) / tangents;
            distance = std::max(distance, std::max(needed.x, needed.y) - dot(offset, basis.forward));
        }
    }
    return {centre + back * (distance * 1.05F), centre};
}

std::vector<CameraFrame> cameraTrack(const Scenario& scenario, const Pose& framing, const Box& bounds, bool animated) {
    const Camera& camera = scenario.camera;
    const Box box = orUnitBox(bounds);
    const uint steadyLength = animated || camera.orbit != 0 ? camera.frames : 1;
    std::vector<Pose> poses(camera.keyframes.empty() ? steadyLength : camera.keyframes.back().frame + 1);
    float farthest = 0;
    for (uint frame = 0; frame < poses.size(); ++frame) {
        const Pose& pose = poses[frame] = poseAt(camera, framing, frame);
        if (!(distance(pose.position, pose.lookAt) > 0))
            throw InputError("camera: at frame {} it looks at its own position; move `look_at`", frame);
        for (int corner = 0; corner < 8; ++corner)
            farthest = std::max(farthest, distance(pose.position, box.corner(corner)));
    }
    const float farDistance =
        camera.farDistance.value_or(std::max(farthest * 1.1F, camera.nearDistance.value_or(0) * 2));
    const vec2 range(camera.nearDistance.value_or(std::min(0.1F, farDistance / 100)), farDistance);

    std::vector<CameraFrame> frames;
    frames.reserve(poses.size());
    for (const Pose& pose : poses) {
        const auto number = static_cast<float>(frames.size());
        const Target& target = scenario.target;
        const Frustum frustum{pose, tangentsOf(camera, target), range,
                              target.stereo == Stereo::Off ? 0 : target.eyeDistance};
        CameraFrame frame = makeFrame(scenario, frustum, number / target.refreshHz);
        frame.walker = scenario.walker.empty()
                           ? frame.position
                           : vec4(along(scenario.walker, number / static_cast<float>(poses.size())), 1);
        addCulling(scenario, frustum, box, frames.empty() ? nullptr : &frames.back(), frame);
        frames.push_back(frame);
    }
    return frames;
}

CameraFrame shifted(CameraFrame frame, vec2 pixels, const TargetPlan& target) {
    const mat4 shift = glm::translate(mat4(1), vec3(2.0F * pixels / vec2(target.width, target.height), 0));
    for (ViewConstants& view : frame.views) view.clipFromWorld = shift * view.clipFromWorld;
    return frame;
}

std::vector<uint> spreadFrames(std::size_t trackLength, std::size_t count, double phase) {
    const auto offset = static_cast<std::size_t>(phase * static_cast<double>(trackLength));
    count = std::min(count, trackLength);
    std::vector<uint> frames(count);
    for (std::size_t index = 0; index < count; ++index)
        frames[index] = static_cast<uint>((index * trackLength + offset) / count);
    return frames;
}

}  // namespace drawbench
