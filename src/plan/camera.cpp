#include "plan/camera.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "base/error.h"

namespace drawbench {
namespace {

struct Basis {
    explicit Basis(const Pose& pose) : forward(normalize(pose.lookAt - pose.position)) {
        right = std::abs(forward.y) > 0.99999F ? vec3(1, 0, 0) : normalize(cross(forward, vec3(0, 1, 0)));
        up = cross(right, forward);
    }

    vec3 forward;
    vec3 right{};
    vec3 up{};
};

// Of half the field of view, across and up.
vec2 tangentsOf(const Camera& camera, const Target& target) {
    return std::tan(glm::radians(camera.fov) / 2) *
           vec2(static_cast<float>(target.size.x) / static_cast<float>(target.size.y), 1);
}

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

CameraFrame makeFrame(const Scenario& scenario, const Pose& pose, vec2 range, float seconds) {
    const Basis basis(pose);
    const vec2 tangents = tangentsOf(scenario.camera, scenario.target);
    const vec3 toRightEye = basis.right * (scenario.target.stereo == Stereo::Off ? 0 : scenario.target.eyeDistance / 2);
    // Swapping near and far reverses depth, which spreads a float's precision evenly. Vulkan's Y points down.
    const mat4 clipFromView =
        glm::scale(mat4(1), {1, -1, 1}) *
        glm::perspectiveRH_ZO(glm::radians(scenario.camera.fov), tangents.x / tangents.y, range.y, range.x);
    const auto view = [&](vec3 eye) {
        const mat4 turn(transpose(glm::mat3(basis.right, basis.up, -basis.forward)));
        return ViewConstants{clipFromView * glm::translate(turn, -eye), vec4(eye, 1)};
    };
    const auto plane = [](vec3 inward, vec3 through) {
        return vec4(normalize(inward), -dot(normalize(inward), through));
    };
    // The eyes look the same way, so one frustum with the outer side of each holds both.
    return {{view(pose.position - toRightEye), view(pose.position + toRightEye)},
            {{plane(basis.forward * tangents.x + basis.right, pose.position - toRightEye),
              plane(basis.forward * tangents.x - basis.right, pose.position + toRightEye),
              plane(-basis.forward, pose.position + basis.forward * range.y),
              plane(basis.forward * tangents.y + basis.up, pose.position),
              plane(basis.forward * tangents.y - basis.up, pose.position),
              plane(basis.forward, pose.position + basis.forward * range.x)},
             vec4(pose.position, 1)},
            {seconds, range.y, 0, 0}};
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
    for (const Pose& pose : poses)
        frames.push_back(
            makeFrame(scenario, pose, range, static_cast<float>(frames.size()) / scenario.target.refreshHz));
    return frames;
}

CameraFrame shifted(CameraFrame frame, vec2 pixels, const TargetPlan& target) {
    const mat4 shift = glm::translate(mat4(1), vec3(2.0F * pixels / vec2(target.width, target.height), 0));
    for (ViewConstants& view : frame.views) view.clipFromWorld = shift * view.clipFromWorld;
    return frame;
}

std::vector<uint> spreadFrames(std::size_t trackLength, std::size_t count) {
    count = std::min(count, trackLength);
    std::vector<uint> frames(count);
    for (std::size_t index = 0; index < count; ++index) frames[index] = static_cast<uint>(index * trackLength / count);
    return frames;
}

}  // namespace drawbench
