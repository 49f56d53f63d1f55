// Thin helpers over Vulkan: result checks, handle ownership, enumeration and barriers.
#pragma once

#include <volk.h>

#include <cstdint>
#include <utility>
#include <vector>

namespace drawbench {

[[noreturn]] void throwVulkanError(VkResult result, const char* action);

// Throws unless the call succeeded. `action` completes the message "cannot ...".
inline void check(VkResult result, const char* action) {
    if (result != VK_SUCCESS) throwVulkanError(result, action);
}

// The move-only owner of a Vulkan object that was created from a VkDevice.
template <class Handle>
class Owned {
public:
    using Destroy = void(VKAPI_PTR*)(VkDevice, Handle, const VkAllocationCallbacks*);

    Owned() = default;
    Owned(VkDevice device, Handle handle, Destroy destroy) : device_(device), handle_(handle), destroy_(destroy) {}

    template <class Info>
    Owned(VkDevice device, VkResult(VKAPI_PTR* create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
          Destroy destroy, const std::type_identity_t<Info>& info, const char* action)
        : device_(device), destroy_(destroy) {
        check(create(device, &info, nullptr, &handle_), action);
    }

    Owned(Owned&& other) noexcept { swap(other); }
    Owned& operator=(Owned&& other) noexcept {
        swap(other);
        return *this;
    }
    ~Owned() {
        if (handle_ != VK_NULL_HANDLE) destroy_(device_, handle_, nullptr);
    }

    Handle operator*() const { return handle_; }
    const Handle* address() const { return &handle_; }

private:
    void swap(Owned& other) noexcept {
        std::swap(device_, other.device_);
        std::swap(handle_, other.handle_);
        std::swap(destroy_, other.destroy_);
    }

    VkDevice device_ = VK_NULL_HANDLE;
    Handle handle_ = VK_NULL_HANDLE;
    Destroy destroy_ = nullptr;
};

// Runs one of Vulkan's count-then-fill calls. `blank` carries the sType that some of them need.
template <class Item, class Call, class... Leading>
std::vector<Item> enumerate(const Item& blank, Call call, Leading... leading) {
    std::uint32_t count = 0;
    const auto invoke = [&](Item* items) {
        if constexpr (std::is_void_v<decltype(call(leading..., &count, items))>) {
            call(leading..., &count, items);
        } else {
            check(call(leading..., &count, items), "list what Vulkan offers");
        }
    };
    invoke(nullptr);
    std::vector<Item> items(count, blank);
    if (count > 0) invoke(items.data());
    items.resize(count);
    return items;
}

template <class Container>
std::uint32_t size32(const Container& container) {
    return static_cast<std::uint32_t>(std::size(container));
}

constexpr VkDeviceSize alignUp(VkDeviceSize size, VkDeviceSize alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

struct Access {
    VkPipelineStageFlags stages = 0;
    VkAccessFlags access = 0;
};

inline constexpr Access kAnyAccess{VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                   VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
inline constexpr Access kTransferWrite{VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT};

inline constexpr Access kComputeWork{VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                                     VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT};

inline void bindForCompute(VkCommandBuffer commands, VkPipelineLayout layout, std::uint32_t number,
                           VkDescriptorSet set) {
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, number, 1, &set, 0, nullptr);
}

template <class Constants>
void pushForCompute(VkCommandBuffer commands, VkPipelineLayout layout, const Constants& constants) {
    vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof constants, &constants);
}

void barrier(VkCommandBuffer commands, Access before, Access after);

// Changes a colour image's layout with a full barrier, so use it for set-up and read-back, and not in frames.
void changeLayout(VkCommandBuffer commands, VkImage image, VkImageLayout from, VkImageLayout to);

}  // namespace drawbench
