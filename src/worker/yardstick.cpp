#include "worker/yardstick.h"

namespace drawbench {
namespace {

constexpr uint kCpuDraws = 4000;
constexpr uint kGpuDraws = 16;

// Push constants as large as an engine's for one object. The shader reads the first number, as the triangle's size.
using Constants = std::array<vec4, 6>;

TargetPlan targetFor(const Device& device, Yardstick::Kind kind) {
    const uint side = kind == Yardstick::Kind::Cpu || device.adapter().info.isSoftware() ? 16 : 256;
    return {side, side};
}

}  // namespace

Yardstick::Yardstick(Device& device, Kind kind, const LoadYardsticks& shaders)
    : kind_(kind),
      target_(device, targetFor(device, kind), false),
      layout_(createPipelineLayout(device, {}, {VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof(Constants)})),
      pipeline_(createGraphicsPipeline(device, target_.pass().shape(), *layout_,
                                       {.vertexShader = shaders.vertexShader.get(),
                                        .fragmentShader = shaders.fragmentShader.get(),
                                        .state = {.culling = FaceCulling::None,
                                                  .blend = Blend::Alpha,
                                                  .depthTest = DepthTest::Off,
                                                  .depthWrite = false},
                                        .readsVertices = false})) {}

void Yardstick::record(const Frame& frame) {
    const bool shades = kind_ == Kind::Gpu;
    target_.pass().begin(frame.commands, 0, vec4(0));
    vkCmdBindPipeline(frame.commands, VK_PIPELINE_BIND_POINT_GRAPHICS, *pipeline_);
    for (uint draw = 0; draw < (shades ? kGpuDraws : kCpuDraws); ++draw) {
        const Constants constants{vec4(shades ? 1 : 0, draw, 0, 0)};
        vkCmdPushConstants(frame.commands, *layout_, VK_SHADER_STAGE_VERTEX_BIT, 0, sizeof constants, &constants);
        vkCmdDraw(frame.commands, 3, 1, 0, 0);
    }
    vkCmdEndRenderPass(frame.commands);
}

}  // namespace drawbench
