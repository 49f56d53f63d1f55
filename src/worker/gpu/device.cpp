#include "worker/gpu/device.h"

#include "worker/host_log.h"

namespace drawbench {
namespace {

constexpr std::uint64_t kFenceTimeoutNs = 120'000'000'000;

VkDevice createDevice(const Adapter& adapter) {
    const Capabilities& can = adapter.info.capabilities;
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = adapter.queueFamily,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    const VkPhysicalDeviceFeatures features{.fullDrawIndexUint32 = adapter.features.fullDrawIndexUint32,
                                            .multiDrawIndirect = adapter.features.multiDrawIndirect,
                                            .drawIndirectFirstInstance = adapter.features.drawIndirectFirstInstance,
                                            .samplerAnisotropy = adapter.features.samplerAnisotropy,
                                            .textureCompressionASTC_LDR = adapter.features.textureCompressionASTC_LDR,
                                            .textureCompressionBC = adapter.features.textureCompressionBC,
                                            .fragmentStoresAndAtomics = adapter.features.fragmentStoresAndAtomics};
    VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                            .queueCreateInfoCount = 1,
                            .pQueueCreateInfos = &queue,
                            .pEnabledFeatures = &features};

    VkPhysicalDeviceMultiviewFeatures multiview{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_FEATURES,
                                                .multiview = VK_TRUE};
    VkPhysicalDeviceFragmentDensityMapFeaturesEXT density{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_DENSITY_MAP_FEATURES_EXT,
        .fragmentDensityMap = VK_TRUE,
        .fragmentDensityMapNonSubsampledImages = VK_TRUE};
    VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR,
        .pipelineExecutableInfo = VK_TRUE};
    std::vector<const char*> extensions;
    if (can.multiview) chain(info, multiview);
    if (can.foveation) {
        chain(info, density);
        extensions.push_back(VK_EXT_FRAGMENT_DENSITY_MAP_EXTENSION_NAME);
    }
    if (can.compilerStatistics) {
        chain(info, statistics);
        extensions.push_back(VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME);
    }
    VkPhysicalDevicePerformanceQueryFeaturesKHR counters{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PERFORMANCE_QUERY_FEATURES_KHR,
        .performanceCounterQueryPools = VK_TRUE};
    if (adapter.performanceQuery) {
        chain(info, counters);
        extensions.push_back(VK_KHR_PERFORMANCE_QUERY_EXTENSION_NAME);
    }
    // The specification requires this extension to be enabled wherever it is offered, as on MoltenVK.
    constexpr const char* kPortabilitySubset = "VK_KHR_portability_subset";
    if (hasExtension(adapter.extensions, kPortabilitySubset)) extensions.push_back(kPortabilitySubset);
    info.enabledExtensionCount = size32(extensions);
    info.ppEnabledExtensionNames = extensions.data();

    std::string opening = "opening " + adapter.info.name + " on queue family " + std::to_string(adapter.queueFamily);
    for (const char* extension : extensions) opening.append(", ").append(extension);
    logToHost(opening);
    VkDevice device = VK_NULL_HANDLE;
    check(vkCreateDevice(adapter.handle, &info, nullptr, &device), "open the device");
    volkLoadDevice(device);
    return device;
}

}  // namespace

Device::Device(const Instance& instance, Adapter adapter)
    : adapter_(std::move(adapter)),
      debugUtils_(instance.hasDebugUtils()),
      device_(createDevice(adapter_)),
      allocator_(device_.get(), adapter_.memory) {
    vkGetDeviceQueue(device_.get(), adapter_.queueFamily, 0, &queue_);
}

bool Device::supports(VkFormat format, VkFormatFeatureFlags features) const {
    VkFormatProperties support{};
    vkGetPhysicalDeviceFormatProperties(adapter_.handle, format, &support);
    return (support.optimalTilingFeatures & features) == features;
}

void Device::nameObject(VkObjectType type, std::uint64_t handle, const std::string& text) const {
    if (!debugUtils_) return;
    const VkDebugUtilsObjectNameInfoEXT info{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
                                             .objectType = type,
                                             .objectHandle = handle,
                                             .pObjectName = text.c_str()};
    check(vkSetDebugUtilsObjectNameEXT(device_.get(), &info), "name an object");
}

Commands::Commands(const Device& device)
    : device_(device),
      pool_(*device, vkCreateCommandPool, vkDestroyCommandPool,
            {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
             .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
             .queueFamilyIndex = device.adapter().queueFamily},
            "create a command pool"),
      fence_(*device, vkCreateFence, vkDestroyFence, {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO}, "create a fence") {
    const VkCommandBufferAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = *pool_, .commandBufferCount = 1};
    check(vkAllocateCommandBuffers(*device, &info, &buffer_), "allocate a command buffer");
}

VkCommandBuffer Commands::begin(bool reusable) {
    check(vkResetCommandPool(*device_, *pool_, 0), "reset a command pool");
    const VkCommandBufferBeginInfo info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = reusable ? 0 : VkCommandBufferUsageFlags{VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT}};
    check(vkBeginCommandBuffer(buffer_, &info), "begin a command buffer");
    return buffer_;
}

void Commands::end() {
    check(vkEndCommandBuffer(buffer_), "end a command buffer");
}

void Commands::submit() {
    const VkSubmitInfo info{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &buffer_};
    check(vkQueueSubmit(device_.queue(), 1, &info, *fence_), "submit commands");
    pending_ = true;
}

void Commands::wait() {
    if (!pending_) return;
    check(vkWaitForFences(*device_, 1, fence_.address(), VK_TRUE, kFenceTimeoutNs), "finish a frame");
    check(vkResetFences(*device_, 1, fence_.address()), "reset a fence");
    pending_ = false;
}

void runNow(const Device& device, const std::function<void(VkCommandBuffer)>& record) {
    Commands commands(device);
    VkCommandBuffer buffer = commands.begin();
    barrier(buffer, kAnyAccess, kAnyAccess);
    record(buffer);
    barrier(buffer, kAnyAccess,
            {kAnyAccess.stages | VK_PIPELINE_STAGE_HOST_BIT, kAnyAccess.access | VK_ACCESS_HOST_READ_BIT});
    commands.end();
    commands.submit();
    commands.wait();
}

}  // namespace drawbench
