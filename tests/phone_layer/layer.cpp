// Imitates a phone: Vulkan 1.1, the Android Baseline 2022 limits, only its optional features, and a 36-bit clock of
// 52.083 ns that wraps 4.5 ms after its first reading. It sits below the validation layer, which then enforces all
// that.
//
// DRAWBENCH_PHONE picks a quirk:
//   stepped-clock   each timestamp is exactly 1 ms after the one before, whatever the GPU did
//   no-clock        the queue has no timestamps
//   no-atomics      fragment shaders have no atomics
//   foveation       fragment density maps are offered, and ignored
//   crash           the driver aborts on an indirect draw
//   lost            the device is lost after an indirect draw
//   no-memory       allocations over 50 MB fail
//   no-work         submitted commands are never executed
//   no-indirect     indirect draws are dropped
//   lossy           every tenth direct draw is dropped
//   no-debug-calls  the functions of VK_EXT_debug_utils crash
#include <vulkan/vk_layer.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace {

constexpr double kTickNs = 52.083;
constexpr std::uint32_t kClockBits = 36;
constexpr std::uint64_t kTicksPerMs = 19200;
constexpr std::uint64_t kTicksToWrap = kTicksPerMs * 9 / 2;

// Tests use one instance and one device at a time.
struct Chain {
    PFN_vkGetInstanceProcAddr instanceFunction = nullptr;
    PFN_vkGetDeviceProcAddr deviceFunction = nullptr;
    std::map<std::string, PFN_vkVoidFunction> next;
    std::uint64_t framesRead = 0;
    std::uint64_t wrapAt = 0;
    std::uint64_t draws = 0;
    bool lost = false;
};

Chain& chain() {
    static Chain state;
    return state;
}

#define NEXT(name) reinterpret_cast<PFN_##name>(chain().next.at(#name))

bool hasQuirk(std::string_view quirk) {
    const char* chosen = std::getenv("DRAWBENCH_PHONE");
    return chosen != nullptr && quirk == chosen;
}

template <class Wanted>
Wanted* findInChain(const void* link, VkStructureType type) {
    for (const auto* item = static_cast<const VkBaseInStructure*>(link); item != nullptr; item = item->pNext) {
        if (item->sType == type) return reinterpret_cast<Wanted*>(const_cast<VkBaseInStructure*>(item));
    }
    return nullptr;
}

template <class Info>
auto* takeLink(const void* head, VkStructureType type) {
    auto* info = findInChain<Info>(head, type);
    while (info->function != VK_LAYER_LINK_INFO) info = findInChain<Info>(info->pNext, type);
    auto* link = info->u.pLayerInfo;
    info->u.pLayerInfo = link->pNext;
    return link;
}

VKAPI_ATTR void VKAPI_CALL getProperties(VkPhysicalDevice device, VkPhysicalDeviceProperties* properties) {
    NEXT(vkGetPhysicalDeviceProperties)(device, properties);
    properties->apiVersion = VK_MAKE_API_VERSION(0, 1, 1, 106);
    properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
    std::ranges::copy("Imitation phone", properties->deviceName);
    VkPhysicalDeviceLimits& limits = properties->limits;
    limits.timestampPeriod = static_cast<float>(kTickNs);
    limits.maxImageDimension2D = limits.maxFramebufferWidth = limits.maxFramebufferHeight = 4096;
    limits.maxMemoryAllocationCount = 4096;
    limits.maxStorageBufferRange = 128 << 20;
    limits.maxUniformBufferRange = limits.maxComputeSharedMemorySize = 16384;
    limits.maxPushConstantsSize = limits.maxComputeWorkGroupInvocations = 128;
    limits.maxBoundDescriptorSets = limits.maxPerStageDescriptorStorageBuffers = limits.maxColorAttachments = 4;
    limits.maxPerStageDescriptorSamplers = limits.maxPerStageDescriptorSampledImages = limits.maxVertexInputAttributes =
        16;
    std::ranges::fill(limits.maxComputeWorkGroupCount, 65535);
    std::ranges::copy(std::initializer_list<std::uint32_t>{128, 128, 64}, limits.maxComputeWorkGroupSize);
    limits.minUniformBufferOffsetAlignment = limits.minStorageBufferOffsetAlignment = 256;
    limits.maxDrawIndirectCount = 1;
    limits.maxDrawIndexedIndexValue = (1 << 24) - 1;
    limits.maxSamplerAnisotropy = 1;
    limits.maxSamplerLodBias = 2;
}

VKAPI_ATTR void VKAPI_CALL getProperties2(VkPhysicalDevice device, VkPhysicalDeviceProperties2* all) {
    NEXT(vkGetPhysicalDeviceProperties2)(device, all);
    getProperties(device, &all->properties);
    if (auto* subgroups = findInChain<VkPhysicalDeviceSubgroupProperties>(
            all->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES)) {
        subgroups->supportedOperations = VK_SUBGROUP_FEATURE_BASIC_BIT;
    }
    if (auto* density = findInChain<VkPhysicalDeviceFragmentDensityMapPropertiesEXT>(
            all->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_DENSITY_MAP_PROPERTIES_EXT)) {
        density->minFragmentDensityTexelSize = density->maxFragmentDensityTexelSize = {32, 32};
    }
}

VKAPI_ATTR void VKAPI_CALL getFeatures(VkPhysicalDevice /*device*/, VkPhysicalDeviceFeatures* features) {
    *features = {.fragmentStoresAndAtomics = hasQuirk("no-atomics") ? VK_FALSE : VK_TRUE};
}

VKAPI_ATTR void VKAPI_CALL getFeatures2(VkPhysicalDevice device, VkPhysicalDeviceFeatures2* all) {
    NEXT(vkGetPhysicalDeviceFeatures2)(device, all);
    getFeatures(device, &all->features);
    if (auto* density = findInChain<VkPhysicalDeviceFragmentDensityMapFeaturesEXT>(
            all->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_DENSITY_MAP_FEATURES_EXT)) {
        density->fragmentDensityMap = density->fragmentDensityMapNonSubsampledImages = VK_TRUE;
    }
}

VKAPI_ATTR void VKAPI_CALL getQueueFamilies(VkPhysicalDevice device, std::uint32_t* count,
                                            VkQueueFamilyProperties* families) {
    NEXT(vkGetPhysicalDeviceQueueFamilyProperties)(device, count, families);
    for (auto& family : std::span(families, families != nullptr ? *count : 0))
        family.timestampValidBits = hasQuirk("no-clock") ? 0 : kClockBits;
}

VKAPI_ATTR void VKAPI_CALL getFormat(VkPhysicalDevice device, VkFormat format, VkFormatProperties* properties) {
    NEXT(vkGetPhysicalDeviceFormatProperties)(device, format, properties);
    if (format == VK_FORMAT_D32_SFLOAT)
        properties->optimalTilingFeatures &= ~VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT;
    if (format == VK_FORMAT_R32_SFLOAT)
        properties->optimalTilingFeatures &= ~VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT;
    if (format == VK_FORMAT_R8G8_UNORM)
        properties->optimalTilingFeatures |= VK_FORMAT_FEATURE_FRAGMENT_DENSITY_MAP_BIT_EXT;
}

VKAPI_ATTR VkResult VKAPI_CALL listExtensions(VkPhysicalDevice /*device*/, const char* /*layer*/, std::uint32_t* count,
                                              VkExtensionProperties* extensions) {
    const VkExtensionProperties density{VK_EXT_FRAGMENT_DENSITY_MAP_EXTENSION_NAME, 2};
    *count = hasQuirk("foveation") ? 1 : 0;
    if (extensions != nullptr && *count > 0) *extensions = density;
    return VK_SUCCESS;
}

// lavapipe's own clock counts nanoseconds in 64 bits. Query 0 starts a frame, and is read first.
VKAPI_ATTR VkResult VKAPI_CALL readQueries(VkDevice device, VkQueryPool pool, std::uint32_t first, std::uint32_t count,
                                           std::size_t size, void* data, VkDeviceSize stride,
                                           VkQueryResultFlags flags) {
    const VkResult result = NEXT(vkGetQueryPoolResults)(device, pool, first, count, size, data, stride, flags);
    Chain& state = chain();
    auto& ticks = *static_cast<std::uint64_t*>(data);
    ticks = static_cast<std::uint64_t>(static_cast<double>(ticks) / kTickNs);
    if (first == 0) ++state.framesRead;
    if (hasQuirk("stepped-clock")) ticks = (state.framesRead * 3 + first) * kTicksPerMs;
    if (state.wrapAt == 0) state.wrapAt = ticks + kTicksToWrap;
    ticks = (ticks - state.wrapAt) & ((std::uint64_t{1} << kClockBits) - 1);
    return result;
}

VKAPI_ATTR void VKAPI_CALL drawIndirect(VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset,
                                        std::uint32_t count, std::uint32_t stride) {
    if (hasQuirk("crash")) std::_Exit(134);
    chain().lost = hasQuirk("lost");
    if (!hasQuirk("no-indirect")) NEXT(vkCmdDrawIndexedIndirect)(commands, buffer, offset, count, stride);
}

VKAPI_ATTR void VKAPI_CALL draw(VkCommandBuffer commands, std::uint32_t indices, std::uint32_t instances,
                                std::uint32_t firstIndex, std::int32_t vertexOffset, std::uint32_t firstInstance) {
    if (hasQuirk("lossy") && ++chain().draws % 10 == 0) return;
    NEXT(vkCmdDrawIndexed)(commands, indices, instances, firstIndex, vertexOffset, firstInstance);
}

VKAPI_ATTR VkResult VKAPI_CALL nameObject(VkDevice /*device*/, const VkDebugUtilsObjectNameInfoEXT* /*name*/) {
    if (hasQuirk("no-debug-calls")) std::_Exit(139);
    return VK_SUCCESS;
}

VKAPI_ATTR VkResult VKAPI_CALL submit(VkQueue queue, std::uint32_t count, const VkSubmitInfo* submits, VkFence fence) {
    if (hasQuirk("no-work")) count = 0;
    return chain().lost ? VK_ERROR_DEVICE_LOST : NEXT(vkQueueSubmit)(queue, count, submits, fence);
}

VKAPI_ATTR VkResult VKAPI_CALL allocate(VkDevice device, const VkMemoryAllocateInfo* info,
                                        const VkAllocationCallbacks* allocator, VkDeviceMemory* memory) {
    if (hasQuirk("no-memory") && info->allocationSize > 50'000'000) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    return NEXT(vkAllocateMemory)(device, info, allocator, memory);
}

VKAPI_ATTR VkResult VKAPI_CALL createDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo* info,
                                            const VkAllocationCallbacks* allocator, VkDevice* device) {
    VkPhysicalDeviceFeatures offered{};
    getFeatures(physical, &offered);
    if (info->pEnabledFeatures != nullptr && std::memcmp(info->pEnabledFeatures, &offered, sizeof offered) != 0)
        return VK_ERROR_FEATURE_NOT_PRESENT;
    chain().deviceFunction = takeLink<VkLayerDeviceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO)
                                 ->pfnNextGetDeviceProcAddr;
    // The driver below has no density maps.
    VkDeviceCreateInfo plain = *info;
    plain.enabledExtensionCount = 0;
    if (auto* density = findInChain<VkPhysicalDeviceFragmentDensityMapFeaturesEXT>(
            info->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_DENSITY_MAP_FEATURES_EXT)) {
        density->fragmentDensityMap = density->fragmentDensityMapNonSubsampledImages = VK_FALSE;
    }
    const VkResult result = NEXT(vkCreateDevice)(physical, &plain, allocator, device);
    if (result != VK_SUCCESS) return result;
    for (const char* name :
         {"vkGetQueryPoolResults", "vkCmdDrawIndexed", "vkCmdDrawIndexedIndirect", "vkQueueSubmit", "vkAllocateMemory"})
        chain().next[name] = chain().deviceFunction(*device, name);
    return result;
}

PFN_vkVoidFunction intercepted(const std::string& name);

VKAPI_ATTR VkResult VKAPI_CALL createInstance(const VkInstanceCreateInfo* info, const VkAllocationCallbacks* allocator,
                                              VkInstance* instance) {
    Chain& state = chain() = {};
    state.instanceFunction =
        takeLink<VkLayerInstanceCreateInfo>(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO)
            ->pfnNextGetInstanceProcAddr;
    const VkResult result = reinterpret_cast<PFN_vkCreateInstance>(state.instanceFunction(nullptr, "vkCreateInstance"))(
        info, allocator, instance);
    if (result != VK_SUCCESS) return result;
    for (const char* name : {"vkCreateDevice", "vkGetPhysicalDeviceProperties", "vkGetPhysicalDeviceProperties2",
                             "vkGetPhysicalDeviceFeatures2", "vkGetPhysicalDeviceQueueFamilyProperties",
                             "vkGetPhysicalDeviceFormatProperties"}) {
        state.next[name] = state.instanceFunction(*instance, name);
    }
    return result;
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL instanceFunction(VkInstance instance, const char* name) {
    const PFN_vkVoidFunction own = intercepted(name);
    return own != nullptr || chain().instanceFunction == nullptr ? own : chain().instanceFunction(instance, name);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL deviceFunction(VkDevice device, const char* name) {
    const PFN_vkVoidFunction own = intercepted(name);
    return own != nullptr ? own : chain().deviceFunction(device, name);
}

PFN_vkVoidFunction intercepted(const std::string& name) {
    const auto erased = [](auto* function) { return reinterpret_cast<PFN_vkVoidFunction>(function); };
    static const std::map<std::string, PFN_vkVoidFunction> functions{
        {"vkGetInstanceProcAddr", erased(instanceFunction)},
        {"vkGetDeviceProcAddr", erased(deviceFunction)},
        {"vkCreateInstance", erased(createInstance)},
        {"vkCreateDevice", erased(createDevice)},
        {"vkGetPhysicalDeviceProperties", erased(getProperties)},
        {"vkGetPhysicalDeviceProperties2", erased(getProperties2)},
        {"vkGetPhysicalDeviceFeatures", erased(getFeatures)},
        {"vkGetPhysicalDeviceFeatures2", erased(getFeatures2)},
        {"vkGetPhysicalDeviceQueueFamilyProperties", erased(getQueueFamilies)},
        {"vkGetPhysicalDeviceFormatProperties", erased(getFormat)},
        {"vkEnumerateDeviceExtensionProperties", erased(listExtensions)},
        {"vkGetQueryPoolResults", erased(readQueries)},
        {"vkCmdDrawIndexed", erased(draw)},
        {"vkSetDebugUtilsObjectNameEXT", erased(nameObject)},
        {"vkQueueSubmit", erased(submit)},
        {"vkAllocateMemory", erased(allocate)},
        {"vkCmdDrawIndexedIndirect", erased(drawIndirect)}};
    const auto found = functions.find(name);
    return found != functions.end() ? found->second : nullptr;
}

}  // namespace

extern "C" VKAPI_ATTR VkResult VKAPI_CALL
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface* pVersionStruct) {
    pVersionStruct->loaderLayerInterfaceVersion = 2;
    pVersionStruct->pfnGetInstanceProcAddr = instanceFunction;
    pVersionStruct->pfnGetDeviceProcAddr = deviceFunction;
    pVersionStruct->pfnGetPhysicalDeviceProcAddr = nullptr;
    return VK_SUCCESS;
}
