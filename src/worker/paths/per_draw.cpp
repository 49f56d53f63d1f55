// The per-draw path: one draw call for each object, as an engine draws its scene graph.
#include <algorithm>

#include "worker/paths/create_path.h"
#include "worker/paths/depth_sort.h"

namespace drawbench {
namespace {

// Every object's transform in GPU memory, one to a uniform-buffer offset.
struct ResidentTransforms {
    ResidentTransforms(Loader& loader, const InstanceStore& store)
        : stride(static_cast<uint>(alignUp(sizeof(Transform), loader.device().capabilities().uniformAlignment))),
          set(loader.device(), loader.layouts().object) {
        std::vector<std::byte> bytes(store.size() * stride);
        for (std::size_t index = 0; index < store.size(); ++index) {
            new (&bytes[index * stride]) Transform(transformAt(store.instances(), index));
        }
        buffer = uploadBuffer(loader.device(), bytes, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, "object transforms");
        set.write(0, {*buffer, 0, sizeof(Transform)});
    }

    uint stride;
    Buffer buffer;
    DescriptorSet set;
};

using ResidentByStore = std::map<const InstanceStore*, ResidentTransforms>;

struct Group : Source {
    Group(Loader& loader, const Plan& plan, const Source& source, ResidentByStore& residents)
        : Source(source), store(loader.store(*group)), visible(rules.lodCount) {
        for (const uint bucket : buckets) {
            const BucketPlan& drawn = plan.buckets[bucket];
            if (drawn.state.source == InstanceSource::Resident)
                resident = &residents.try_emplace(store.get(), loader, *store).first->second;
            hasOpaque = hasOpaque || (drawn.sortedRun == 0 && selection != Selection::Sun);
            hasBlended = hasBlended || drawn.sortedRun != 0;
        }
    }

    std::shared_ptr<const InstanceStore> store;
    const ResidentTransforms* resident = nullptr;
    bool hasOpaque = false;
    bool hasBlended = false;
    // The visible instances of each LOD, sorted near to far if hasOpaque.
    std::vector<std::vector<SortItem>> visible;
};

class PerDrawPath final : public RenderPath {
public:
    PerDrawPath(Loader& loader, const Plan& plan)
        : culling_(plan.options.culling), groups_(loader, plan, PathKind::PerDraw, residents_) {}

    std::uint64_t select(const CameraFrame& camera) override {
        camera_ = &camera;
        for (Group& group : groups_) {
            for (auto& list : group.visible) list.clear();
            group.store->forEachVisible(
                viewFor(group.selection, camera), group.rules, culling_, [&](VisibleInstance seen, const Transform&) {
                    group.visible[seen.lod].push_back({nearFirstKey(seen.distanceSquared), seen.index, 0});
                });
            if (!group.hasOpaque) continue;
            for (auto& list : group.visible) sortByKey(list, scratch_, SortPrecision::Coarse);
        }
        return 0;
    }

    void draw(Encoder& encoder, std::span<const Bucket> run) override {
        if (run.front().plan->sortedRun == 0) {
            drawObjects(encoder, run.front(), visibleFor(run.front()));
            return;
        }
        blended_.clear();
        for (uint bucket = 0; bucket < run.size(); ++bucket) {
            for (const SortItem& item : visibleFor(run[bucket])) blended_.push_back({~item.key, item.instance, bucket});
        }
        sortByKey(blended_, scratch_, SortPrecision::Exact);
        for (auto first = blended_.begin(); first != blended_.end();) {
            const auto last =
                std::find_if(first, blended_.end(), [&](const SortItem& item) { return item.list != first->list; });
            drawObjects(encoder, run[first->list], {first, last});
            first = last;
        }
    }

    void describeCommands(CommandsHash& hash) const override {
        for (const Group& group : groups_) {
            // A moving object's transform is in the commands, and a blended one's distance decides its draw order.
            if (group.group->moves()) hash.add(reinterpret_cast<std::uintptr_t>(camera_));
            for (const auto& list : group.visible) {
                hash.add(list.size());
                for (const SortItem& item : list)
                    hash.add(std::uint64_t{group.hasBlended ? item.key : 0} << 32U | item.instance);
            }
        }
    }

private:
    const std::vector<SortItem>& visibleFor(const Bucket& bucket) {
        return groups_.of(bucket).visible[bucket.plan->lod];
    }

    void drawObjects(Encoder& encoder, const Bucket& bucket, std::span<const SortItem> objects) {
        if (objects.empty()) return;
        encoder.bind(bucket);
        const Group& group = groups_.of(bucket);
        const uint indexCount = bucket.mesh->indexCount;
        if (group.resident != nullptr) {
            for (const SortItem& object : objects) {
                encoder.bindSet(kObjectSet, *group.resident->set, object.instance * group.resident->stride);
                encoder.draw(indexCount);
            }
            return;
        }
        std::visit(
            [&](const auto& instances) {
                ObjectConstants constants{.material = bucket.plan->constants.material};
                const bool moves = group.group->moves();
                for (const SortItem& object : objects) {
                    store(constants.transform, transformOf(instances[object.instance]));
                    if (moves) constants.transform = posed(constants.transform, *group.group, *camera_);
                    encoder.push(constants);
                    encoder.draw(indexCount);
                }
            },
            group.store->instances());
    }

    CullMode culling_;
    ResidentByStore residents_;
    GroupStates<Group> groups_;
    std::vector<SortItem> blended_;
    std::vector<SortItem> scratch_;
    const CameraFrame* camera_ = nullptr;
};

}  // namespace

std::unique_ptr<RenderPath> createPerDrawPath(Loader& loader, const Plan& plan) {
    return std::make_unique<PerDrawPath>(loader, plan);
}

}  // namespace drawbench
