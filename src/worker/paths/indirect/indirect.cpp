// GPU-driven: instances stay on the GPU, compute shaders cull cells and then instances into visible lists, and buckets
// are indirect draws of those lists.
#include "worker/paths/create_path.h"
#include "worker/paths/indirect/count_check.h"
#include "worker/paths/indirect/frame_lists.h"

namespace drawbench {
namespace {

class IndirectPath final : public RenderPath {
public:
    IndirectPath(Loader& loader, const Plan& plan)
        : plan_(plan), chunks_(loadChunks(loader, plan)), sources_(sourcesOf(plan, PathKind::Indirect)) {
        const std::vector<DrawRecord> meshes = loadMeshes(loader.device());
        while (lists_.size() < kFramesInFlight) lists_.emplace_back(loader, plan, chunks_, sources_, meshes);
        for (const Source& source : sources_) stores_.push_back(loader.store(*source.group));
        skipsChunks_ = plan.options.culling == CullMode::Cells && std::ranges::any_of(chunks_, [](const Chunk& chunk) {
                           return chunk.slices[0].cells.size() < chunk.slices[0].store->cells().size();
                       });
    }

    // The CPU has no culling work here, unless a group is split into several chunks or is streamed.
    std::uint64_t select(const CameraFrame& camera) override {
        camera_ = &camera;
        slot_ = (slot_ + 1) % kFramesInFlight;
        if (skipsChunks_) lists_[slot_].skipHiddenChunks(camera);
        std::uint64_t bytes = 0;
        for (const Chunk& chunk : chunks_) bytes += chunk.stream ? chunk.stream->update(camera) : 0;
        return bytes;
    }

    void reset() override {
        for (const Chunk& chunk : chunks_) {
            if (chunk.stream) chunk.stream->reset();
        }
    }

    void describeCommands(CommandsHash& hash) const override {
        hash.add(slot_);
        lists_[slot_].describeCommands(hash);
        for (const Chunk& chunk : chunks_) {
            if (chunk.stream) hash.add(std::uint64_t{chunk.stream->firstCell()} << 32U | chunk.stream->cellCount());
        }
    }

    bool uses(CullStage stage, Selection selection) const override { return lists_[slot_].uses(stage, selection); }

    void cull(VkCommandBuffer commands, CullStage stage, Selection selection) const override {
        lists_[slot_].cull(commands, stage, selection);
    }

    void draw(Encoder& encoder, std::span<const Bucket> run) override {
        for (const Bucket& bucket : run) lists_[slot_].draw(encoder, bucket, *mesh_);
    }

    void readCounts(Captured& frame) const override {
        lists_[slot_].readCounts(*camera_, frame);
        for (std::size_t index = 0; index < sources_.size(); ++index)
            checkCounts(plan_, sources_[index], *stores_[index], *camera_, frame.indicesDrawn);
    }

    void predictIndices(std::span<std::uint64_t> indicesDrawn) const override {
        for (std::size_t index = 0; index < sources_.size(); ++index) {
            const Source& source = sources_[index];
            // The cells give the same answer as a flat test, sooner.
            const auto counts = stores_[index]->countVisible(
                viewFor(source.selection, *camera_), source.rules,
                plan_.options.culling == CullMode::None ? CullMode::None : CullMode::Cells);
            for (const uint bucket : source.buckets) {
                const BucketPlan& drawn = plan_.buckets[bucket];
                indicesDrawn[bucket] += counts[drawn.lod] * drawn.mesh->indices.size() * plan_.viewsOf(drawn);
            }
        }
    }

private:
    // Puts all meshes in one vertex and one index buffer, as multi-draw needs. Returns each bucket's range in them.
    std::vector<DrawRecord> loadMeshes(Device& device) {
        Mesh all;
        std::map<const Mesh*, DrawRecord> parts;
        std::vector<DrawRecord> ofBucket(plan_.buckets.size());
        for (const Source& source : sources_) {
            for (const uint bucket : source.buckets) {
                const Mesh& mesh = *plan_.buckets[bucket].mesh;
                const auto [part, added] = parts.try_emplace(
                    &mesh,
                    DrawRecord{size32(mesh.indices), 0, size32(all.indices), static_cast<int>(all.vertices.size())});
                ofBucket[bucket] = part->second;
                if (!added) continue;
                all.vertices.insert(all.vertices.end(), mesh.vertices.begin(), mesh.vertices.end());
                all.indices.insert(all.indices.end(), mesh.indices.begin(), mesh.indices.end());
            }
        }
        mesh_ = std::make_unique<GpuMesh>(device, all, plan_.options.splitsPositions, "indirect");
        return ofBucket;
    }

    const Plan& plan_;
    std::deque<Chunk> chunks_;
    std::vector<Source> sources_;
    // The instances of each entry of sources_.
    std::vector<std::shared_ptr<const InstanceStore>> stores_;
    bool skipsChunks_ = false;
    std::unique_ptr<GpuMesh> mesh_;
    std::deque<FrameLists> lists_;
    uint slot_ = 0;
    const CameraFrame* camera_ = nullptr;
};

}  // namespace

std::unique_ptr<RenderPath> createIndirectPath(Loader& loader, const Plan& plan) {
    return std::make_unique<IndirectPath>(loader, plan);
}

}  // namespace drawbench
