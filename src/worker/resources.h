// The GPU resources that variants share, and the accounting of what each variant costs to load.
#pragma once

#include <set>
#include <tuple>

#include "worker/gpu/buffer.h"
#include "worker/gpu/descriptors.h"
#include "worker/gpu/vertex_buffer.h"
#include "worker/passes/scene_target.h"

namespace drawbench {

struct GpuMesh {
    GpuMesh(Device& device, const Mesh& mesh, bool splitsPositions, const std::string& name);

    VertexBuffer vertices;
    Buffer indices;
    VkIndexType indexType;
    uint indexCount;
};

struct MaterialLayout {
    SetLayout set;
    Owned<VkPipelineLayout> pipeline;
};

// The descriptor set and pipeline layouts of one device. The set numbers are in shaders/constants.h and culling.h.
class Layouts {
public:
    explicit Layouts(const Device& device);

    // A layout with only these textures, because binding a set costs some drivers time for each descriptor. All the
    // pipeline layouts agree on the frame set and the push constants.
    const MaterialLayout& material(std::span<const TextureBinding> textures = {}, bool hasTally = false);

    SetLayout frame;
    SetLayout object;
    SetLayout list;
    SetLayout cull;
    SetLayout pyramid;
    SetLayout computeTally;
    Owned<VkPipelineLayout> compute;

private:
    const Device& device_;
    std::map<std::vector<VkDescriptorType>, MaterialLayout> materials_;
};

inline constexpr VkShaderStageFlags kGraphicsStages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

// Set-up time and GPU memory.
struct Cost {
    double ms = 0;
    std::uint64_t bytes = 0;
};

// What the variants on one device share. An entry lives as long as some variant uses it.
class Resources {
public:
    explicit Resources(Device& device) : device_(device), layouts_(device) {}

    // Returns the plan's instance stores that exist already. Holding them during a reload avoids placing the instances
    // again.
    std::vector<std::shared_ptr<const InstanceStore>> storesFor(const Plan& plan) const;

private:
    friend class Loader;

    template <class Key, class Value>
    struct Entry {
        Key key;
        std::weak_ptr<const Value> value;
        Cost cost;
    };
    template <class Key, class Value>
    using Cache = std::vector<Entry<Key, Value>>;

    Device& device_;
    Layouts layouts_;
    Cache<std::pair<MeshRef, bool>, GpuMesh> meshes_;
    Cache<TextureRef, GpuTexture> textures_;
    Cache<SamplerState, Owned<VkSampler>> samplers_;
    Cache<std::tuple<Placement, vec4, float, bool>, InstanceStore> stores_;
    Cache<std::pair<TargetPlan, bool>, SceneTarget> targets_;
    // Pipelines are slow to build and small, so they stay until the worker ends.
    std::map<std::tuple<PassKind, TargetPlan, bool, uint, ShaderRef, ShaderRef, PipelineState>, Owned<VkPipeline>>
        bucketPipelines_;
    std::map<ShaderRef, Owned<VkPipeline>> computePipelines_;
};

// Loads one variant and adds up its Cost. A shared resource is charged in full to each variant that uses it.
class Loader {
public:
    explicit Loader(Resources& resources);

    Device& device() const { return resources_.device_; }
    Layouts& layouts() const { return resources_.layouts_; }

    std::shared_ptr<const GpuMesh> mesh(const BucketPlan& bucket);
    std::shared_ptr<const GpuTexture> texture(const TextureRef& texture, const std::string& name);
    std::shared_ptr<const Owned<VkSampler>> sampler(const SamplerState& state);
    std::shared_ptr<const InstanceStore> store(const GroupPlan& group);
    std::shared_ptr<const SceneTarget> target(const Plan& plan);

    // The time to build pipelines is not charged: drivers cache them or defer compiling, so it depends on what ran
    // before.
    Owned<VkPipeline> graphicsPipeline(const PassShape& pass, VkPipelineLayout layout, const GraphicsRecipe& recipe);
    VkPipeline bucketPipeline(const Plan& plan, const BucketPlan& bucket, const PassShape& pass);
    VkPipeline computePipeline(const ShaderRef& shader);

    Cost cost() const;

private:
    template <class Key, class Value, class... Arguments>
    std::shared_ptr<const Value> share(Resources::Cache<Key, Value>& cache, const Key& key, Arguments&&... arguments);
    template <class Create>
    Owned<VkPipeline> leftOutOfCost(const Create& create);
    Cost runningTotal() const;

    Resources& resources_;
    Cost start_;
    Cost adjustment_;
    std::set<std::shared_ptr<const void>> charged_;
};

}  // namespace drawbench
