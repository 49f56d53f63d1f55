#include "worker/gpu/allocator.h"

#include <stdexcept>

namespace drawbench {
namespace {

constexpr VkDeviceSize kBlockBytes = 8 << 20;
constexpr VkMemoryPropertyFlags kLocal = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT;
constexpr VkMemoryPropertyFlags kLazy = VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT;
constexpr VkMemoryPropertyFlags kMappable = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;

// The memory properties to look for, best first.
std::vector<VkMemoryPropertyFlags> preferredFlagsFor(MemoryUse use) {
    switch (use) {
        case MemoryUse::Transient:
            return {kLazy, kLocal, 0};
        case MemoryUse::Streamed:
            return {kMappable | kLocal, kMappable};
        case MemoryUse::Staging:
            return {kMappable | VK_MEMORY_PROPERTY_HOST_CACHED_BIT, kMappable};
        default:
            return {kLocal, 0};
    }
}

}  // namespace

std::byte* mapMemory(VkDevice device, const MemoryBlock& block) {
    void* mapped = nullptr;
    check(vkMapMemory(device, *block.memory, 0, VK_WHOLE_SIZE, 0, &mapped), "map GPU memory");
    return static_cast<std::byte*>(mapped);
}

Allocation Allocator::allocate(const VkMemoryRequirements& needs, MemoryUse use, bool forImage) {
    const std::uint32_t type = chooseType(needs.memoryTypeBits, use);
    const bool lazy = (properties_.memoryTypes[type].propertyFlags & kLazy) != 0;
    if (use != MemoryUse::Staging && !lazy) chargedBytes_ += needs.size;
    const bool mapped = use == MemoryUse::Streamed || use == MemoryUse::Staging;
    if (use == MemoryUse::Staging && needs.size <= kStagingBytes && staging_.use_count() <= 1) {
        if (!staging_) staging_ = allocateBlock(type, kStagingBytes, true);
        return {staging_, 0};
    }
    if (needs.size > kBlockBytes / 8) return {allocateBlock(type, needs.size, mapped), 0};

    std::weak_ptr<MemoryBlock>& open = openBlocks_[{type, forImage, mapped}];
    std::shared_ptr<MemoryBlock> block = open.lock();
    if (!block || alignUp(block->used, needs.alignment) + needs.size > kBlockBytes) {
        open = block = allocateBlock(type, kBlockBytes, mapped);
    }
    const VkDeviceSize offset = alignUp(block->used, needs.alignment);
    block->used = offset + needs.size;
    return {block, offset};
}

std::uint32_t Allocator::chooseType(std::uint32_t allowedTypes, MemoryUse use) const {
    // Without resizable BAR, a discrete card maps only a 256 MiB window, which large streams would exhaust.
    constexpr VkDeviceSize kSmallHeapBytes = 256 << 20;
    for (const VkMemoryPropertyFlags wanted : preferredFlagsFor(use)) {
        for (std::uint32_t index = 0; index < properties_.memoryTypeCount; ++index) {
            const VkMemoryType& type = properties_.memoryTypes[index];
            const bool roomy =
                wanted != (kMappable | kLocal) || properties_.memoryHeaps[type.heapIndex].size > kSmallHeapBytes;
            if ((allowedTypes >> index & 1U) != 0 && (type.propertyFlags & wanted) == wanted && roomy) return index;
        }
    }
    throw std::runtime_error("the device has no suitable memory type");
}

std::shared_ptr<MemoryBlock> Allocator::allocateBlock(std::uint32_t type, VkDeviceSize bytes, bool mapped) const {
    auto block = std::make_shared<MemoryBlock>();
    block->memory = {
        device_,
        vkAllocateMemory,
        vkFreeMemory,
        {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = bytes, .memoryTypeIndex = type},
        "allocate GPU memory"};
    block->mappable = (properties_.memoryTypes[type].propertyFlags & kMappable) == kMappable;
    if (mapped) block->mapped = mapMemory(device_, *block);
    return block;
}

}  // namespace drawbench
