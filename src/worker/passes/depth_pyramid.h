#pragma once

#include "worker/passes/depth_target.h"
#include "worker/resources.h"

namespace drawbench {

// The occluders are drawn at the scene's own size and sample count, so what they hide is hidden in the scene too. It
// needs no earlier frame, and leaves the scene one render pass, as a tiler wants it.
class DepthPyramid {
public:
    DepthPyramid(Loader& loader, const TargetPlan& target, const PyramidPlan& plan);

    const RenderPass& pass() const { return occluders_.pass(); }

    // After the occluders' pass.
    void build(VkCommandBuffer commands) const;
    void bind(VkCommandBuffer commands) const { bindForCompute(commands, layout_, kPyramidSet, *eyeSets_[0]); }

private:
    TargetPlan target_;
    VkFormat format_;
    VkPipelineLayout layout_;
    DepthTarget occluders_;
    Image levels_;
    Owned<VkImageView> view_;
    std::vector<DescriptorSet> eyeSets_;
    VkPipeline fromDepth_;
    VkPipeline fromLevels_;
};

}  // namespace drawbench
