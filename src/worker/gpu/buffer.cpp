#include "worker/gpu/buffer.h"

#include <algorithm>
#include <cstring>

#include "protocol/plan.h"

namespace drawbench {
namespace {

VkDeviceSize allowedSize(const Device& device, VkDeviceSize bytes, const std::string& name) {
    if (bytes <= device.capabilities().maxAllocationBytes) return bytes;
    throw TooLarge("its " + name + " need one buffer of " + std::to_string(bytes / 1'000'000) +
                   " MB, over this device's limit");
}

void copyNow(const Device& device, VkBuffer from, VkBuffer to, const VkBufferCopy& region) {
    runNow(device, [&](VkCommandBuffer commands) { vkCmdCopyBuffer(commands, from, to, 1, &region); });
}

}  // namespace

Buffer::Buffer(Device& device, VkDeviceSize bytes, VkBufferUsageFlags usage, MemoryUse use, const std::string& name)
    : size_(allowedSize(device, bytes, name)),
      buffer_(*device, vkCreateBuffer, vkDestroyBuffer,
              {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
               .size = std::max<VkDeviceSize>(bytes, 64),
               .usage = usage | VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT},
              "create a buffer") {
    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(*device, *buffer_, &needs);
    allocation_ = device.allocator().allocate(needs, use, false);
    check(vkBindBufferMemory(*device, *buffer_, *allocation_.block->memory, allocation_.offset), "bind a buffer");
    device.name(VK_OBJECT_TYPE_BUFFER, *buffer_, name);
}

void Buffer::upload(Device& device, std::span<const std::byte> bytes, VkDeviceSize offsetBytes) const {
    if (bytes.empty()) return;
    // Phones, and cards that map all their memory, need no staging.
    if (const MemoryBlock& block = *allocation_.block; block.mappable) {
        std::memcpy(mapMemory(*device, block) + allocation_.offset + offsetBytes, bytes.data(), bytes.size());
        vkUnmapMemory(*device, *block.memory);
        return;
    }
    const Buffer staging(device, std::min(bytes.size(), kStagingBytes), 0, MemoryUse::Staging, "upload");
    for (std::size_t done = 0; done < bytes.size(); done += kStagingBytes) {
        const std::size_t size = std::min(bytes.size() - done, kStagingBytes);
        std::memcpy(staging.mapped<std::byte>(), bytes.data() + done, size);
        copyNow(device, *staging, *buffer_, {.dstOffset = offsetBytes + done, .size = size});
    }
}

std::vector<std::byte> Buffer::download(Device& device) const {
    if (size_ == 0) return {};
    const Buffer staging = readbackBuffer(device, size_, "download");
    copyNow(device, *buffer_, *staging, {.size = size_});
    return {staging.mapped<std::byte>(), staging.mapped<std::byte>(size_)};
}

Buffer readbackBuffer(Device& device, VkDeviceSize bytes, const std::string& name) {
    Buffer buffer(device, bytes, 0, MemoryUse::Staging, name);
    std::memset(buffer.mapped<std::byte>(), 0, bytes);
    return buffer;
}

}  // namespace drawbench
