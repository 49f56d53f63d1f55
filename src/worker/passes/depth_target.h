#pragma once

#include "worker/passes/render_pass.h"

namespace drawbench {

// Depth images that later passes sample, and the pass that draws them: the shadow map, or each eye's occluders.
class DepthTarget {
public:
    DepthTarget(Device& device, VkFormat format, VkExtent2D size, uint samples, uint count,
                VkPipelineStageFlags readers, const std::string& name);

    const RenderPass& pass() const { return pass_; }
    VkImageView view(uint index) const { return *views_[index]; }
    // With `compares`, a filtering comparison sampler for a shadow map. Without it, a nearest sampler.
    VkSampler sampler(bool compares) const { return compares ? *comparing_ : *fetching_; }

private:
    std::vector<Image> images_;
    std::vector<Owned<VkImageView>> views_;
    Owned<VkSampler> fetching_;
    Owned<VkSampler> comparing_;
    RenderPass pass_;
};

}  // namespace drawbench
