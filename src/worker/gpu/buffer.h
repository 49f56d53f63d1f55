#pragma once

#include <span>

#include "worker/gpu/device.h"

namespace drawbench {

// A VkBuffer and its memory.
class Buffer {
public:
    Buffer() = default;
    // A size of 0 is allowed. Every buffer can be copied to and from.
    Buffer(Device& device, VkDeviceSize bytes, VkBufferUsageFlags usage, MemoryUse use, const std::string& name);

    VkBuffer operator*() const { return *buffer_; }
    VkDeviceSize size() const { return size_; }
    VkDescriptorBufferInfo whole() const { return {*buffer_, 0, VK_WHOLE_SIZE}; }

    // Only Streamed and Staging memory is mapped.
    template <class Item>
    Item* mapped(VkDeviceSize offsetBytes = 0) const {
        return reinterpret_cast<Item*>(allocation_.block->mapped + allocation_.offset + offsetBytes);
    }

    // These copy to and from Device memory. Both can wait for the GPU, so use them only for set-up and read-back.
    void upload(Device& device, std::span<const std::byte> bytes, VkDeviceSize offsetBytes = 0) const;
    std::vector<std::byte> download(Device& device) const;

private:
    VkDeviceSize size_ = 0;
    Allocation allocation_;
    Owned<VkBuffer> buffer_;
};

// A buffer in device memory that holds `items`.
template <class Items>
Buffer uploadBuffer(Device& device, const Items& items, VkBufferUsageFlags usage, const std::string& name) {
    const auto bytes = std::as_bytes(std::span(items));
    Buffer buffer(device, bytes.size(), usage, MemoryUse::Device, name);
    buffer.upload(device, bytes);
    return buffer;
}

// A mapped buffer for the GPU to copy into. It starts as zeros, so that a driver which drops the copy cannot pass off
// what the memory held before as its result.
Buffer readbackBuffer(Device& device, VkDeviceSize bytes, const std::string& name);

}  // namespace drawbench
