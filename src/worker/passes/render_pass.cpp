#include "worker/passes/render_pass.h"

#include <array>

namespace drawbench {
namespace {

constexpr VkPipelineStageFlags kAttachmentStages = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT |
                                                   VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT |
                                                   VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT;
constexpr VkAccessFlags kAttachmentWrites =
    VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
constexpr VkAccessFlags kAttachmentReads =
    VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT;

bool hasColor(const Attachments& attachments) {
    return attachments.outputs[0].shape().aspect == VK_IMAGE_ASPECT_COLOR_BIT;
}

// The attachments in framebuffer order: what is drawn to, depth, the resolve target, the density map.
std::vector<const Image*> orderedImages(const Attachments& attachments, uint run = 0) {
    const Image* color = &attachments.outputs[run];
    const bool resolves = attachments.multisampled != nullptr;
    std::vector images{resolves ? attachments.multisampled : color, attachments.depth, resolves ? color : nullptr,
                       attachments.density};
    std::erase(images, nullptr);
    return images;
}

VkAttachmentDescription describe(const Attachments& attachments, const Image* image) {
    VkAttachmentDescription description{.format = image->shape().format,
                                        .samples = static_cast<VkSampleCountFlagBits>(image->shape().samples),
                                        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                        .storeOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                        .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                        .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                        .finalLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    if (image == attachments.depth) {
        description.stencilLoadOp = VK_ATTACHMENT_LOAD_OP_CLEAR;
        description.finalLayout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
    } else if (image == attachments.density) {
        description.loadOp = VK_ATTACHMENT_LOAD_OP_LOAD;
        description.initialLayout = description.finalLayout = VK_IMAGE_LAYOUT_FRAGMENT_DENSITY_MAP_OPTIMAL_EXT;
    } else if (image == attachments.outputs.data()) {
        description.storeOp = VK_ATTACHMENT_STORE_OP_STORE;
        // A resolve, or a full-screen pass, writes every pixel.
        const bool overwritten =
            hasColor(attachments) && (attachments.multisampled != nullptr || attachments.depth == nullptr);
        if (overwritten) description.loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE;
        if (attachments.readers != 0) description.finalLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    }
    return description;
}

Owned<VkRenderPass> createPass(const Device& device, const Attachments& attachments) {
    std::vector<VkAttachmentDescription> descriptions;
    for (const Image* image : orderedImages(attachments)) descriptions.push_back(describe(attachments, image));
    const VkAttachmentReference color{0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const uint colors = hasColor(attachments) ? 1 : 0;
    const VkAttachmentReference depth{colors, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    const VkAttachmentReference resolve{2, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkSubpassDescription subpass{
        .colorAttachmentCount = colors,
        .pColorAttachments = &color,
        .pResolveAttachments = attachments.multisampled != nullptr ? &resolve : nullptr,
        .pDepthStencilAttachment = attachments.depth != nullptr || colors == 0 ? &depth : nullptr};
    const VkPipelineStageFlags readers = attachments.readers;
    // Only fragment work waits for the frame before, so a tiler can bin this frame while it shades that one.
    const std::array dependencies{
        VkSubpassDependency{VK_SUBPASS_EXTERNAL, 0, kAttachmentStages | readers, kAttachmentStages, kAttachmentWrites,
                            kAttachmentWrites | kAttachmentReads},
        VkSubpassDependency{0, VK_SUBPASS_EXTERNAL, kAttachmentStages, readers, kAttachmentWrites,
                            VK_ACCESS_SHADER_READ_BIT}};
    VkRenderPassCreateInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                .attachmentCount = size32(descriptions),
                                .pAttachments = descriptions.data(),
                                .subpassCount = 1,
                                .pSubpasses = &subpass,
                                .dependencyCount = readers != 0 ? 2U : 1U,
                                .pDependencies = dependencies.data()};

    const std::uint32_t bothEyes = 0b11;
    VkRenderPassMultiviewCreateInfo views{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_MULTIVIEW_CREATE_INFO,
                                          .subpassCount = 1,
                                          .pViewMasks = &bothEyes,
                                          .correlationMaskCount = 1,
                                          .pCorrelationMasks = &bothEyes};
    VkRenderPassFragmentDensityMapCreateInfoEXT density{
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_FRAGMENT_DENSITY_MAP_CREATE_INFO_EXT,
        .fragmentDensityMapAttachment = {size32(descriptions) - 1, VK_IMAGE_LAYOUT_FRAGMENT_DENSITY_MAP_OPTIMAL_EXT}};
    if (attachments.outputs[0].shape().layers > 1) chain(info, views);
    if (attachments.density != nullptr) chain(info, density);
    return {*device, vkCreateRenderPass, vkDestroyRenderPass, info, "create a render pass"};
}

}  // namespace

RenderPass::RenderPass(const Device& device, const Attachments& attachments)
    : pass_(createPass(device, attachments)),
      shape_{*pass_, attachments.outputs[0].shape().size, orderedImages(attachments).front()->shape().samples,
             hasColor(attachments)},
      clearValues_(attachments.depth != nullptr ? 2 : static_cast<uint>(!hasColor(attachments))) {
    for (uint run = 0; run < attachments.outputs.size(); ++run) {
        std::vector<VkImageView> handles;
        for (const Image* image : orderedImages(attachments, run)) {
            const uint layers = image->shape().layers;
            views_.push_back(
                image->createView(layers > 1 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D, 0, layers));
            handles.push_back(*views_.back());
        }
        const VkFramebufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                           .renderPass = *pass_,
                                           .attachmentCount = size32(handles),
                                           .pAttachments = handles.data(),
                                           .width = shape_.size.width,
                                           .height = shape_.size.height,
                                           .layers = 1};
        framebuffers_.emplace_back(*device, vkCreateFramebuffer, vkDestroyFramebuffer, info, "create a framebuffer");
    }
}

void RenderPass::begin(VkCommandBuffer commands, uint run, vec4 clearColor) const {
    const std::array<VkClearValue, 2> values{
        {{.color = {{clearColor.r, clearColor.g, clearColor.b, clearColor.a}}}, {}}};
    const VkRenderPassBeginInfo info{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                     .renderPass = *pass_,
                                     .framebuffer = *framebuffers_[run],
                                     .renderArea = {.extent = shape_.size},
                                     .clearValueCount = clearValues_,
                                     .pClearValues = values.data()};
    vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
}

}  // namespace drawbench
