// The instanced path: the CPU culls, writes the survivors' matrices to the GPU in every frame, and draws them in
// batches.
#include <algorithm>
#include <array>
#include <numeric>

#include "worker/paths/create_path.h"
#include "worker/paths/depth_sort.h"
#include "worker/paths/instance_window.h"

namespace drawbench {
namespace {

struct Group : Source {
    Group(Loader& loader, const Plan& plan, const Source& source) : Source(source), store(loader.store(*group)) {
        for (const uint bucket : buckets) {
            if (plan.buckets[bucket].sortedRun != 0) sorted[plan.buckets[bucket].lod] = true;
        }
        capacity = alignUp(visibleCapacity(plan, source, *store, store->cells()), kWindowAlignment);
        const uint mostInWindow = loader.device().adapter().limits.maxStorageBufferRange / sizeof(Transform);
        windowSize = mostInWindow / kWindowAlignment * kWindowAlignment;
        for (uint slot = 0; slot < kFramesInFlight; ++slot) {
            matrices[slot] = {loader.device(), listOffset(rules.lodCount), kInstanceUsage, MemoryUse::Streamed,
                              "instance matrices"};
            for (uint lod = 0; lod < rules.lodCount; ++lod) {
                for (VkDeviceSize first = 0; first < capacity; first += windowSize) {
                    windows[slot][lod].emplace_back(
                        loader, plan.options.fetch, matrices[slot], listOffset(lod) + first * sizeof(Transform),
                        std::min<VkDeviceSize>(windowSize, capacity - first) * sizeof(Transform));
                }
            }
        }
    }

    VkDeviceSize listOffset(uint lod) const { return lod * capacity * sizeof(Transform); }

    std::shared_ptr<const InstanceStore> store;
    VkDeviceSize capacity = 0;
    std::array<Buffer, kFramesInFlight> matrices;
    // A list longer than one binding can reach has several windows.
    uint windowSize = 0;
    std::array<std::array<std::vector<InstanceWindow>, kMaxLods>, kFramesInFlight> windows;
    // For each LOD: whether its list is sorted back to front, and how many instances it holds.
    std::array<bool, kMaxLods> sorted{};
    std::array<uint, kMaxLods> visible{};
};

class InstancedPath final : public RenderPath {
public:
    InstancedPath(Loader& loader, const Plan& plan)
        : options_(plan.options), groups_(loader, plan, PathKind::Instanced) {}

    std::uint64_t select(const CameraFrame& camera) override {
        slot_ = (slot_ + 1) % kFramesInFlight;
        std::uint64_t written = 0;
        for (Group& group : groups_) {
            writeMatrices(group, camera);
            written += std::reduce(group.visible.begin(), group.visible.end());
        }
        return written * sizeof(Transform);
    }

    void draw(Encoder& encoder, std::span<const Bucket> run) override {
        for (const Bucket& bucket : run) {
            const Group& group = groups_.of(bucket);
            const uint count = group.visible[bucket.plan->lod];
            if (count == 0) continue;
            encoder.bind(bucket);
            for (uint first = 0; first < count;) {
                const uint within = first % group.windowSize;
                if (within == 0) group.windows[slot_][bucket.plan->lod][first / group.windowSize].bind(encoder);
                const uint batch = std::min({options_.batchSize, count - first, group.windowSize - within});
                encoder.draw(bucket.mesh->indexCount, batch, 0, within);
                first += batch;
            }
        }
    }

    // The matrices change, but the commands only hold how many there are.
    void describeCommands(CommandsHash& hash) const override {
        hash.add(slot_);
        for (const Group& group : groups_) {
            for (const uint count : group.visible) hash.add(count);
        }
    }

private:
    void writeMatrices(Group& group, const CameraFrame& camera) {
        const CullView& view = viewFor(group.selection, camera);
        std::array<Transform*, kMaxLods> next{};
        const auto listOf = [&](uint lod) { return group.matrices[slot_].mapped<Transform>(group.listOffset(lod)); };
        for (uint lod = 0; lod < group.rules.lodCount; ++lod) next[lod] = listOf(lod);

        blended_.clear();
        if (group.rules.lodCount == 1 && !group.sorted[0] && !group.group->moves()) {
            // The common case, in a loop that needs no distances.
            Transform* end = next[0];
            group.store->forEachVisible(
                view, group.rules, options_.culling,
                [&end](VisibleInstance, const Transform& transform) { store(*end++, transform); });
            next[0] = end;
        } else {
            group.store->forEachVisible(
                view, group.rules, options_.culling, [&](VisibleInstance seen, const Transform& transform) {
                    if (group.sorted[seen.lod]) {
                        blended_.push_back({~nearFirstKey(seen.distanceSquared), seen.index, seen.lod});
                    } else {
                        store(*next[seen.lod]++, posed(transform, *group.group, camera));
                    }
                });
        }
        sortByKey(blended_, scratch_, SortPrecision::Exact);
        for (const SortItem& item : blended_)
            *next[item.list]++ = posed(transformAt(group.store->instances(), item.instance), *group.group, camera);

        for (uint lod = 0; lod < group.rules.lodCount; ++lod) {
            group.visible[lod] = static_cast<uint>(next[lod] - listOf(lod));
        }
    }

    PathOptions options_;
    GroupStates<Group> groups_;
    uint slot_ = 0;
    std::vector<SortItem> blended_;
    std::vector<SortItem> scratch_;
};

}  // namespace

std::unique_ptr<RenderPath> createInstancedPath(Loader& loader, const Plan& plan) {
    return std::make_unique<InstancedPath>(loader, plan);
}

}  // namespace drawbench
