#pragma once

#include "worker/resources.h"

namespace drawbench {

// A BucketPlan with its GPU objects.
struct Bucket {
    const BucketPlan* plan = nullptr;
    // Its place in Plan::buckets.
    uint index = 0;
    VkPipeline pipeline = VK_NULL_HANDLE;
    VkPipelineLayout layout = VK_NULL_HANDLE;
    VkDescriptorSet material = VK_NULL_HANDLE;
    // Null on the merged and indirect paths, which build their own.
    std::shared_ptr<const GpuMesh> mesh;
};

// The draw commands of one render pass, counted as they are recorded.
class Encoder {
public:
    // Adds to each bucket's entry of `indicesDrawn`, `views` times over.
    Encoder(VkCommandBuffer commands, VkPipelineLayout layout, std::span<std::uint64_t> indicesDrawn, uint views)
        : commands_(commands), layout_(layout), indicesDrawn_(indicesDrawn), views_(views) {}
    Encoder(const Encoder&) = delete;
    Encoder& operator=(const Encoder&) = delete;
    ~Encoder() { closeBucket(); }

    void bindPipeline(const Bucket& bucket) {
        if (&bucket == bucket_) return;
        closeBucket();
        bucket_ = &bucket;
        if (bucket.pipeline == pipeline_) return;
        pipeline_ = bucket.pipeline;
        layout_ = bucket.layout;
        vkCmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
    }

    void bindSet(uint number, VkDescriptorSet set, std::span<const uint> dynamicOffsets = {}) const {
        vkCmdBindDescriptorSets(commands_, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_, number, 1, &set,
                                size32(dynamicOffsets), dynamicOffsets.data());
    }

    void bindVertices(uint binding, VkBuffer buffer, VkDeviceSize offset = 0) const {
        vkCmdBindVertexBuffers(commands_, binding, 1, &buffer, &offset);
    }

    void bindIndices(VkBuffer buffer, VkIndexType type) const { vkCmdBindIndexBuffer(commands_, buffer, 0, type); }

    // Pipeline, material and, where the bucket has one, mesh.
    void bind(const Bucket& bucket) {
        bindPipeline(bucket);
        bindSet(kMaterialSet, bucket.material);
        if (bucket.mesh) bind(*bucket.mesh);
    }

    void bind(const GpuMesh& mesh) const {
        bindVertices(kVertexBinding, *mesh.vertices);
        bindIndices(*mesh.indices, mesh.indexType);
    }

    void push(const ObjectConstants& constants) {
        vkCmdPushConstants(commands_, layout_, kGraphicsStages, 0, sizeof constants, &constants);
        pushedBytes_ += sizeof constants;
    }

    void draw(uint indexCount, uint instanceCount = 1, uint firstIndex = 0, uint firstInstance = 0) {
        vkCmdDrawIndexed(commands_, indexCount, instanceCount, firstIndex, 0, firstInstance);
        ++drawCalls_;
        indices_ += std::uint64_t{indexCount} * instanceCount;
    }

    void drawIndirect(VkBuffer buffer, uint firstRecord, uint records) {
        vkCmdDrawIndexedIndirect(commands_, buffer, firstRecord * sizeof(DrawRecord), records, sizeof(DrawRecord));
        ++drawCalls_;
    }

    std::uint64_t drawCalls() const { return drawCalls_; }
    std::uint64_t pushedBytes() const { return pushedBytes_; }

private:
    void closeBucket() {
        if (bucket_ != nullptr) indicesDrawn_[bucket_->index] += std::exchange(indices_, 0) * views_;
    }

    VkCommandBuffer commands_;
    VkPipelineLayout layout_;
    std::span<std::uint64_t> indicesDrawn_;
    uint views_;
    const Bucket* bucket_ = nullptr;
    VkPipeline pipeline_ = VK_NULL_HANDLE;
    std::uint64_t drawCalls_ = 0;
    std::uint64_t indices_ = 0;
    std::uint64_t pushedBytes_ = 0;
};

}  // namespace drawbench
