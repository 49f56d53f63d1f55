#include "worker/passes/post_pass.h"
#include "worker/tallies.h"

namespace drawbench {
namespace {

ImageShape outputShape(ImageShape shape) {
    shape.usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    shape.layers = 1;
    return shape;
}

}  // namespace

PostPass::PostPass(Loader& loader, const PostPlan& plan, std::span<const Image> scene, VkBufferView tally)
    : colors_(createImages(loader.device(), size32(scene) * scene[0].shape().layers, outputShape(scene[0].shape()),
                           "final colour")),
      pass_(loader.device(), {colors_}),
      sampler_(createSampler(loader.device(), {Filter::Bilinear, Wrap::Clamp, Wrap::Clamp})),
      setLayout_(loader.device(),
                 {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, plan.tally ? kTallyDescriptor : kNoDescriptor},
                 VK_SHADER_STAGE_FRAGMENT_BIT),
      layout_(createPipelineLayout(loader.device(), {*setLayout_})),
      pipeline_(loader.graphicsPipeline(
          pass_.shape(), *layout_,
          {.vertexShader = plan.vertexShader.get(),
           .fragmentShader = plan.fragmentShader.get(),
           .state = {.culling = FaceCulling::None, .depthTest = DepthTest::Off, .depthWrite = false},
           .readsVertices = false})) {
    for (uint eye = 0; eye < pass_.runs(); ++eye) {
        eyeViews_.push_back(scene[eye % scene.size()].createView(VK_IMAGE_VIEW_TYPE_2D, eye / size32(scene), 1));
        eyeSets_.emplace_back(loader.device(), setLayout_).write(0, *sampler_, *eyeViews_.back());
        if (plan.tally) eyeSets_.back().write(kPostTally.binding, tally);
    }
}

uint PostPass::record(VkCommandBuffer commands) const {
    for (uint eye = 0; eye < pass_.runs(); ++eye) {
        pass_.begin(commands, eye, {});
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, *pipeline_);
        VkDescriptorSet set = *eyeSets_[eye];
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, *layout_, 0, 1, &set, 0, nullptr);
        vkCmdDraw(commands, 3, 1, 0, 0);
        vkCmdEndRenderPass(commands);
    }
    return pass_.runs();
}

}  // namespace drawbench
