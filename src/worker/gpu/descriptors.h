// Descriptor set layouts, descriptor sets and pipeline layouts.
#pragma once

#include <span>

#include "worker/gpu/device.h"

namespace drawbench {

inline constexpr VkDescriptorType kNoDescriptor = VK_DESCRIPTOR_TYPE_MAX_ENUM;

// Bindings are numbered from 0, with one descriptor each; kNoDescriptor leaves a gap.
class SetLayout {
public:
    SetLayout(const Device& device, std::vector<VkDescriptorType> bindings, VkShaderStageFlags stages);

    VkDescriptorSetLayout operator*() const { return *layout_; }
    std::span<const VkDescriptorType> bindings() const { return bindings_; }

private:
    std::vector<VkDescriptorType> bindings_;
    Owned<VkDescriptorSetLayout> layout_;
};

// A set with a pool of its own. Buffer bindings that no shader reads may stay unwritten.
class DescriptorSet {
public:
    DescriptorSet(const Device& device, const SetLayout& layout);

    VkDescriptorSet operator*() const { return set_; }

    void write(std::uint32_t binding, const VkDescriptorBufferInfo& buffer) const;
    void write(std::uint32_t binding, VkSampler sampler, VkImageView view) const;
    void write(std::uint32_t binding, VkBufferView texels) const;

private:
    VkWriteDescriptorSet writeTo(std::uint32_t binding) const;

    VkDevice device_;
    const SetLayout* layout_;
    Owned<VkDescriptorPool> pool_;
    VkDescriptorSet set_ = VK_NULL_HANDLE;
};

Owned<VkPipelineLayout> createPipelineLayout(const Device& device, const std::vector<VkDescriptorSetLayout>& sets,
                                             const VkPushConstantRange& pushed = {});

}  // namespace drawbench
