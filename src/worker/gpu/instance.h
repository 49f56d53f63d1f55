#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "worker/gpu/adapter.h"

namespace drawbench {

// The VkInstance. volk's function pointers are global, so a process holds one Instance and one Device at a time.
class Instance {
public:
    // Throws a message that says what to install when the loader, a driver or the validation layer is missing.
    explicit Instance(bool validate, bool android = false);
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;
    ~Instance();

    // The physical devices with Vulkan 1.1 and a queue for graphics and compute. Throws if there are none.
    std::vector<Adapter> adapters() const;

    // True only under validation or RenderDoc, where object names and labels are seen.
    bool hasDebugUtils() const { return debugUtils_; }

    // Throws the first validation error since the last call, if there was one.
    void throwValidationError();

private:
    static VKAPI_ATTR VkBool32 VKAPI_CALL onMessage(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                    VkDebugUtilsMessageTypeFlagsEXT types,
                                                    const VkDebugUtilsMessengerCallbackDataEXT* data, void* self);

    [[noreturn]] void throwNoDriver(const std::string& cause) const;
    [[noreturn]] void throwNoValidationLayer() const;

    std::mutex errorMutex_;
    std::string firstError_;
    bool android_;
    bool debugUtils_ = false;
    VkInstance instance_ = VK_NULL_HANDLE;
    VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
};

}  // namespace drawbench
