// Images, the textures made from them, and samplers.
#pragma once

#include "protocol/plan.h"
#include "worker/gpu/device.h"

namespace drawbench {

struct ImageShape {
    VkFormat format = VK_FORMAT_UNDEFINED;
    VkExtent2D size{};
    VkImageUsageFlags usage = 0;
    VkImageAspectFlags aspect = VK_IMAGE_ASPECT_COLOR_BIT;
    uint layers = 1;
    uint levels = 1;
    uint samples = 1;
    bool cube = false;
};

class Image {
public:
    Image(Device& device, const ImageShape& shape, const std::string& name);

    VkImage operator*() const { return *image_; }
    const ImageShape& shape() const { return shape_; }

    Owned<VkImageView> createView(VkImageViewType type, uint firstLayer, uint layerCount) const;

    // Each level holds all its layers, tightly packed. Waits for the GPU, and leaves the image in `layout`.
    void upload(Device& device, std::span<const std::vector<std::uint8_t>> levels, VkImageLayout layout) const;

private:
    VkDevice device_;
    ImageShape shape_;
    Allocation allocation_;
    Owned<VkImage> image_;
};

std::vector<Image> createImages(Device& device, uint count, const ImageShape& shape, const std::string& name);

struct GpuTexture {
    GpuTexture(Device& device, const Texture& texture, const std::string& name);

    Image image;
    Owned<VkImageView> view;
};

Owned<VkSampler> createSampler(const Device& device, const SamplerState& state, bool comparesDepth = false);

}  // namespace drawbench
