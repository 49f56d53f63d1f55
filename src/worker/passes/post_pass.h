#pragma once

#include "worker/passes/render_pass.h"
#include "worker/resources.h"

namespace drawbench {

// Draws one full-screen triangle for each eye, which reads the scene's colour and writes the final picture.
class PostPass {
public:
    // `tally` is null unless the plan has one.
    PostPass(Loader& loader, const PostPlan& plan, std::span<const Image> scene, VkBufferView tally);

    // Returns the number of draw calls.
    uint record(VkCommandBuffer commands) const;
    std::span<const Image> colors() const { return colors_; }

private:
    std::vector<Image> colors_;
    RenderPass pass_;
    Owned<VkSampler> sampler_;
    std::vector<Owned<VkImageView>> eyeViews_;
    SetLayout setLayout_;
    std::vector<DescriptorSet> eyeSets_;
    Owned<VkPipelineLayout> layout_;
    Owned<VkPipeline> pipeline_;
};

}  // namespace drawbench
