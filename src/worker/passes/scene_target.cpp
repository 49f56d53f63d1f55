#include "worker/passes/scene_target.h"

#include <cstring>
#include <map>

#include "worker/gpu/buffer.h"

namespace drawbench {
namespace {

ImageShape colorShape(const TargetPlan& plan, VkImageUsageFlags usage) {
    static const std::map<ColorFormat, VkFormat> formats{{ColorFormat::Srgb8, VK_FORMAT_R8G8B8A8_SRGB},
                                                         {ColorFormat::Count16, VK_FORMAT_R16_SFLOAT},
                                                         {ColorFormat::Count32, VK_FORMAT_R32_SFLOAT}};
    return {.format = formats.at(plan.format),
            .size = {plan.width, plan.height},
            .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | usage,
            .layers = plan.stereo == Stereo::Multiview ? 2U : 1U};
}

ImageShape multisampledShape(const TargetPlan& plan) {
    ImageShape shape = colorShape(plan, VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT);

    shape.samples = plan.samples;
    return shape;
}

// Vulkan guarantees one format of each pair. 16 bits would make the picture depend on draw order.
ImageShape depthShape(const Device& device, const TargetPlan& plan) {
    const VkFormat preferred = plan.stencil ? VK_FORMAT_D24_UNORM_S8_UINT : VK_FORMAT_D32_SFLOAT;
    const VkFormat other = plan.stencil ? VK_FORMAT_D32_SFLOAT_S8_UINT : VK_FORMAT_X8_D24_UNORM_PACK32;
    ImageShape shape = multisampledShape(plan);
    shape.format = device.supports(preferred, VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT) ? preferred : other;
    shape.usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT;
    shape.aspect = VK_IMAGE_ASPECT_DEPTH_BIT | (plan.stencil ? VkImageAspectFlags{VK_IMAGE_ASPECT_STENCIL_BIT} : 0);
    return shape;
}

// Full density in a disc that shrinks with the level, half in a ring around it, and a quarter beyond.
std::unique_ptr<Image> createDensityMap(Device& device, const TargetPlan& plan) {
    if (plan.foveation == 0) return nullptr;
    const VkExtent2D texel = device.adapter().densityTexel;
    const VkExtent2D size{(plan.width + texel.width - 1) / texel.width,
                          (plan.height + texel.height - 1) / texel.height};
    const float sharpRadius = 1.1F - 0.2F * static_cast<float>(plan.foveation);
    std::vector<std::uint8_t> densities;
    for (uint y = 0; y < size.height; ++y) {
        for (uint x = 0; x < size.width; ++x) {
            const float radius = length((vec2(x, y) + 0.5F) / vec2(size.width, size.height) * 2.0F - 1.0F);
            const std::uint8_t coarse = radius < sharpRadius + 0.3F ? 127 : 63;
            densities.insert(densities.end(), 2, radius < sharpRadius ? 255 : coarse);
        }
    }
    const ImageShape shape{VK_FORMAT_R8G8_UNORM, size,
                           VK_IMAGE_USAGE_FRAGMENT_DENSITY_MAP_BIT_EXT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    auto image = std::make_unique<Image>(device, shape, "foveation");
    image->upload(device, {&densities, 1}, VK_IMAGE_LAYOUT_FRAGMENT_DENSITY_MAP_OPTIMAL_EXT);
    return image;
}

float countIn(std::uint16_t half) {
    return unpackHalves(half).x;
}

float countIn(float count) {
    return count;
}

// Sums a target that counts fragments, and turns the pixels that are returned into floats. `largest` is the count at
// which the format saturates: adding 1 no longer changes it.
template <class Pixel>
void sumCounts(const Buffer& target, float largest, Captured& counts) {
    for (const Pixel pixel : std::span(target.mapped<Pixel>(), std::size_t{counts.width} * counts.height)) {
        if (pixel == 0) continue;
        const float count = countIn(pixel);
        counts.pixelSum += count;
        ++counts.pixelsCovered;
        counts.saturated = counts.saturated || count >= largest;
    }
    const std::size_t returned = counts.pixels.size() / sizeof(Pixel);
    std::vector<std::uint8_t> floats(returned * sizeof(float));
    for (std::size_t index = 0; index < returned; ++index) {
        Pixel stored{};
        std::memcpy(&stored, &counts.pixels[index * sizeof stored], sizeof stored);
        const float count = countIn(stored);
        std::memcpy(&floats[index * sizeof count], &count, sizeof count);
    }
    counts.pixels = std::move(floats);
}

}  // namespace

SceneTarget::SceneTarget(Device& device, const TargetPlan& plan, bool sampledLater)
    : colors_(
          createImages(device, plan.stereo == Stereo::TwoPass ? 2 : 1,
                       colorShape(plan, sampledLater ? VK_IMAGE_USAGE_SAMPLED_BIT : VK_IMAGE_USAGE_TRANSFER_SRC_BIT),
                       "scene colour")),
      multisampled_(plan.samples > 1 ? std::make_unique<Image>(device, multisampledShape(plan), "scene samples")
                                     : nullptr),
      depth_(device, depthShape(device, plan), "scene depth"),
      density_(createDensityMap(device, plan)),
      pass_(device, {colors_, multisampled_.get(), &depth_, density_.get(),
                     sampledLater ? VkPipelineStageFlags{VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT} : 0}) {}

Captured readPicture(Device& device, std::span<const Image> images, Readback readback) {
    const ImageShape& shape = images[0].shape();
    const uint eyes = shape.layers * size32(images);
    const VkDeviceSize pixelBytes = shape.format == VK_FORMAT_R16_SFLOAT ? 2 : 4;
    Captured picture{.width = shape.size.width * eyes, .height = shape.size.height};
    const VkDeviceSize eyeRowBytes = pixelBytes * shape.size.width;
    const VkDeviceSize eyeBytes = eyeRowBytes * shape.size.height;
    const Buffer staging = readbackBuffer(device, eyeBytes * eyes, "picture");
    runNow(device, [&](VkCommandBuffer commands) {
        constexpr VkImageLayout kReadable = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
        VkBufferImageCopy region{.imageSubresource = {shape.aspect, 0, 0, shape.layers},
                                 .imageExtent = {shape.size.width, shape.size.height, 1}};
        for (const Image& image : images) {
            changeLayout(commands, *image, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, kReadable);
            vkCmdCopyImageToBuffer(commands, *image, kReadable, *staging, 1, &region);
            region.bufferOffset += eyeBytes;
        }
    });
    if (readback == Readback::Pixels) {
        picture.pixels.reserve(staging.size());
        for (uint row = 0; row < picture.height; ++row) {
            for (uint eye = 0; eye < eyes; ++eye) {
                const auto* start = staging.mapped<std::uint8_t>(eye * eyeBytes + row * eyeRowBytes);
                picture.pixels.insert(picture.pixels.end(), start, start + eyeRowBytes);
            }
        }
    }
    if (shape.format == VK_FORMAT_R16_SFLOAT) sumCounts<std::uint16_t>(staging, 0x1p11F, picture);
    if (shape.format == VK_FORMAT_R32_SFLOAT) sumCounts<float>(staging, 0x1p24F, picture);
    return picture;
}

}  // namespace drawbench
