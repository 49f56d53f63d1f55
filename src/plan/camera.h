// Computes the camera of every frame on the host: its matrices, its culling frustum and the sun's view.
#pragma once

#include "scenario/scenario.h"

namespace drawbench {

// The checked frames of a moving scene start with this many, spread evenly. The first launch times them too.
inline constexpr std::size_t kSpreadFrames = 4;

// The pose that shows all of `bounds`, from in front and above, at every point of the camera's orbit.
Pose frameScene(const Camera& camera, const Target& target, const Box& bounds);

// Every frame of the camera's path. `framing` fills what the camera leaves out. A still camera has one frame, unless
// the scene is `animated`.
std::vector<CameraFrame> cameraTrack(const Scenario& scenario, const Pose& framing, const Box& bounds, bool animated);

// The same frame with its picture moved right and down by this many pixels.
CameraFrame shifted(CameraFrame frame, vec2 pixels, const TargetPlan& target);

// Up to `count` frame numbers, spread evenly over a track of `trackLength`. `phase`, in [0, 1), shifts them all by that
// fraction of their spacing.
std::vector<uint> spreadFrames(std::size_t trackLength, std::size_t count, double phase = 0);

}  // namespace drawbench
