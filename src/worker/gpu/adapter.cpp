#include "worker/gpu/adapter.h"

#include <algorithm>

#include "worker/clock.h"

#ifndef _WIN32
#include <unistd.h>
#endif

namespace drawbench {
namespace {

DeviceType typeOf(VkPhysicalDeviceType type) {
    switch (type) {
        case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
            return DeviceType::Discrete;
        case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
            return DeviceType::Integrated;
        case VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU:
            return DeviceType::Virtual;
        case VK_PHYSICAL_DEVICE_TYPE_CPU:
            return DeviceType::Software;
        default:
            return DeviceType::Other;
    }
}

std::string versionText(std::uint32_t version) {
    return std::to_string(VK_API_VERSION_MAJOR(version)) + "." + std::to_string(VK_API_VERSION_MINOR(version)) + "." +
           std::to_string(VK_API_VERSION_PATCH(version));
}

void readProperties(Adapter& adapter) {
    VkPhysicalDeviceProperties2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2};
    VkPhysicalDeviceMaintenance3Properties sizes{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES};
    VkPhysicalDeviceDriverProperties driver{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceFragmentDensityMapPropertiesEXT density{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_DENSITY_MAP_PROPERTIES_EXT};
    VkPhysicalDeviceSubgroupProperties subgroups{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES};
    VkPhysicalDeviceIDProperties identity{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
    chain(all, identity);
    chain(all, sizes);
    chain(all, subgroups);
    const bool namesDriver = hasExtension(adapter.extensions, VK_KHR_DRIVER_PROPERTIES_EXTENSION_NAME);
    if (namesDriver) chain(all, driver);
    if (hasExtension(adapter.extensions, VK_EXT_FRAGMENT_DENSITY_MAP_EXTENSION_NAME)) chain(all, density);
    vkGetPhysicalDeviceProperties2(adapter.handle, &all);

    const VkPhysicalDeviceLimits& limits = adapter.limits = all.properties.limits;
    adapter.densityTexel = density.minFragmentDensityTexelSize;
    adapter.vendor = all.properties.vendorID;
    adapter.model = all.properties.deviceID;
    std::ranges::copy(identity.deviceUUID, adapter.uuid.begin());
    DeviceInfo& info = adapter.info;
    info.name = all.properties.deviceName;
    info.type = typeOf(all.properties.deviceType);
    info.vulkanVersion = versionText(all.properties.apiVersion);
    info.driver = namesDriver ? std::string(driver.driverName) + " " + driver.driverInfo
                              : "version " + std::to_string(all.properties.driverVersion);

    Capabilities& can = info.capabilities;
    can.maxAllocationBytes = sizes.maxMemoryAllocationSize;
    can.maxTextureSize = limits.maxImageDimension2D;
    can.maxTargetSize = std::min({limits.maxImageDimension2D, limits.maxFramebufferWidth, limits.maxFramebufferHeight});
    can.uniformAlignment = static_cast<std::uint32_t>(limits.minUniformBufferOffsetAlignment);
    can.sampleCounts = limits.framebufferColorSampleCounts & limits.framebufferDepthSampleCounts;
    can.timestampPeriodNs = limits.timestampPeriod;
    can.maxWorkgroupSize = std::min(limits.maxComputeWorkGroupInvocations, limits.maxComputeWorkGroupSize[0]);
    can.sampledDepthCounts = limits.sampledImageDepthSampleCounts;
    can.subgroupBallot = (subgroups.supportedStages & VK_SHADER_STAGE_COMPUTE_BIT) != 0 &&
                         (subgroups.supportedOperations & VK_SUBGROUP_FEATURE_BALLOT_BIT) != 0;
    can.maxMipBias = limits.maxSamplerLodBias;
    if (adapter.vendor != kArm) return;
    // Vulkan reports neither of these. The first is from Arm's kernel driver, and the second from "Memory limits with
    // Vulkan on Mali GPUs".
    can.governorMs = 100;
    can.maxVaryingBytes = 180'000'000;
}

void readFeatures(Adapter& adapter) {
    VkPhysicalDeviceFeatures2 all{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
    VkPhysicalDeviceMultiviewFeatures multiview{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_FEATURES};
    VkPhysicalDeviceFragmentDensityMapFeaturesEXT density{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_DENSITY_MAP_FEATURES_EXT};
    VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR statistics{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR};
    VkPhysicalDevicePerformanceQueryFeaturesKHR counters{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PERFORMANCE_QUERY_FEATURES_KHR};
    if (hasExtension(adapter.extensions, VK_KHR_PERFORMANCE_QUERY_EXTENSION_NAME)) chain(all, counters);
    chain(all, multiview);
    if (hasExtension(adapter.extensions, VK_EXT_FRAGMENT_DENSITY_MAP_EXTENSION_NAME)) chain(all, density);
    if (hasExtension(adapter.extensions, VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME)) chain(all, statistics);
    vkGetPhysicalDeviceFeatures2(adapter.handle, &all);

    adapter.features = all.features;
    adapter.performanceQuery = counters.performanceCounterQueryPools == VK_TRUE;
    Capabilities& can = adapter.info.capabilities;
    can.multiview = multiview.multiview == VK_TRUE;
    can.foveation = density.fragmentDensityMap == VK_TRUE && density.fragmentDensityMapNonSubsampledImages == VK_TRUE;
    can.compilerStatistics = statistics.pipelineExecutableInfo == VK_TRUE;
    can.multiDraw = all.features.multiDrawIndirect == VK_TRUE && all.features.drawIndirectFirstInstance == VK_TRUE;
    can.fragmentAtomics = all.features.fragmentStoresAndAtomics == VK_TRUE;
    can.bcTextures = all.features.textureCompressionBC == VK_TRUE;
    can.astcTextures = all.features.textureCompressionASTC_LDR == VK_TRUE;
    can.maxAnisotropy = all.features.samplerAnisotropy == VK_TRUE ? adapter.limits.maxSamplerAnisotropy : 1;

    VkFormatProperties floats{};
    vkGetPhysicalDeviceFormatProperties(adapter.handle, VK_FORMAT_R32_SFLOAT, &floats);
    can.blendsFloats = (floats.optimalTilingFeatures & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT) != 0;
}

}  // namespace

std::optional<Adapter> describeAdapter(VkPhysicalDevice device, std::uint32_t index) {
    VkPhysicalDeviceProperties properties{};
    vkGetPhysicalDeviceProperties(device, &properties);
    const auto families = enumerate(VkQueueFamilyProperties{}, vkGetPhysicalDeviceQueueFamilyProperties, device);
    const auto family = std::ranges::find_if(families, [](const VkQueueFamilyProperties& candidate) {
        constexpr VkQueueFlags kNeeded = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
        return (candidate.queueFlags & kNeeded) == kNeeded;
    });
    if (properties.apiVersion < VK_API_VERSION_1_1 || family == families.end()) return std::nullopt;

    Adapter adapter{
        .handle = device,
        .queueFamily = static_cast<std::uint32_t>(family - families.begin()),
        .extensions = enumerate(VkExtensionProperties{}, vkEnumerateDeviceExtensionProperties, device, nullptr),
        .info = {.index = index}};
    readProperties(adapter);
    readFeatures(adapter);

    Capabilities& can = adapter.info.capabilities;
    can.timestampBits = family->timestampValidBits;
    can.threadClock = hasFineThreadClock();
#ifndef _WIN32
    can.hostMemoryBytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
#endif
    vkGetPhysicalDeviceMemoryProperties(device, &adapter.memory);
    for (const VkMemoryHeap& heap : std::span(adapter.memory.memoryHeaps, adapter.memory.memoryHeapCount)) {
        if ((heap.flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT) != 0) can.memoryBytes = std::max(can.memoryBytes, heap.size);
    }
    return adapter;
}

bool hasExtension(std::span<const VkExtensionProperties> extensions, std::string_view name) {
    return std::ranges::any_of(extensions, [&](const auto& extension) { return name == extension.extensionName; });
}

}  // namespace drawbench
