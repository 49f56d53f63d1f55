#include "worker/gpu/pipeline.h"

#include <array>
#include <map>

#include "worker/gpu/vertex_buffer.h"

namespace drawbench {
namespace {

class Stages {
public:
    explicit Stages(const Device& device) : device_(device) {}

    void add(VkShaderStageFlagBits stage, const Shader& shader) {
        const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                            .codeSize = shader.spirv.size() * sizeof(uint),
                                            .pCode = shader.spirv.data()};
        modules_.emplace_back(*device_, vkCreateShaderModule, vkDestroyShaderModule, info, "load a shader");
        infos_.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                          .stage = stage,
                          .module = *modules_.back(),
                          .pName = "main"});
    }

    const std::vector<VkPipelineShaderStageCreateInfo>& infos() const { return infos_; }

private:
    const Device& device_;
    std::vector<Owned<VkShaderModule>> modules_;
    std::vector<VkPipelineShaderStageCreateInfo> infos_;
};

// Locations are those of shaders/vertex_input.glsl.
struct VertexInput {
    explicit VertexInput(const GraphicsRecipe& recipe) {
        if (!recipe.readsVertices) return;
        const bool split = recipe.state.splitsPositions;
        bindings.push_back(
            {kPositionBinding, split ? kPositionBytes : uint{sizeof(Vertex)}, VK_VERTEX_INPUT_RATE_VERTEX});
        add(VK_FORMAT_R32G32B32_SFLOAT, 0);
        if (split) bindings.push_back({kSurfaceBinding, kSurfaceBytes, VK_VERTEX_INPUT_RATE_VERTEX});
        const std::size_t before = split ? kPositionBytes : 0;
        add(VK_FORMAT_R16G16B16A16_SNORM, offsetof(Vertex, normal) - before);
        add(VK_FORMAT_R32G32_SFLOAT, offsetof(Vertex, uv) - before);
        add(VK_FORMAT_R8G8B8A8_UNORM, offsetof(Vertex, color) - before);
        if (recipe.state.source == InstanceSource::MatrixAttributes) {
            bindings.push_back({kInstanceBinding, sizeof(Transform), VK_VERTEX_INPUT_RATE_INSTANCE});
            for (uint row = 0; row < 3; ++row) add(VK_FORMAT_R32G32B32A32_SFLOAT, row * sizeof(vec4));
        } else if (recipe.state.source == InstanceSource::PackedAttributes) {
            bindings.push_back({kInstanceBinding, sizeof(PackedInstance), VK_VERTEX_INPUT_RATE_INSTANCE});
            add(VK_FORMAT_R32G32B32_SFLOAT, offsetof(PackedInstance, position));
            add(VK_FORMAT_R16G16_SFLOAT, offsetof(PackedInstance, turn));
        } else if (recipe.state.source == InstanceSource::BakedWithOrigin) {
            bindings.push_back({kInstanceBinding, sizeof(vec4), VK_VERTEX_INPUT_RATE_VERTEX});
            add(VK_FORMAT_R32G32B32A32_SFLOAT, 0);
        }
    }

    void add(VkFormat format, std::size_t offset) {
        attributes.push_back({size32(attributes), bindings.back().binding, format, static_cast<uint>(offset)});
    }

    std::vector<VkVertexInputBindingDescription> bindings;
    std::vector<VkVertexInputAttributeDescription> attributes;
};

VkPipelineRasterizationStateCreateInfo rasterization(const PipelineState& state) {
    static const std::map<FaceCulling, VkCullModeFlags> modes{{FaceCulling::None, VK_CULL_MODE_NONE},
                                                              {FaceCulling::Back, VK_CULL_MODE_BACK_BIT},
                                                              {FaceCulling::Front, VK_CULL_MODE_FRONT_BIT}};
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
            .cullMode = modes.at(state.culling),
            .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
            .depthBiasEnable = static_cast<VkBool32>(state.depthBiasUnits != 0 || state.depthBiasSlope != 0),
            .depthBiasConstantFactor = state.depthBiasUnits,
            .depthBiasSlopeFactor = state.depthBiasSlope,
            .lineWidth = 1};
}

VkPipelineDepthStencilStateCreateInfo depthAndStencil(const PipelineState& state) {
    const bool marks = state.stencil == StencilUse::Mark || state.stencil == StencilUse::Once;
    const bool tests = state.stencil != StencilUse::Mark;
    const VkStencilOpState stencil{.passOp = marks ? VK_STENCIL_OP_REPLACE : VK_STENCIL_OP_KEEP,
                                   .compareOp = tests ? VK_COMPARE_OP_NOT_EQUAL : VK_COMPARE_OP_ALWAYS,
                                   .compareMask = 1,
                                   .writeMask = marks ? 1U : 0U,
                                   .reference = 1};
    return {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = static_cast<VkBool32>(state.depthTest != DepthTest::Off),
        .depthWriteEnable = static_cast<VkBool32>(state.depthWrite),
        .depthCompareOp = state.depthTest == DepthTest::Equal ? VK_COMPARE_OP_EQUAL : VK_COMPARE_OP_GREATER_OR_EQUAL,
        .stencilTestEnable = static_cast<VkBool32>(state.stencil != StencilUse::Off),
        .front = stencil,
        .back = stencil};
}

VkPipelineColorBlendAttachmentState blending(Blend blend) {
    const bool adds = blend == Blend::Add;
    const VkBlendFactor kept = adds ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA;
    return {.blendEnable = static_cast<VkBool32>(adds || blend == Blend::Alpha),
            .srcColorBlendFactor = adds ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_SRC_ALPHA,
            .dstColorBlendFactor = kept,
            .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
            .dstAlphaBlendFactor = kept,
            .colorWriteMask = blend == Blend::NoColor ? 0U : 0xfU};
}

double valueOf(const VkPipelineExecutableStatisticKHR& statistic) {
    switch (statistic.format) {
        case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_BOOL32_KHR:
            return statistic.value.b32;
        case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_INT64_KHR:
            return static_cast<double>(statistic.value.i64);
        case VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR:
            return static_cast<double>(statistic.value.u64);
        default:
            return statistic.value.f64;
    }
}

}  // namespace

Owned<VkPipeline> createGraphicsPipeline(const Device& device, const PassShape& pass, VkPipelineLayout layout,
                                         const GraphicsRecipe& recipe) {
    Stages stages(device);
    stages.add(VK_SHADER_STAGE_VERTEX_BIT, *recipe.vertexShader);
    if (recipe.fragmentShader != nullptr) stages.add(VK_SHADER_STAGE_FRAGMENT_BIT, *recipe.fragmentShader);

    const VertexInput input(recipe);
    const VkPipelineVertexInputStateCreateInfo vertices{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = size32(input.bindings),
        .pVertexBindingDescriptions = input.bindings.data(),
        .vertexAttributeDescriptionCount = size32(input.attributes),
        .pVertexAttributeDescriptions = input.attributes.data()};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = recipe.state.drawsPoints ? VK_PRIMITIVE_TOPOLOGY_POINT_LIST : VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkViewport viewport{0, 0, static_cast<float>(pass.size.width), static_cast<float>(pass.size.height), 0, 1};
    const VkRect2D scissor{.extent = pass.size};
    const VkPipelineViewportStateCreateInfo viewports{.sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                                      .viewportCount = 1,
                                                      .pViewports = &viewport,
                                                      .scissorCount = 1,
                                                      .pScissors = &scissor};
    const VkPipelineMultisampleStateCreateInfo multisample{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = static_cast<VkSampleCountFlagBits>(pass.samples),
        .alphaToCoverageEnable = static_cast<VkBool32>(recipe.state.alphaToCoverage)};
    const auto raster = rasterization(recipe.state);
    const auto depth = depthAndStencil(recipe.state);
    const auto attachment = blending(recipe.state.blend);
    const VkPipelineColorBlendStateCreateInfo blend{.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                    .attachmentCount = pass.hasColor ? 1U : 0U,
                                                    .pAttachments = &attachment};
    constexpr VkPipelineCreateFlags kKeepStatistics = VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR;
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .flags = device.capabilities().compilerStatistics ? kKeepStatistics : 0,
                                            .stageCount = size32(stages.infos()),
                                            .pStages = stages.infos().data(),
                                            .pVertexInputState = &vertices,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewports,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &multisample,
                                            .pDepthStencilState = &depth,
                                            .pColorBlendState = &blend,
                                            .layout = layout,
                                            .renderPass = pass.renderPass};
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(vkCreateGraphicsPipelines(*device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline), "build a pipeline");
    return {*device, pipeline, vkDestroyPipeline};
}

Owned<VkPipeline> createComputePipeline(const Device& device, VkPipelineLayout layout, const Shader& shader) {
    Stages stages(device);
    stages.add(VK_SHADER_STAGE_COMPUTE_BIT, shader);
    const VkComputePipelineCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .stage = stages.infos()[0], .layout = layout};
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(vkCreateComputePipelines(*device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline), "build a pipeline");
    return {*device, pipeline, vkDestroyPipeline};
}

std::map<std::string, double> compilerStatistics(const Device& device, VkPipeline pipeline) {
    std::map<std::string, double> values;
    if (!device.capabilities().compilerStatistics) return values;
    const VkPipelineInfoKHR whole{.sType = VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR, .pipeline = pipeline};
    const auto executables =
        enumerate(VkPipelineExecutablePropertiesKHR{.sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR},
                  vkGetPipelineExecutablePropertiesKHR, *device, &whole);
    for (uint index = 0; index < executables.size(); ++index) {
        const VkPipelineExecutableInfoKHR part{
            .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, .pipeline = pipeline, .executableIndex = index};
        for (const auto& statistic :
             enumerate(VkPipelineExecutableStatisticKHR{.sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR},
                       vkGetPipelineExecutableStatisticsKHR, *device, &part)) {
            values[std::string(executables[index].name) + ": " + statistic.name] = valueOf(statistic);
        }
    }
    return values;
}

}  // namespace drawbench
