// Builds Vulkan pipelines from a plan's shaders and PipelineState.
#pragma once

#include <map>

#include "protocol/plan.h"
#include "worker/gpu/device.h"

namespace drawbench {

// What a pipeline must know about the render pass that it draws in.
struct PassShape {
    VkRenderPass renderPass = VK_NULL_HANDLE;
    VkExtent2D size{};
    uint samples = 1;
    bool hasColor = true;
};

struct GraphicsRecipe {
    const Shader* vertexShader = nullptr;
    const Shader* fragmentShader = nullptr;
    PipelineState state;
    bool readsVertices = true;
};

// Depth is reversed: 1 is nearest.
Owned<VkPipeline> createGraphicsPipeline(const Device& device, const PassShape& pass, VkPipelineLayout layout,
                                         const GraphicsRecipe& recipe);

Owned<VkPipeline> createComputePipeline(const Device& device, VkPipelineLayout layout, const Shader& shader);

// What the driver's compiler says about a graphics pipeline. Each key has the form "stage: statistic". It is empty
// where it says nothing.
std::map<std::string, double> compilerStatistics(const Device& device, VkPipeline pipeline);

}  // namespace drawbench
