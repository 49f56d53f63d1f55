// GPU-driven: instances stay on the GPU, compute shaders cull cells and then instances into visible lists, and buckets
// are indirect draws of those lists.
#include <algorithm>
#include <cstring>

#include "worker/paths/indirect/visible_lists.h"

namespace drawbench {
namespace {

struct Culled {
    template <class... Arguments>
    explicit Culled(Arguments&&... arguments) : lists(std::forward<Arguments>(arguments)...) {}

    VisibleLists lists;
    bool inView = true;
};

// One vkCmdDrawIndexedIndirect.
struct Call {
    const Culled* culled;
    const InstanceWindow* window;
    uint firstRecord;
    uint records;
};

bool drawAlike(const BucketPlan& a, const BucketPlan& b) {
    const auto look = [](const BucketPlan& bucket) {
        return std::tuple(bucket.pass, bucket.vertexShader, bucket.fragmentShader, bucket.state, bucket.textures,
                          std::bit_cast<std::array<uint, sizeof(BucketConstants) / sizeof(uint)>>(bucket.constants));
    };
    return look(a) == look(b);
}

class IndirectPath final : public RenderPath {
public:
    IndirectPath(Loader& loader, const Plan& plan)
        : device_(loader.device()), plan_(plan), chunks_(loadChunks(loader, plan)), calls_(plan.buckets.size()) {
        const std::vector<Source> sources = sourcesOf(plan, PathKind::Indirect);
        const std::vector<DrawRecord> meshes = loadMeshes(sources);
        std::map<std::pair<const GroupPlan*, Selection>, const Source*> sourceOf;
        for (const Source& source : sources) sourceOf[{source.group, source.selection}] = &source;

        std::vector<DrawRecord> records;
        for (const Chunk& chunk : chunks_) {
            for (const Selection selection : kSelections) {
                std::vector<const Source*> its;
                its.reserve(chunk.slices.size());
                for (const Slice& slice : chunk.slices) its.push_back(sourceOf[{slice.group, selection}]);
                if (std::ranges::count(its, nullptr) < std::ssize(its))
                    culled_.emplace_back(loader, plan, chunk, its, meshes, records);
            }
            splits_ = splits_ || chunk.slices[0].cells.size() < chunk.slices[0].store->cells().size();
        }
        initialRecords_ = uploadBuffer(device_, records, 0, "initial draws");
        records_ = uploadBuffer(device_, records,
                                VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT, "draws");
        for (Culled& culled : culled_) {
            culled.lists.connect(records_);
            loadPipelines(loader, culled.lists);
        }
        planCalls();
    }

    // Unless a group is split or streamed, all is left to the GPU, and the commands are the same in every frame.
    std::uint64_t select(const CameraFrame& camera) override {
        camera_ = &camera;
        if (skipsChunks()) {
            for (Culled& culled : culled_) culled.inView = culled.lists.mayBeVisible(camera);
        }
        std::uint64_t bytes = 0;
        for (const Chunk& chunk : chunks_) bytes += chunk.stream ? chunk.stream->update(camera) : 0;
        return bytes;
    }

    void reset() override {
        for (const Chunk& chunk : chunks_) {
            if (chunk.stream) chunk.stream->reset();
        }
    }

    bool repeatsCommands() const override { return plan_.options.reuseCommands && !skipsChunks(); }

    bool uses(CullStage stage, Selection selection) const override {
        if (stage == CullStage::Reset) return selection == resettingSelection() && !pipelines_.empty();
        return std::ranges::any_of(culled_, [&](const Culled& culled) {
            return culled.lists.selection() == selection && culled.lists.shaderFor(stage) != nullptr;
        });
    }

    void cull(VkCommandBuffer commands, CullStage stage, Selection selection) const override {
        if (stage == CullStage::Reset) {
            const VkBufferCopy whole{.size = records_.size()};
            vkCmdCopyBuffer(commands, *initialRecords_, *records_, 1, &whole);
            return;
        }
        const Shader* bound = nullptr;
        for (const auto& [lists, inView] : culled_) {
            const Shader* shader = inView && lists.selection() == selection ? lists.shaderFor(stage).get() : nullptr;
            if (shader == nullptr) continue;
            if (std::exchange(bound, shader) != shader)
                vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipelines_.at(shader));
            lists.dispatch(commands, stage);
        }
    }

    void draw(Encoder& encoder, std::span<const Bucket> run) override {
        for (const Bucket& bucket : run) {
            if (calls_[bucket.index].empty()) continue;
            encoder.bind(bucket);
            encoder.bind(*mesh_);
            for (const Call& call : calls_[bucket.index]) {
                if (!call.culled->inView) continue;
                call.window->bind(encoder);
                encoder.drawIndirect(*records_, call.firstRecord, call.records);
            }
        }
    }

    void tally(Captured& frame) const override {
        const std::vector<std::byte> bytes = records_.download(device_);
        const std::span records(reinterpret_cast<const DrawRecord*>(bytes.data()), bytes.size() / sizeof(DrawRecord));
        for (const Culled& culled : culled_) {
            const std::uint64_t instances = culled.lists.instancesIn(records);
            if (culled.lists.selection() == Selection::Camera) frame.counts.visibleInstances += instances;
            if (culled.inView) frame.counts.cullBytes += culled.lists.bytesToCull(*camera_, instances);
            for (const VisibleLists::Draw& draw : culled.lists.draws()) {
                const uint views = plan_.buckets[draw.bucket].pass == PassKind::Shadow ? 1 : plan_.target.views();
                frame.indicesDrawn[draw.bucket] +=
                    std::uint64_t{records[draw.record].indexCount} * records[draw.record].instanceCount * views;
            }
        }
    }

private:
    bool skipsChunks() const { return splits_ && plan_.options.culling == CullMode::Cells; }

    // One copy resets every counter, before the first selection of a frame.
    Selection resettingSelection() const { return plan_.pyramid ? Selection::Occluders : Selection::Camera; }

    // All meshes in one pair of buffers, which a multi-draw needs. Returns each bucket's part.
    std::vector<DrawRecord> loadMeshes(const std::vector<Source>& sources) {
        Mesh all;
        std::map<const Mesh*, DrawRecord> parts;
        std::vector<DrawRecord> ofBucket(plan_.buckets.size());
        for (const Source& source : sources) {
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
        mesh_ = std::make_unique<GpuMesh>(device_, all, "indirect");
        return ofBucket;
    }

    void loadPipelines(Loader& loader, const VisibleLists& lists) {
        for (const CullStage stage : {CullStage::Cells, CullStage::FirstPass, CullStage::Instances, CullStage::Sort}) {
            if (const ShaderRef shader = lists.shaderFor(stage))
                pipelines_[shader.get()] = loader.computePipeline(shader);
        }
    }

    // With multi-draw, the first of several neighbouring buckets that draw alike makes the calls for them all.
    void planCalls() {
        std::vector<uint> leaders(plan_.buckets.size());
        for (uint index = 1; index < leaders.size(); ++index) {
            const BucketPlan& before = plan_.buckets[index - 1];
            const bool joins = plan_.options.multiDraw && plan_.groups[before.group].path == PathKind::Indirect &&
                               drawAlike(before, plan_.buckets[index]);
            leaders[index] = joins ? leaders[index - 1] : index;
        }
        const uint mostRecords = device_.adapter().limits.maxDrawIndirectCount;
        for (const Culled& culled : culled_) {
            for (const auto& [bucket, record, window] : culled.lists.draws()) {
                std::vector<Call>& calls = calls_[leaders[bucket]];
                if (!calls.empty() && calls.back().window == window &&
                    calls.back().firstRecord + calls.back().records == record && calls.back().records < mostRecords) {
                    ++calls.back().records;
                } else {
                    calls.push_back({&culled, window, record, 1});
                }
            }
        }
    }

    Device& device_;
    const Plan& plan_;
    std::deque<Chunk> chunks_;
    bool splits_ = false;
    const CameraFrame* camera_ = nullptr;
    std::unique_ptr<GpuMesh> mesh_;
    std::deque<Culled> culled_;
    Buffer initialRecords_;
    Buffer records_;
    std::map<const Shader*, VkPipeline> pipelines_;
    // For each bucket.
    std::vector<std::vector<Call>> calls_;
};

}  // namespace

std::unique_ptr<RenderPath> createIndirectPath(Loader& loader, const Plan& plan) {
    return std::make_unique<IndirectPath>(loader, plan);
}

}  // namespace drawbench
