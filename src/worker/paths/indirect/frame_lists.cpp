#include "worker/paths/indirect/frame_lists.h"

#include <algorithm>

namespace drawbench {
namespace {

bool drawAlike(const BucketPlan& a, const BucketPlan& b) {
    const auto drawState = [](const BucketPlan& bucket) {
        return std::tuple(bucket.pass, bucket.vertexShader, bucket.fragmentShader, bucket.state, bucket.textures,
                          bucket.tally,
                          std::bit_cast<std::array<uint, sizeof(BucketConstants) / sizeof(uint)>>(bucket.constants));
    };
    return drawState(a) == drawState(b);
}

}  // namespace

FrameLists::FrameLists(Loader& loader, const Plan& plan, const std::deque<Chunk>& chunks,
                       std::span<const Source> sources, std::span<const DrawRecord> meshes)
    : device_(loader.device()),
      plan_(plan),
      layout_(*loader.layouts().compute),
      resetSet_(device_, loader.layouts().cull),
      calls_(plan.buckets.size()) {
    std::map<std::pair<const GroupPlan*, Selection>, const Source*> sourceOf;
    for (const Source& source : sources) sourceOf[{source.group, source.selection}] = &source;

    std::vector<DrawRecord> records;
    for (const Chunk& chunk : chunks) {
        for (const Selection selection : kSelections) {
            std::vector<const Source*> sliceSources;
            sliceSources.reserve(chunk.slices.size());
            for (const Slice& slice : chunk.slices) sliceSources.push_back(sourceOf[{slice.group, selection}]);
            if (std::ranges::count(sliceSources, nullptr) < std::ssize(sliceSources))
                culled_.emplace_back(loader, plan, chunk, sliceSources, meshes, records);
        }
    }
    constexpr VkBufferUsageFlags kStorage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    initialRecords_ = uploadBuffer(device_, records, kStorage, "initial draws");
    records_ = uploadBuffer(device_, records, kStorage | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT, "draws");
    resetSet_.write(0, initialRecords_.whole());
    resetSet_.write(2, records_.whole());
    for (Culled& culled : culled_) {
        culled.lists.connect(records_);
        loadPipelines(loader, culled.lists);
    }
    if (!pipelines_.empty()) pipelines_[plan.resetLists.get()] = loader.computePipeline(plan.resetLists);
    planCalls();
}

void FrameLists::loadPipelines(Loader& loader, const VisibleLists& lists) {
    for (const CullStage stage : {CullStage::Cells, CullStage::FirstPass, CullStage::Instances, CullStage::Sort}) {
        if (const ShaderRef shader = lists.shaderFor(stage)) pipelines_[shader.get()] = loader.computePipeline(shader);
    }
}

// With multi-draw, the first of several neighbouring buckets that draw alike makes the calls for them all.
void FrameLists::planCalls() {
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

void FrameLists::skipHiddenChunks(const CameraFrame& camera) {
    for (Culled& culled : culled_) culled.inView = culled.lists.mayBeVisible(camera);
}

void FrameLists::describeCommands(CommandsHash& hash) const {
    for (const Culled& culled : culled_) hash.add(culled.inView ? 1 : 0);
}

bool FrameLists::uses(CullStage stage, Selection selection) const {
    // One dispatch resets every counter, before the first selection of a frame.
    if (stage == CullStage::Reset)
        return selection == (plan_.pyramid ? Selection::Occluders : Selection::Camera) && !pipelines_.empty();
    return std::ranges::any_of(culled_, [&](const Culled& culled) {
        return culled.lists.selection() == selection && culled.lists.shaderFor(stage) != nullptr;
    });
}

// This uses compute and not a copy, because on Mali a barrier that names the transfer stage waits for fragment work
// too.
void FrameLists::resetRecords(VkCommandBuffer commands) const {
    const auto records = static_cast<uint>(records_.size() / sizeof(DrawRecord));
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipelines_.at(plan_.resetLists.get()));
    bindForCompute(commands, layout_, kCullSet, *resetSet_);
    pushForCompute(commands, layout_, records);
    vkCmdDispatch(commands, (records + kResetGroupSize - 1) / kResetGroupSize, 1, 1);
}

void FrameLists::cull(VkCommandBuffer commands, CullStage stage, Selection selection) const {
    if (stage == CullStage::Reset) {
        resetRecords(commands);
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

void FrameLists::draw(Encoder& encoder, const Bucket& bucket, const GpuMesh& mesh) const {
    for (const Call& call : calls_[bucket.index]) {
        if (!call.culled->inView) continue;
        encoder.bind(bucket);
        encoder.bind(mesh);
        call.window->bind(encoder);
        encoder.drawIndirect(*records_, call.firstRecord, call.records);
    }
}

void FrameLists::readCounts(const CameraFrame& camera, Captured& frame) const {
    const std::vector<std::byte> bytes = records_.download(device_);
    const std::span records(reinterpret_cast<const DrawRecord*>(bytes.data()), bytes.size() / sizeof(DrawRecord));
    for (const Culled& culled : culled_) {
        const std::uint64_t instances = culled.lists.instancesIn(records);
        if (culled.inView) frame.counts.cullBytes += culled.lists.bytesToCull(camera, instances);
        for (const VisibleLists::Draw& draw : culled.lists.draws()) {
            const uint views = plan_.viewsOf(plan_.buckets[draw.bucket]);
            frame.indicesDrawn[draw.bucket] +=
                std::uint64_t{records[draw.record].indexCount} * records[draw.record].instanceCount * views;
        }
    }
}

}  // namespace drawbench
