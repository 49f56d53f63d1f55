#pragma once

#include "worker/gpu/image.h"
#include "worker/gpu/pipeline.h"

namespace drawbench {

// The images of a render pass. Those that it does not have are null.
struct Attachments {
    // The images that are stored: resolved colour, or depth for a pass with no colour. The pass runs once for each, and
    // an image with two layers is drawn by multiview.
    std::span<const Image> outputs;
    const Image* multisampled = nullptr;
    const Image* depth = nullptr;
    const Image* density = nullptr;
    // The shader stage that samples the outputs later, if any. No other stage waits for this pass.
    VkPipelineStageFlags readers = 0;
};

// A render pass and its framebuffers. Only the outputs are stored, so a tiler can keep the rest on chip.
class RenderPass {
public:
    RenderPass(const Device& device, const Attachments& attachments);

    const PassShape& shape() const { return shape_; }
    // How many times a frame must run the pass: twice for two-pass stereo.
    uint runs() const { return size32(framebuffers_); }

    void begin(VkCommandBuffer commands, uint run, vec4 clearColor) const;

private:
    Owned<VkRenderPass> pass_;
    std::vector<Owned<VkImageView>> views_;
    std::vector<Owned<VkFramebuffer>> framebuffers_;
    PassShape shape_;
    uint clearValues_;
};

}  // namespace drawbench
