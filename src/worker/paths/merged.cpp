// Static batching: instances are transformed into one mesh per material at load, and culled only in whole pieces.
#include <algorithm>
#include <array>
#include <numeric>

#include "scene/spatial_order.h"
#include "worker/paths/create_path.h"
#include "worker/paths/merged_mesh.h"

namespace drawbench {
namespace {

// A group's merged meshes, and the pieces in which they are culled. All selections of the group share one Batch.
struct Batch {
    Batch(Loader& loader, const Plan& plan, const GroupPlan& group)
        : rules(group.rules), byDistance(dependsOnDistance(rules)) {
        const auto store = loader.store(group);
        const std::vector<uint> order = cutIntoPieces(*store, plan.options.mergedCellSize);
        for (const BucketPlan& bucket : plan.buckets) {
            if (&plan.groups[bucket.group] != &group) continue;
            meshes.try_emplace(keyOf(bucket), loader.device(), *bucket.mesh, store->instances(), order,
                               keyOf(bucket).second, bucket.state.splitsPositions);
        }
    }

    static std::pair<const Mesh*, bool> keyOf(const BucketPlan& bucket) {
        return {bucket.mesh.get(), bucket.state.source == InstanceSource::BakedWithOrigin};
    }

    // Cuts the group into squares of `cellSize` on the ground. Returns the instances, ordered so that each piece is
    // contiguous.
    std::vector<uint> cutIntoPieces(const InstanceStore& store, float cellSize) {
        const auto originAt = [&](uint index) { return originOf(transformAt(store.instances(), index)); };
        const auto squareOf = [&](uint index) {
            const vec3 square = cellSize > 0 ? floor(originAt(index) / cellSize) : vec3(0);
            return std::pair(square.z, square.x);
        };
        std::vector<uint> order(store.size());
        std::iota(order.begin(), order.end(), 0U);
        if (cellSize > 0) std::ranges::stable_sort(order, {}, squareOf);

        for (auto first = order.begin(); first != order.end();) {
            const auto square = squareOf(*first);
            const std::span piece(first,
                                  std::find_if(first, order.end(), [&](uint i) { return squareOf(i) != square; }));
            // Neighbours mostly share a LOD, so this order keeps the ranges long and few.
            if (byDistance) sortSpatially(piece, 1, originAt);
            addPiece(store, piece);
            first += std::ssize(piece);
        }
        return order;
    }

    void addPiece(const InstanceStore& store, std::span<const uint> instances) {
        Box box;
        for (const uint index : instances) {
            const Transform transform = transformAt(store.instances(), index);
            const vec4 sphere = boundingSphere(rules, transform, scaleOf(transform));
            box.includeSphere(sphere);
            if (byDistance) centresAndScales.emplace_back(vec3(sphere), scaleOf(transform));
        }
        const uint first = pieces.empty() ? 0 : pieces.back().first + pieces.back().count;
        pieces.push_back({box.low, first, box.high, size32(instances)});
    }

    SelectionRules rules;
    bool byDistance;
    std::vector<Cell> pieces;
    std::vector<vec4> centresAndScales;
    std::map<std::pair<const Mesh*, bool>, MergedMesh> meshes;
};

using Batches = std::map<const GroupPlan*, Batch>;

struct Group : Source {
    Group(Loader& loader, const Plan& plan, const Source& source, Batches& batches)
        : Source(source), batch(&batches.try_emplace(group, loader, plan, *group).first->second) {}

    // With LODs, each run of copies that chose the same one is a draw, as in Unity's static batches.
    void selectByDistance(const Cell& piece, const CullView& view) {
        uint previous = kNoLod;
        for (uint copy = piece.first; copy < piece.first + piece.count; ++copy) {
            const vec4 instance = batch->centresAndScales[copy];
            const uint lod = chooseLod(rules, distanceSquared(view, vec3(instance)), instance.w);
            if (lod != kNoLod) {
                if (lod != previous) visible[lod].push_back({copy, 0});
                ++visible[lod].back().count;
            }
            previous = lod;
        }
    }

    const Batch* batch;
    std::array<std::vector<CopyRange>, kMaxLods> visible;
};

class MergedPath final : public RenderPath {
public:
    MergedPath(Loader& loader, const Plan& plan)
        : culls_(plan.options.culling != CullMode::None), groups_(loader, plan, PathKind::Merged, batches_) {}

    std::uint64_t select(const CameraFrame& camera) override {
        for (Group& group : groups_) {
            const CullView& view = viewFor(group.selection, camera);
            for (auto& ranges : group.visible) ranges.clear();
            for (const Cell& piece : group.batch->pieces) {
                if (culls_ && !boxMayBeVisible(view, group.rules, piece.low, piece.high)) continue;
                if (group.batch->byDistance) {
                    group.selectByDistance(piece, view);
                } else {
                    group.visible[0].push_back({piece.first, piece.count});
                }
            }
        }
        return 0;
    }

    void draw(Encoder& encoder, std::span<const Bucket> run) override {
        for (const Bucket& bucket : run) {
            const Group& group = groups_.of(bucket);
            if (group.visible[bucket.plan->lod].empty()) continue;
            encoder.bind(bucket);
            group.batch->meshes.at(Batch::keyOf(*bucket.plan)).draw(encoder, group.visible[bucket.plan->lod]);
        }
    }

    void describeCommands(CommandsHash& hash) const override {
        for (const Group& group : groups_) {
            for (const auto& ranges : group.visible) {
                hash.add(ranges.size());
                for (const CopyRange& range : ranges) hash.add(std::uint64_t{range.first} << 32U | range.count);
            }
        }
    }

private:
    bool culls_;
    Batches batches_;
    GroupStates<Group> groups_;
};

}  // namespace

std::unique_ptr<RenderPath> createMergedPath(Loader& loader, const Plan& plan) {
    return std::make_unique<MergedPath>(loader, plan);
}

}  // namespace drawbench
