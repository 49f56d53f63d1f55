#pragma once

#include "protocol/messages.h"
#include "worker/passes/render_pass.h"

namespace drawbench {

// The images that a scene is drawn into, and the pass that draws them.
class SceneTarget {
public:
    SceneTarget(Device& device, const TargetPlan& plan, bool sampledLater);

    const RenderPass& pass() const { return pass_; }
    std::span<const Image> colors() const { return colors_; }

private:
    std::vector<Image> colors_;
    std::unique_ptr<Image> multisampled_;
    Image depth_;
    std::unique_ptr<Image> density_;
    RenderPass pass_;
};

// Reads back a finished frame's picture, with the eyes side by side. The caller fills in the draw counts.
Captured readPicture(Device& device, std::span<const Image> images, Readback readback);

}  // namespace drawbench
