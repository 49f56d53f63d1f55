#pragma once

#include "worker/passes/depth_target.h"
#include "worker/resources.h"

namespace drawbench {

// The Hi-Z pyramid for occlusion culling. Occluders are drawn at the scene's size and sample count, so what they hide
// is hidden in the scene too. It needs no earlier frame, and keeps the scene one render pass, which suits a tiler.
class DepthPyramid {
public:
    DepthPyramid(Loader& loader, const TargetPlan& target, const PyramidPlan& plan);

    const RenderPass& pass() const { return occluders_.pass(); }

    // Record this after the occluders' pass.
    void build(VkCommandBuffer commands) const;
    // Culling reads only the pyramid's image, which holds both eyes, so the first eye's set serves.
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
