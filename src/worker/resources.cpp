#include "worker/resources.h"

#include <algorithm>

#include "worker/clock.h"
#include "worker/host_log.h"
#include "worker/tallies.h"

namespace drawbench {
namespace {

constexpr VkDescriptorType kStorage = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;

bool fitsShortIndices(const Mesh& mesh) {
    return std::ranges::all_of(mesh.indices, [](uint index) { return index < 0xffff; });
}

Buffer uploadIndices(Device& device, const Mesh& mesh, const std::string& name) {
    constexpr VkBufferUsageFlags kUsage = VK_BUFFER_USAGE_INDEX_BUFFER_BIT;
    if (!fitsShortIndices(mesh)) return uploadBuffer(device, mesh.indices, kUsage, name);
    return uploadBuffer(device, std::vector<std::uint16_t>(mesh.indices.begin(), mesh.indices.end()), kUsage, name);
}

std::tuple<Placement, vec4, float, bool> storeKeyOf(const GroupPlan& group) {
    return {group.placement, group.rules.modelSphere, group.rules.margin, group.format == InstanceFormat::Half};
}

}  // namespace

GpuMesh::GpuMesh(Device& device, const Mesh& mesh, bool splitsPositions, const std::string& name)
    : vertices(device, mesh.vertices.size(), splitsPositions, name + " vertices"),
      indices(uploadIndices(device, mesh, name + " indices")),
      indexType(fitsShortIndices(mesh) ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32),
      indexCount(size32(mesh.indices)) {
    vertices.upload(device, mesh.vertices);
}

Layouts::Layouts(const Device& device)
    : frame(device, {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER}, kGraphicsStages | VK_SHADER_STAGE_COMPUTE_BIT),
      object(device, {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC}, VK_SHADER_STAGE_VERTEX_BIT),
      list(device, {kStorage}, VK_SHADER_STAGE_VERTEX_BIT),
      cull(device, {kStorage, kStorage, kStorage, kStorage, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER},
           VK_SHADER_STAGE_COMPUTE_BIT),
      pyramid(device, {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER},
              VK_SHADER_STAGE_COMPUTE_BIT),
      computeTally(device, {kTallyDescriptor}, VK_SHADER_STAGE_COMPUTE_BIT),
      compute(createPipelineLayout(device, {*frame, *cull, *pyramid, *computeTally},
                                   {VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(CullConstants)})),
      device_(device) {}

const MaterialLayout& Layouts::material(std::span<const TextureBinding> textures, bool hasTally) {
    std::vector bindings(kBucketTally.binding + 1, kNoDescriptor);
    bindings[0] = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    for (const TextureBinding& texture : textures)
        bindings.at(texture.binding) = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    if (hasTally) bindings[kBucketTally.binding] = kTallyDescriptor;
    if (const auto known = materials_.find(bindings); known != materials_.end()) return known->second;
    SetLayout set(device_, bindings, kGraphicsStages);
    auto pipeline =
        createPipelineLayout(device_, {*frame, *set, *object, *list}, {kGraphicsStages, 0, sizeof(ObjectConstants)});
    return materials_.emplace(bindings, MaterialLayout{std::move(set), std::move(pipeline)}).first->second;
}

std::vector<std::shared_ptr<const InstanceStore>> Resources::storesFor(const Plan& plan) const {
    std::vector<std::shared_ptr<const InstanceStore>> stores;
    for (const auto& entry : stores_) {
        if (std::ranges::count(plan.groups, entry.key, storeKeyOf) > 0) stores.push_back(entry.value.lock());
    }
    return stores;
}

Loader::Loader(Resources& resources) : resources_(resources), start_(runningTotal()) {}

template <class Key, class Value, class... Arguments>
std::shared_ptr<const Value> Loader::share(Resources::Cache<Key, Value>& cache, const Key& key,
                                           Arguments&&... arguments) {
    const auto entry = std::ranges::find(cache, key, &Resources::Entry<Key, Value>::key);
    if (entry != cache.end()) {
        if (auto value = entry->value.lock()) {
            if (charged_.insert(value).second) {
                adjustment_.ms += entry->cost.ms;
                adjustment_.bytes += entry->cost.bytes;
            }
            return value;
        }
        cache.erase(entry);
    }
    const Cost before = runningTotal();
    auto value = std::make_shared<const Value>(std::forward<Arguments>(arguments)...);
    const Cost after = runningTotal();
    cache.push_back({key, value, {after.ms - before.ms, after.bytes - before.bytes}});
    charged_.insert(value);
    return value;
}

std::shared_ptr<const GpuMesh> Loader::mesh(const BucketPlan& bucket) {
    const bool split = bucket.state.splitsPositions;
    return share(resources_.meshes_, {bucket.mesh, split}, device(), *bucket.mesh, split, bucket.name);
}

std::shared_ptr<const GpuTexture> Loader::texture(const TextureRef& texture, const std::string& name) {
    return share(resources_.textures_, texture, device(), *texture, name);
}

std::shared_ptr<const Owned<VkSampler>> Loader::sampler(const SamplerState& state) {
    return share(resources_.samplers_, state, createSampler(device(), state));
}

std::shared_ptr<const InstanceStore> Loader::store(const GroupPlan& group) {
    return share(resources_.stores_, storeKeyOf(group), group.placement, group.rules,
                 group.format == InstanceFormat::Half);
}

std::shared_ptr<const SceneTarget> Loader::target(const Plan& plan) {
    return share(resources_.targets_, {plan.target, plan.post.has_value()}, device(), plan.target,
                 plan.post.has_value());
}

template <class Create>
Owned<VkPipeline> Loader::leftOutOfCost(const Create& create) {
    const double start = wallMs();
    Owned<VkPipeline> pipeline = create();
    adjustment_.ms -= wallMs() - start;
    return pipeline;
}

Owned<VkPipeline> Loader::graphicsPipeline(const PassShape& pass, VkPipelineLayout layout,
                                           const GraphicsRecipe& recipe) {
    return leftOutOfCost([&] { return createGraphicsPipeline(device(), pass, layout, recipe); });
}

VkPipeline Loader::bucketPipeline(const Plan& plan, const BucketPlan& bucket, const PassShape& pass) {
    Owned<VkPipeline>& pipeline =
        resources_.bucketPipelines_[{bucket.pass, plan.target, plan.post.has_value(), plan.shadowSize,
                                     bucket.vertexShader, bucket.fragmentShader, bucket.state}];
    if (*pipeline == VK_NULL_HANDLE) {
        const VkPipelineLayout layout = *layouts().material(bucket.textures, bucket.tally.has_value()).pipeline;
        pipeline = leftOutOfCost([&] {
            logToHost("compiling the pipeline of " + bucket.name);
            return createGraphicsPipeline(device(), pass, layout,
                                          {bucket.vertexShader.get(), bucket.fragmentShader.get(), bucket.state});
        });
        device().name(VK_OBJECT_TYPE_PIPELINE, *pipeline, bucket.name);
    }
    return *pipeline;
}

VkPipeline Loader::computePipeline(const ShaderRef& shader) {
    Owned<VkPipeline>& pipeline = resources_.computePipelines_[shader];
    if (*pipeline == VK_NULL_HANDLE) {
        pipeline = leftOutOfCost([&] {
            logToHost("compiling a compute pipeline");
            return createComputePipeline(device(), *layouts().compute, *shader);
        });
    }
    return *pipeline;
}

Cost Loader::cost() const {
    const Cost now = runningTotal();
    return {now.ms - start_.ms + adjustment_.ms, now.bytes - start_.bytes + adjustment_.bytes};
}

Cost Loader::runningTotal() const {
    return {wallMs(), device().allocator().chargedBytes()};
}

}  // namespace drawbench
