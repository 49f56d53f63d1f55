#include "worker/gpu/instance.h"

#include <stdexcept>

#include "worker/renderdoc.h"

namespace drawbench {
namespace {

constexpr const char* kValidationLayer = "VK_LAYER_KHRONOS_validation";

// Some Adreno drivers list the debug extension, and leave its functions for names and labels null. Its messenger is
// used only with the validation layer, which supplies that itself.
bool hasDebugFunctions() {
    return vkSetDebugUtilsObjectNameEXT != nullptr && vkCmdBeginDebugUtilsLabelEXT != nullptr &&
           vkCmdEndDebugUtilsLabelEXT != nullptr;
}

}  // namespace

void Instance::throwNoDriver(const std::string& cause) const {
    throw std::runtime_error(cause + (android_ ? ". A shell program needs Android 11 or later, and a Vulkan 1.1 driver"
                                               : ". Install your GPU's Vulkan driver, or a software one; on Debian and "
                                                 "Ubuntu: sudo apt install libvulkan1 mesa-vulkan-drivers"));
}

void Instance::throwNoValidationLayer() const {
    throw std::runtime_error(std::string("--validate needs the Khronos validation layer; ") +
                             (android_ ? "Android gives a shell program only the layers in /data/local/debug/vulkan, "
                                         "which takes root to fill. Put libVkLayer_khronos_validation.so there, or "
                                         "validate without --adb"
                                       : "on Debian and Ubuntu: sudo apt install vulkan-validationlayers"));
}

Instance::Instance(bool validate, bool android) : android_(android) {
    if (volkInitialize() != VK_SUCCESS) throwNoDriver("no Vulkan loader was found");
    const auto offered = enumerate(VkExtensionProperties{}, vkEnumerateInstanceExtensionProperties, nullptr);
    debugUtils_ = validate || (isUnderRenderDoc() && hasExtension(offered, VK_EXT_DEBUG_UTILS_EXTENSION_NAME));
    const bool portability = hasExtension(offered, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);

    std::vector<const char*> extensions;
    if (debugUtils_) extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    if (portability) extensions.push_back(VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME);
    if (validate) extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);

    const VkValidationFeatureEnableEXT synchronisation = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT features{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                           .enabledValidationFeatureCount = 1,
                                           .pEnabledValidationFeatures = &synchronisation};
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "drawbench", .apiVersion = VK_API_VERSION_1_1};
    const VkInstanceCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pNext = validate ? &features : nullptr,
        .flags = portability ? VkInstanceCreateFlags{VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR} : 0,
        .pApplicationInfo = &application,
        .enabledLayerCount = validate ? 1U : 0U,
        .ppEnabledLayerNames = &kValidationLayer,
        .enabledExtensionCount = size32(extensions),
        .ppEnabledExtensionNames = extensions.data()};
    const VkResult result = vkCreateInstance(&info, nullptr, &instance_);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER) throwNoDriver("no Vulkan driver was found");
    if (result == VK_ERROR_LAYER_NOT_PRESENT && validate) throwNoValidationLayer();
    check(result, "start Vulkan");
    volkLoadInstance(instance_);
    debugUtils_ = debugUtils_ && hasDebugFunctions();

    if (!validate) return;
    const VkDebugUtilsMessengerCreateInfoEXT messenger{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
                                                       .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
                                                       .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
                                                       .pfnUserCallback = onMessage,
                                                       .pUserData = this};
    check(vkCreateDebugUtilsMessengerEXT(instance_, &messenger, nullptr, &messenger_), "listen to validation");
}

Instance::~Instance() {
    if (messenger_ != VK_NULL_HANDLE) vkDestroyDebugUtilsMessengerEXT(instance_, messenger_, nullptr);
    vkDestroyInstance(instance_, nullptr);
}

std::vector<Adapter> Instance::adapters() const {
    std::uint32_t count = 0;
    // Drivers that are installed but find no hardware of theirs fail here.
    if (vkEnumeratePhysicalDevices(instance_, &count, nullptr) != VK_SUCCESS || count == 0) {
        throwNoDriver("no Vulkan device was found");
    }
    std::vector<Adapter> usable;
    for (VkPhysicalDevice device : enumerate(VkPhysicalDevice{}, vkEnumeratePhysicalDevices, instance_)) {
        if (auto adapter = describeAdapter(device, size32(usable))) usable.push_back(std::move(*adapter));
    }
    if (usable.empty()) throwNoDriver("no device supports Vulkan 1.1");
    return usable;
}

void Instance::throwValidationError() {
    const std::scoped_lock lock(errorMutex_);
    if (!firstError_.empty()) throw std::runtime_error(std::exchange(firstError_, {}));
}

VkBool32 Instance::onMessage(VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                             const VkDebugUtilsMessengerCallbackDataEXT* data, void* self) {
    auto& instance = *static_cast<Instance*>(self);
    const std::scoped_lock lock(instance.errorMutex_);
    if (instance.firstError_.empty()) instance.firstError_ = data->pMessage;
    return VK_FALSE;
}

}  // namespace drawbench
