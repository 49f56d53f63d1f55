#include "worker/gpu/vulkan.h"

#include <string>

#include "protocol/failure.h"

namespace drawbench {
namespace {

std::string describe(VkResult result) {
    switch (result) {
        case VK_TIMEOUT:
            return "the GPU did not finish in time";
        case VK_ERROR_OUT_OF_HOST_MEMORY:
            return "out of memory";
        case VK_ERROR_OUT_OF_DEVICE_MEMORY:
            return "out of GPU memory";
        case VK_ERROR_DEVICE_LOST:
            return "the device was lost";
        default:
            return "VkResult " + std::to_string(result);
    }
}

}  // namespace

void throwVulkanError(VkResult result, const char* action) {
    const bool exhausted = result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY;
    throw DeviceError(std::string("cannot ") + action + ": " + describe(result),
                      exhausted ? FailureKind::OutOfMemory : FailureKind::Fault);
}

void barrier(VkCommandBuffer commands, Access before, Access after) {
    const VkMemoryBarrier memory{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER, .srcAccessMask = before.access, .dstAccessMask = after.access};
    vkCmdPipelineBarrier(commands, before.stages, after.stages, 0, 1, &memory, 0, nullptr, 0, nullptr);
}

void changeLayout(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to) {
    const VkImageMemoryBarrier change{
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = kAnyAccess.access,
        .dstAccessMask = kAnyAccess.access,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, VK_REMAINING_MIP_LEVELS, 0, VK_REMAINING_ARRAY_LAYERS}};
    vkCmdPipelineBarrier(commands, kAnyAccess.stages, kAnyAccess.stages, 0, 0, nullptr, 0, nullptr, 1, &change);
}

}  // namespace drawbench
