#pragma once

#include "protocol/tally.h"
#include "worker/gpu/buffer.h"

namespace drawbench {

inline constexpr VkDescriptorType kTallyDescriptor = VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;

// A plan's tallies on the GPU.
class Tallies {
public:
    Tallies(Device& device, uint count);

    VkBufferView view(uint tally) const { return *views_.at(tally); }

    // Record it before a frame's first shader.
    void clear(VkCommandBuffer commands) const;
    // The GPU must be idle.
    std::vector<Tally> read() const;

private:
    Device& device_;
    Buffer words_;
    std::vector<Owned<VkBufferView>> views_;
};

}  // namespace drawbench
