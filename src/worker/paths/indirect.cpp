// GPU-driven: instances stay on the GPU, compute shaders cull cells and then instances into one visible list per LOD,
// and each bucket is one indirect draw.
#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>

#include "worker/paths/instance_window.h"
#include "worker/paths/path.h"

namespace drawbench {
namespace {

using ListSizes = std::array<uint, kMaxLods + 1>;

// Holds a VkDispatchIndirectCommand. Every device allows a storage buffer to start at a multiple of this.
constexpr VkDeviceSize kDispatchBytes = 256;

// As many of a group's cells as one dispatch and one storage buffer can take; most groups are one chunk.
struct Chunk {
    Box bounds;
    uint instanceCount = 0;
    uint cellCount = 0;
    uint capacity = 0;
    Buffer instances;
    Buffer cells;
    Buffer visibleCells;
    Buffer visible;
    // For each LOD.
    std::vector<InstanceWindow> windows;
    // Within the path's control buffer: the dispatch, ListSizes, then an IndirectDraw for each bucket.
    VkDeviceSize controlOffset = 0;
    std::optional<DescriptorSet> cellSet;
    std::optional<DescriptorSet> instanceSet;
    bool inView = true;

    VkDeviceSize sizesOffset() const { return controlOffset + kDispatchBytes; }
    VkDeviceSize drawOffset(std::size_t draw) const {
        return sizesOffset() + sizeof(ListSizes) + draw * sizeof(IndirectDraw);
    }
};

struct Group {
    Group(Loader& loader, const Plan& whole, const GroupPlan& group, std::span<const uint> bucketIndices)
        : plan(&group), stride(instanceBytes(group.placement)), buckets(bucketIndices.begin(), bucketIndices.end()) {
        const auto store = loader.store(group);
        const VkPhysicalDeviceLimits& limits = loader.device().adapter().limits;
        const VkDeviceSize rangeBytes =
            std::min<VkDeviceSize>(limits.maxStorageBufferRange, loader.device().capabilities().maxAllocationBytes);
        const std::size_t cellsPerChunk = std::min<VkDeviceSize>(
            limits.maxComputeWorkGroupCount[0], rangeBytes / (stride * kMaxCellInstances * group.rules.lodCount));
        const std::vector<uint> capacities = visibleCapacities(whole, *store, group.rules, cellsPerChunk);
        for (std::size_t index = 0; index < capacities.size(); ++index) {
            const auto rest = store->cells().subspan(index * cellsPerChunk);
            addChunk(loader, whole.options.fetch, *store, rest.first(std::min(cellsPerChunk, rest.size())),
                     capacities[index]);
        }
    }

    void addChunk(const Loader& loader, InstanceFetch fetch, const InstanceStore& store,
                  std::span<const Cell> storeCells, uint capacity) {
        Device& device = loader.device();
        constexpr VkBufferUsageFlags kStorage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;

        const uint first = storeCells.front().first;
        Chunk& chunk = chunks.emplace_back();
        chunk.bounds = boundsOf(storeCells);
        chunk.instanceCount = storeCells.back().first + storeCells.back().count - first;
        chunk.cellCount = size32(storeCells);
        chunk.capacity = static_cast<uint>(alignUp(capacity, kWindowAlignment));
        chunk.instances = std::visit(
            [&](const auto& list) {
                return uploadBuffer(device, std::span(list).subspan(first, chunk.instanceCount), kInstanceUsage,
                                    "instances");
            },
            store.instances());
        if (plan->cullInstances) {
            const VkDeviceSize listBytes = stride * chunk.capacity;
            chunk.visible = {device, listBytes * plan->rules.lodCount, kInstanceUsage, MemoryUse::Device, "visible"};
            for (uint lod = 0; lod < plan->rules.lodCount; ++lod)
                chunk.windows.emplace_back(loader, fetch, chunk.visible, listBytes * lod, listBytes);
        } else {
            chunk.windows.emplace_back(loader, fetch, chunk.instances, 0, chunk.instances.size());
        }
        if (plan->cullCells) {
            std::vector<Cell> cells(storeCells.begin(), storeCells.end());
            for (Cell& cell : cells) cell.first -= first;
            chunk.cells = uploadBuffer(device, cells, kStorage, "cells");
            chunk.visibleCells = {device, cells.size() * sizeof(glm::uvec2), kStorage, MemoryUse::Device,
                                  "visible cells"};
        }
    }

    const GroupPlan* plan;
    VkDeviceSize stride;
    std::vector<uint> buckets;
    std::vector<Chunk> chunks;
};

class IndirectPath final : public RenderPath {
public:
    IndirectPath(Loader& loader, const Plan& plan)
        : device_(loader.device()),
          layout_(*loader.layouts().compute),
          culls_(plan.options.culling != CullMode::None),
          reuses_(plan.options.reuseCommands),
          groups_(loader, plan, PathKind::Indirect) {
        createControl(plan);
        for (Group& group : groups_) {
            for (const Shader* shader : {group.plan->cullCells.get(), group.plan->cullInstances.get()}) {
                if (shader != nullptr && !pipelines_.contains(shader))
                    pipelines_[shader] = loader.computePipeline(*shader);
            }
            for (Chunk& chunk : group.chunks) describe(loader, group, chunk);
        }
    }

    // A group of one chunk is left wholly to the GPU, so its commands are the same in every frame.
    void select(uint /*slot*/, const CullView& view) override {
        for (Group& group : groups_) {
            if (!culls_ || group.chunks.size() == 1) continue;
            for (Chunk& chunk : group.chunks) {
                chunk.inView = boxMayBeVisible(view, group.plan->rules, chunk.bounds.low, chunk.bounds.high);
            }
        }
    }

    bool repeatsCommands() const override {
        return reuses_ && std::ranges::all_of(groups_, [](const Group& group) { return group.chunks.size() <= 1; });
    }

    bool uses(CullStage stage) const override {
        return std::ranges::any_of(
            groups_, [&](const Group& group) { return !group.chunks.empty() && shaderFor(group, stage) != nullptr; });
    }

    void cull(VkCommandBuffer commands, CullStage stage) const override {
        if (stage == CullStage::Reset) {
            const VkBufferCopy whole{.size = control_.size()};
            vkCmdCopyBuffer(commands, *initialControl_, *control_, 1, &whole);
            return;
        }
        const Shader* bound = nullptr;
        for (const Group& group : groups_) {
            const Shader* shader = shaderFor(group, stage);
            if (shader == nullptr) continue;
            if (std::exchange(bound, shader) != shader) {
                vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, *pipelines_.at(shader));
            }
            for (const Chunk& chunk : group.chunks) {
                if (chunk.inView) dispatch(commands, group, chunk, stage);
            }
        }
    }

    void draw(Encoder& encoder, std::span<const Bucket> run) override {
        for (const Bucket& bucket : run) {
            const Group& group = groups_.of(bucket);
            const auto draw = std::ranges::lower_bound(group.buckets, bucket.index) - group.buckets.begin();
            encoder.bind(bucket);
            for (const Chunk& chunk : group.chunks) {
                if (!chunk.inView) continue;
                chunk.windows[bucket.plan->lod].bind(encoder);
                encoder.drawIndirect(*control_, chunk.drawOffset(static_cast<std::size_t>(draw)));
            }
        }
    }

    void tally(FrameCounts& counts) const override {
        const std::vector<std::byte> control = control_.download(device_);
        const auto read = [&](auto value, VkDeviceSize offset) {
            std::memcpy(&value, &control[offset], sizeof value);
            return value;
        };
        for (const Group& group : groups_) {
            for (const Chunk& chunk : group.chunks) {
                for (const uint size : read(ListSizes{}, chunk.sizesOffset())) {
                    if (size > chunk.capacity) throw std::runtime_error("a visible list overflowed");
                    counts.visibleInstances += size;
                }
                for (std::size_t index = 0; index < group.buckets.size(); ++index) {
                    const IndirectDraw draw = read(IndirectDraw{}, chunk.drawOffset(index));
                    counts.triangles += std::uint64_t{draw.indexCount / 3} * draw.instanceCount;
                }
            }
        }
    }

private:
    static const Shader* shaderFor(const Group& group, CullStage stage) {
        return (stage == CullStage::Cells ? group.plan->cullCells : group.plan->cullInstances).get();
    }

    // One buffer for all chunks, so that one copy resets every counter.
    void createControl(const Plan& plan) {
        std::vector<std::byte> bytes;
        const auto write = [&](const auto& value, VkDeviceSize offset) {
            std::memcpy(&bytes[offset], &value, sizeof value);
        };
        for (Group& group : groups_) {
            for (Chunk& chunk : group.chunks) {
                const uint uncounted = group.plan->cullInstances ? 0 : chunk.instanceCount;
                chunk.controlOffset = bytes.size();
                bytes.resize(alignUp(chunk.drawOffset(group.buckets.size()), kDispatchBytes));
                write(VkDispatchIndirectCommand{0, 1, 1}, chunk.controlOffset);
                write(ListSizes{uncounted}, chunk.sizesOffset());
                for (std::size_t index = 0; index < group.buckets.size(); ++index) {
                    const BucketPlan& bucket = plan.buckets[group.buckets[index]];
                    write(IndirectDraw{size32(bucket.mesh->indices), uncounted, 0, 0, 0, bucket.lod},
                          chunk.drawOffset(index));
                }
            }
        }
        initialControl_ = uploadBuffer(device_, bytes, 0, "initial draws");
        control_ = uploadBuffer(device_, bytes,
                                VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT, "draws");
    }

    void describe(const Loader& loader, const Group& group, Chunk& chunk) const {
        const auto whole = [](const Buffer& buffer) { return VkDescriptorBufferInfo{*buffer, 0, VK_WHOLE_SIZE}; };
        if (!group.plan->cullInstances) return;
        const DescriptorSet& instanceSet = chunk.instanceSet.emplace(device_, loader.layouts().cull);
        instanceSet.write(0, whole(chunk.instances));
        instanceSet.write(
            2, {*control_, chunk.sizesOffset(), chunk.drawOffset(group.buckets.size()) - chunk.sizesOffset()});
        instanceSet.write(3, whole(chunk.visible));
        if (!group.plan->cullCells) return;
        instanceSet.write(1, whole(chunk.visibleCells));
        const DescriptorSet& cellSet = chunk.cellSet.emplace(device_, loader.layouts().cull);
        cellSet.write(0, whole(chunk.cells));
        cellSet.write(1, whole(chunk.visibleCells));
        cellSet.write(2, {*control_, chunk.controlOffset, sizeof(VkDispatchIndirectCommand)});
    }

    void dispatch(VkCommandBuffer commands, const Group& group, const Chunk& chunk, CullStage stage) const {
        const bool cells = stage == CullStage::Cells;
        VkDescriptorSet set = **(cells ? chunk.cellSet : chunk.instanceSet);
        vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout_, kCullSet, 1, &set, 0, nullptr);
        const CullConstants constants{group.plan->rules, cells ? chunk.cellCount : chunk.instanceCount, chunk.capacity,
                                      size32(group.buckets)};
        vkCmdPushConstants(commands, layout_, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof constants, &constants);
        if (!cells && group.plan->cullCells) {
            vkCmdDispatchIndirect(commands, *control_, chunk.controlOffset);
        } else {
            const uint perGroup = cells ? kCullGroupSize : kMaxCellInstances;
            vkCmdDispatch(commands, (constants.sourceCount + perGroup - 1) / perGroup, 1, 1);
        }
    }

    Device& device_;
    VkPipelineLayout layout_;
    bool culls_;
    bool reuses_;
    GroupStates<Group> groups_;
    Buffer initialControl_;
    Buffer control_;
    std::map<const Shader*, Owned<VkPipeline>> pipelines_;
};

}  // namespace

std::unique_ptr<RenderPath> createIndirectPath(Loader& loader, const Plan& plan) {
    return std::make_unique<IndirectPath>(loader, plan);
}

}  // namespace drawbench
