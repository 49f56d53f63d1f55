#include "worker/gpu/image.h"

#include <algorithm>
#include <array>
#include <map>

#include "worker/gpu/buffer.h"

namespace drawbench {
namespace {

VkFormat formatOf(const Texture& texture) {
    static const std::map<TextureEncoding, std::pair<VkFormat, VkFormat>> formats{
        {TextureEncoding::Rgba8, {VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_R8G8B8A8_SRGB}},
        {TextureEncoding::Bc1, {VK_FORMAT_BC1_RGB_UNORM_BLOCK, VK_FORMAT_BC1_RGB_SRGB_BLOCK}},
        {TextureEncoding::Bc3, {VK_FORMAT_BC3_UNORM_BLOCK, VK_FORMAT_BC3_SRGB_BLOCK}},
        {TextureEncoding::Astc4x4, {VK_FORMAT_ASTC_4x4_UNORM_BLOCK, VK_FORMAT_ASTC_4x4_SRGB_BLOCK}},
        {TextureEncoding::Astc6x6, {VK_FORMAT_ASTC_6x6_UNORM_BLOCK, VK_FORMAT_ASTC_6x6_SRGB_BLOCK}},
        {TextureEncoding::Astc8x8, {VK_FORMAT_ASTC_8x8_UNORM_BLOCK, VK_FORMAT_ASTC_8x8_SRGB_BLOCK}}};
    const auto [linear, srgb] = formats.at(texture.encoding);
    return texture.srgb ? srgb : linear;
}

VkSamplerAddressMode addressMode(Wrap wrap) {
    static const std::map<Wrap, VkSamplerAddressMode> modes{{Wrap::Repeat, VK_SAMPLER_ADDRESS_MODE_REPEAT},
                                                            {Wrap::Clamp, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE},
                                                            {Wrap::Mirror, VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT}};
    return modes.at(wrap);
}

}  // namespace

Image::Image(Device& device, const ImageShape& shape, const std::string& name)
    : device_(*device),
      shape_(shape),
      image_(*device, vkCreateImage, vkDestroyImage,
             {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
              .flags = shape.cube ? VkImageCreateFlags{VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT} : 0,
              .imageType = VK_IMAGE_TYPE_2D,
              .format = shape.format,
              .extent = {shape.size.width, shape.size.height, 1},
              .mipLevels = shape.levels,
              .arrayLayers = shape.layers,
              .samples = static_cast<VkSampleCountFlagBits>(shape.samples),
              .usage = shape.usage},
             "create an image") {
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(device_, *image_, &needs);
    const bool transient = (shape.usage & VK_IMAGE_USAGE_TRANSIENT_ATTACHMENT_BIT) != 0;
    allocation_ = device.allocator().allocate(needs, transient ? MemoryUse::Transient : MemoryUse::Device, true);
    check(vkBindImageMemory(device_, *image_, *allocation_.block->memory, allocation_.offset), "bind an image");
    device.name(VK_OBJECT_TYPE_IMAGE, *image_, name);
}

Owned<VkImageView> Image::createView(VkImageViewType type, uint firstLayer, uint layerCount) const {
    return {device_,
            vkCreateImageView,
            vkDestroyImageView,
            {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
             .image = *image_,
             .viewType = type,
             .format = shape_.format,
             .subresourceRange = {shape_.aspect, 0, shape_.levels, firstLayer, layerCount}},
            "create an image view"};
}

void Image::upload(Device& device, std::span<const std::vector<std::uint8_t>> levels, VkImageLayout layout) const {
    std::vector<VkBufferImageCopy> regions;
    VkDeviceSize bytes = 0;
    for (uint level = 0; level < levels.size(); ++level) {
        regions.push_back(
            {.bufferOffset = bytes,
             .imageSubresource = {shape_.aspect, level, 0, shape_.layers},
             .imageExtent = {std::max(1U, shape_.size.width >> level), std::max(1U, shape_.size.height >> level), 1}});
        bytes = alignUp(bytes + levels[level].size(), 16);
    }
    const Buffer staging(device, bytes, 0, MemoryUse::Staging, "upload");
    for (uint level = 0; level < levels.size(); ++level) {
        std::ranges::copy(levels[level], staging.mapped<std::uint8_t>(regions[level].bufferOffset));
    }
    runNow(device, [&](VkCommandBuffer commands) {
        constexpr VkImageLayout kWritable = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
        changeLayout(commands, *image_, VK_IMAGE_LAYOUT_UNDEFINED, kWritable);
        vkCmdCopyBufferToImage(commands, *staging, *image_, kWritable, size32(regions), regions.data());
        changeLayout(commands, *image_, kWritable, layout);
    });
}

std::vector<Image> createImages(Device& device, uint count, const ImageShape& shape, const std::string& name) {
    std::vector<Image> images;
    while (images.size() < count) images.emplace_back(device, shape, name);
    return images;
}

GpuTexture::GpuTexture(Device& device, const Texture& texture, const std::string& name)
    : image(device,
            {.format = formatOf(texture),
             .size = {texture.width, texture.height},
             .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
             .layers = texture.cube ? 6U : 1U,
             .levels = size32(texture.levels),
             .cube = texture.cube},
            name),
      view(image.createView(texture.cube ? VK_IMAGE_VIEW_TYPE_CUBE : VK_IMAGE_VIEW_TYPE_2D, 0, image.shape().layers)) {
    image.upload(device, texture.levels, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
}

Owned<VkSampler> createSampler(const Device& device, const SamplerState& state, bool comparesDepth) {
    const VkFilter filter = state.filter == Filter::Nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
    return {*device,
            vkCreateSampler,
            vkDestroySampler,
            {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
             .magFilter = filter,
             .minFilter = filter,
             .mipmapMode =
                 state.filter == Filter::Trilinear ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
             .addressModeU = addressMode(state.wrapU),
             .addressModeV = addressMode(state.wrapV),
             // No texture has a third axis, but Mali samples fastest when all three wrap alike.
             .addressModeW = addressMode(state.wrapU),
             .mipLodBias = state.mipBias,
             .anisotropyEnable = static_cast<VkBool32>(state.anisotropy > 1),
             .maxAnisotropy = state.anisotropy,
             .compareEnable = static_cast<VkBool32>(comparesDepth),
             .compareOp = VK_COMPARE_OP_GREATER_OR_EQUAL,
             .maxLod = state.maxMip < kAllMips ? state.maxMip : VK_LOD_CLAMP_NONE},
            "create a sampler"};
}

}  // namespace drawbench
