#include "worker/tallies.h"

#include <cstring>

namespace drawbench {
namespace {

// Every device allows a texel buffer to start at a multiple of 256.
constexpr VkDeviceSize kStride = 256;

}  // namespace

Tallies::Tallies(Device& device, uint count)
    : device_(device),
      words_(device, count * kStride, VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT, MemoryUse::Device, "tallies") {
    for (uint tally = 0; tally < count; ++tally) {
        const VkBufferViewCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                          .buffer = *words_,
                                          .format = VK_FORMAT_R32_UINT,
                                          .offset = tally * kStride,
                                          .range = sizeof(Tally)};
        views_.emplace_back(*device, vkCreateBufferView, vkDestroyBufferView, info, "create a buffer view");
    }
}

void Tallies::clear(VkCommandBuffer commands) const {
    barrier(commands, kAnyAccess, kAnyAccess);
    vkCmdFillBuffer(commands, *words_, 0, VK_WHOLE_SIZE, 0);
    barrier(commands, kAnyAccess, kAnyAccess);
}

std::vector<Tally> Tallies::read() const {
    const std::vector<std::byte> bytes = words_.download(device_);
    std::vector<Tally> tallies(views_.size());
    for (std::size_t index = 0; index < tallies.size(); ++index)
        std::memcpy(static_cast<void*>(&tallies[index]), &bytes[index * kStride], sizeof(Tally));
    return tallies;
}

}  // namespace drawbench
