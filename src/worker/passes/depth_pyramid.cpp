#include "worker/passes/depth_pyramid.h"

namespace drawbench {
namespace {

VkFormat readableDepth(const Device& device) {
    constexpr VkFormatFeatureFlags kNeeded =
        VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT;
    return device.supports(VK_FORMAT_D32_SFLOAT, kNeeded) ? VK_FORMAT_D32_SFLOAT : VK_FORMAT_D16_UNORM;
}

// The one image that holds the pyramid: level 0 on the left, the smaller levels to its right, and the eyes one above
// the other. A texel of level 0 covers 4x4 pixels.
ImageShape levelsShape(const TargetPlan& target) {
    const auto texelsOfLevel0 = [](uint pixels) { return static_cast<uint>(alignUp(pixels, kPyramidTile) / 4); };
    return {VK_FORMAT_R32_SFLOAT,
            {texelsOfLevel0(target.width) * 2, texelsOfLevel0(target.height) * target.views()},
            VK_IMAGE_USAGE_STORAGE_BIT};
}

}  // namespace

DepthPyramid::DepthPyramid(Loader& loader, const TargetPlan& target, const PyramidPlan& plan)
    : target_(target),
      format_(readableDepth(loader.device())),
      layout_(*loader.layouts().compute),
      occluders_(loader.device(), format_, {target.width, target.height}, target.samples, target.views(),
                 VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, "occluders"),
      levels_(loader.device(), levelsShape(target), "depth pyramid"),
      view_(levels_.createView(VK_IMAGE_VIEW_TYPE_2D, 0, 1)),
      fromDepth_(loader.computePipeline(plan.fromDepth)),
      fromLevels_(loader.computePipeline(plan.fromLevels)) {
    runNow(loader.device(), [&](VkCommandBuffer commands) {
        changeLayout(commands, *levels_, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
    });
    for (uint eye = 0; eye < target.views(); ++eye) {
        const DescriptorSet& set = eyeSets_.emplace_back(loader.device(), loader.layouts().pyramid);
        set.write(0, VK_NULL_HANDLE, *view_);
        set.write(1, occluders_.sampler(/*compares=*/false), occluders_.view(eye));
    }
}

void DepthPyramid::build(VkCommandBuffer commands) const {
    // Occluders are pushed back by two steps of the coarser depth format: their own if it has 16 bits, and else the
    // scene's, which has at least 24.
    const float slack = format_ == VK_FORMAT_D16_UNORM ? 0x1p-15F : 0x1p-23F;
    // A workgroup of the first dispatch covers 8x8 texels of level 0, each of 4x4 pixels. The second dispatch makes
    // the remaining levels, with one workgroup for each tile of kPyramidTile pixels.
    constexpr uint kFirstTile = 32;
    for (const auto& [pipeline, tile] : {std::pair{fromDepth_, kFirstTile}, {fromLevels_, uint{kPyramidTile}}}) {
        barrier(commands, kComputeWork, kComputeWork);
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
        for (uint eye = 0; eye < eyeSets_.size(); ++eye) {
            bindForCompute(commands, layout_, kPyramidSet, *eyeSets_[eye]);
            pushForCompute(commands, layout_,
                           PyramidConstants{static_cast<int>(target_.width), static_cast<int>(target_.height),
                                            static_cast<int>(eye), slack});
            vkCmdDispatch(commands, (target_.width + tile - 1) / tile, (target_.height + tile - 1) / tile, 1);
        }
    }
}

}  // namespace drawbench
