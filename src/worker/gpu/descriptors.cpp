#include "worker/gpu/descriptors.h"

namespace drawbench {

SetLayout::SetLayout(const Device& device, std::vector<VkDescriptorType> bindings, VkShaderStageFlags stages)
    : bindings_(std::move(bindings)) {
    std::vector<VkDescriptorSetLayoutBinding> described;
    for (std::uint32_t binding = 0; binding < bindings_.size(); ++binding) {
        if (bindings_[binding] != kNoDescriptor) described.push_back({binding, bindings_[binding], 1, stages});
    }
    layout_ = {*device,
               vkCreateDescriptorSetLayout,
               vkDestroyDescriptorSetLayout,
               {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                .bindingCount = size32(described),
                .pBindings = described.data()},
               "create a descriptor set layout"};
}

DescriptorSet::DescriptorSet(const Device& device, const SetLayout& layout) : device_(*device), layout_(&layout) {
    std::vector<VkDescriptorPoolSize> sizes;
    for (const VkDescriptorType type : layout.bindings()) {
        if (type != kNoDescriptor) sizes.push_back({type, 1});
    }
    pool_ = {device_,
             vkCreateDescriptorPool,
             vkDestroyDescriptorPool,
             {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
              .maxSets = 1,
              .poolSizeCount = size32(sizes),
              .pPoolSizes = sizes.data()},
             "create a descriptor pool"};
    VkDescriptorSetLayout handle = *layout;
    const VkDescriptorSetAllocateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                           .descriptorPool = *pool_,
                                           .descriptorSetCount = 1,
                                           .pSetLayouts = &handle};
    check(vkAllocateDescriptorSets(device_, &info, &set_), "allocate a descriptor set");
}

void DescriptorSet::write(std::uint32_t binding, const VkDescriptorBufferInfo& buffer) const {
    VkWriteDescriptorSet update = writeTo(binding);
    update.pBufferInfo = &buffer;
    vkUpdateDescriptorSets(device_, 1, &update, 0, nullptr);
}

void DescriptorSet::write(std::uint32_t binding, VkSampler sampler, VkImageView view) const {
    const bool isStorageImage = layout_->bindings()[binding] == VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    const VkDescriptorImageInfo image{
        sampler, view, isStorageImage ? VK_IMAGE_LAYOUT_GENERAL : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    VkWriteDescriptorSet update = writeTo(binding);
    update.pImageInfo = &image;
    vkUpdateDescriptorSets(device_, 1, &update, 0, nullptr);
}

void DescriptorSet::write(std::uint32_t binding, VkBufferView texels) const {
    VkWriteDescriptorSet update = writeTo(binding);
    update.pTexelBufferView = &texels;
    vkUpdateDescriptorSets(device_, 1, &update, 0, nullptr);
}

VkWriteDescriptorSet DescriptorSet::writeTo(std::uint32_t binding) const {
    return {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = set_,
            .dstBinding = binding,
            .descriptorCount = 1,
            .descriptorType = layout_->bindings()[binding]};
}

Owned<VkPipelineLayout> createPipelineLayout(const Device& device, const std::vector<VkDescriptorSetLayout>& sets,
                                             const VkPushConstantRange& pushed) {
    return {*device,
            vkCreatePipelineLayout,
            vkDestroyPipelineLayout,
            {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
             .setLayoutCount = size32(sets),
             .pSetLayouts = sets.data(),
             .pushConstantRangeCount = pushed.size > 0 ? 1U : 0U,
             .pPushConstantRanges = &pushed},
            "create a pipeline layout"};
}

}  // namespace drawbench
