// Allocates GPU memory, and counts its bytes for the report's gpu_memory_mb.
#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <tuple>

#include "worker/gpu/vulkan.h"

namespace drawbench {

enum class MemoryUse {
    // Only the GPU touches it.
    Device,
    // An attachment that never leaves a tiler's on-chip memory.
    Transient,
    // The CPU writes it and the GPU draws from it.
    Streamed,
    // Copied to or from; its bytes are not counted.
    Staging,
};

// A large upload goes in pieces of this size.
inline constexpr std::size_t kStagingBytes = 16 << 20;

struct MemoryBlock {
    Owned<VkDeviceMemory> memory;
    // The CPU can map it, as it can all of a phone's memory. An upload then maps it for a moment, with no staging.
    bool mappable = false;
    // Streamed and Staging memory stays mapped.
    std::byte* mapped = nullptr;
    VkDeviceSize used = 0;
};

struct Allocation {
    std::shared_ptr<MemoryBlock> block;
    VkDeviceSize offset = 0;
};

std::byte* mapMemory(VkDevice device, const MemoryBlock& block);

// Small allocations share blocks, because drivers may allow only 4,096 calls of vkAllocateMemory to be live. A block is
// freed with its last allocation.
class Allocator {
public:
    Allocator(VkDevice device, const VkPhysicalDeviceMemoryProperties& properties)
        : device_(device), properties_(properties) {}

    Allocation allocate(const VkMemoryRequirements& needs, MemoryUse use, bool forImage);

    // The bytes allocated so far, without staging and lazily allocated memory. It never shrinks: subtract two readings
    // for the cost of what was made between them.
    std::uint64_t chargedBytes() const { return chargedBytes_; }

private:
    std::uint32_t chooseType(std::uint32_t allowedTypes, MemoryUse use) const;
    std::shared_ptr<MemoryBlock> allocateBlock(std::uint32_t type, VkDeviceSize bytes, bool mapped) const;

    VkDevice device_;
    VkPhysicalDeviceMemoryProperties properties_;
    // The block being filled, by memory type, whether it is for images, and whether it is mapped. Buffers and images
    // stay apart, which satisfies bufferImageGranularity.
    std::map<std::tuple<std::uint32_t, bool, bool>, std::weak_ptr<MemoryBlock>> openBlocks_;
    // Kept for the next upload, because allocating and mapping it takes longer than a small copy.
    std::shared_ptr<MemoryBlock> staging_;
    std::uint64_t chargedBytes_ = 0;
};

}  // namespace drawbench
