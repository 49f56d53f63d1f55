#pragma once

#include "worker/resources.h"

namespace drawbench {

// A bucket (one mesh with one pipeline and material), as its plan and its GPU objects.
struct Bucket {
    const BucketPlan* plan = nullptr;
    // The bucket's index in Plan::buckets.
    uint index = 0;
    VkPipeline pipeline = VK_NULL_HANDLE;
    VkPipelineLayout layout = VK_NULL_HANDLE;
    VkDescriptorSet material = VK_NULL_HANDLE;
    // Null on the merged and indirect paths, which build their own.
    std::shared_ptr<const GpuMesh> mesh;
};

// Records and counts the draw commands of one render pass. Binding what is bound already records nothing.
class Encoder {
public:
    // The indices that each bucket draws, times `views`, are added to its entry of `indicesDrawn`.
    Encoder(VkCommandBuffer commands, VkPipelineLayout layout, std::span<std::uint64_t> indicesDrawn, uint views)
        : commands_(commands), layout_(layout), indicesDrawn_(indicesDrawn), views_(views) {}
    Encoder(const Encoder&) = delete;
    Encoder& operator=(const Encoder&) = delete;
    ~Encoder() { closeBucket(); }

    // Binds the bucket's pipeline, its material and, where it has one, its mesh.
    void bind(const Bucket& bucket) {
        if (&bucket == bucket_) return;
        closeBucket();
        bucket_ = &bucket;
        if (std::exchange(pipeline_, bucket.pipeline) != bucket.pipeline)
            vkCmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
        // Layouts differ in the material's set, and Vulkan then forgets that set and those after it.
        if (std::exchange(layout_, bucket.layout) != bucket.layout)
            std::fill(sets_.begin() + kMaterialSet, sets_.end(), BoundSet{});
        bindSet(kMaterialSet, bucket.material);
        if (bucket.mesh) bind(*bucket.mesh);
    }

    void bind(const GpuMesh& mesh) {
        bindVertices(mesh.vertices);
        bindIndices(*mesh.indices, mesh.indexType);
    }

    void bindSet(uint number, VkDescriptorSet set, std::optional<uint> dynamicOffset = std::nullopt) {
        const BoundSet wanted{set, dynamicOffset.value_or(0)};
        if (std::exchange(sets_[number], wanted) == wanted) return;
        vkCmdBindDescriptorSets(commands_, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_, number, 1, &set,
                                dynamicOffset ? 1 : 0, &wanted.second);
    }

    void bindVertices(const VertexBuffer& vertices) {
        if (std::exchange(vertices_, &vertices) != &vertices) vertices.bind(commands_);
    }

    void bindInstances(VkBuffer buffer, VkDeviceSize offset = 0) {
        const std::pair wanted(buffer, offset);
        if (std::exchange(instances_, wanted) != wanted)
            vkCmdBindVertexBuffers(commands_, kInstanceBinding, 1, &buffer, &offset);
    }

    void bindIndices(VkBuffer buffer, VkIndexType type) {
        if (std::exchange(indexBuffer_, buffer) != buffer) vkCmdBindIndexBuffer(commands_, buffer, 0, type);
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
    // A descriptor set and its dynamic offset.
    using BoundSet = std::pair<VkDescriptorSet, uint>;

    void closeBucket() {
        if (bucket_ != nullptr) indicesDrawn_[bucket_->index] += std::exchange(indices_, 0) * views_;
    }

    VkCommandBuffer commands_;
    VkPipelineLayout layout_;
    std::span<std::uint64_t> indicesDrawn_;
    uint views_;
    const Bucket* bucket_ = nullptr;
    VkPipeline pipeline_ = VK_NULL_HANDLE;
    std::array<BoundSet, kListSet + 1> sets_{};
    const VertexBuffer* vertices_ = nullptr;
    std::pair<VkBuffer, VkDeviceSize> instances_;
    VkBuffer indexBuffer_ = VK_NULL_HANDLE;
    std::uint64_t drawCalls_ = 0;
    std::uint64_t indices_ = 0;
    std::uint64_t pushedBytes_ = 0;
};

}  // namespace drawbench
