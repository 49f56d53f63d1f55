#pragma once

#include "worker/frame_loop.h"
#include "worker/gpu/descriptors.h"
#include "worker/passes/scene_target.h"

namespace drawbench {

// A yardstick is a fixed frame whose time shows how fast the machine is at the moment. The CPU's has many draws that
// cover no pixel, and the GPU's has a few large blended ones. Saved runs are compared by these times, so neither their
// work nor their shaders may ever change.
class Yardstick final : public Workload {
public:
    enum class Kind { Cpu, Gpu };

    Yardstick(Device& device, Kind kind, const LoadYardsticks& shaders);

    void record(const Frame& frame) override;

private:
    Kind kind_;
    SceneTarget target_;
    Owned<VkPipelineLayout> layout_;
    Owned<VkPipeline> pipeline_;
};

}  // namespace drawbench
