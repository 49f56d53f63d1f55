#include "worker/renderer.h"

#include <algorithm>

#include "worker/gpu/muted_draws.h"
#include "worker/paths/create_path.h"

namespace drawbench {
namespace {

// Every device allows a uniform buffer to start at a multiple of 256.
constexpr VkDeviceSize kFrameStride = alignUp(sizeof(FrameConstants), 256);
constexpr VkDeviceSize kBucketStride = alignUp(sizeof(BucketConstants), 256);

constexpr Access kCullWork{
    VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT,
    VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_INDIRECT_COMMAND_READ_BIT};
constexpr Access kCullOutput{VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_WRITE_BIT};
constexpr Access kDrawInput{
    VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_VERTEX_INPUT_BIT | VK_PIPELINE_STAGE_VERTEX_SHADER_BIT,
    VK_ACCESS_INDIRECT_COMMAND_READ_BIT | VK_ACCESS_VERTEX_ATTRIBUTE_READ_BIT | VK_ACCESS_SHADER_READ_BIT};

const char* labelOf(PassKind kind) {
    if (kind == PassKind::Scene) return "scene";
    return kind == PassKind::Shadow ? "shadows" : "occluders";
}

}  // namespace

Renderer::Renderer(Resources& resources, Plan plan) : plan_(std::move(plan)) {
    Loader loader(resources);
    device_ = &loader.device();
    computeLayout_ = *loader.layouts().compute;
    plainLayout_ = *loader.layouts().material().pipeline;
    target_ = loader.target(plan_);
    if (plan_.tallyCount > 0) tallies_.emplace(*device_, plan_.tallyCount);
    if (plan_.computeTally)
        computeTally_.emplace(*device_, loader.layouts().computeTally)
            .write(kComputeTally.binding, viewOf(plan_.computeTally));
    if (plan_.post) post_.emplace(loader, *plan_.post, target_->colors(), viewOf(plan_.post->tally));
    // 16 bits of depth do for the shadow map, because an orthographic projection spreads them evenly.
    if (plan_.shadowSize > 0)
        shadowMap_ =
            std::make_unique<DepthTarget>(*device_, VK_FORMAT_D16_UNORM, VkExtent2D{plan_.shadowSize, plan_.shadowSize},
                                          1, 1, VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, "shadow map");
    if (plan_.pyramid) pyramid_ = std::make_unique<DepthPyramid>(loader, plan_.target, *plan_.pyramid);
    loadFrameConstants(loader);
    loadBuckets(loader);
    loadPaths(loader);
    planCulling();
    cost_ = loader.cost();
}

VkBufferView Renderer::viewOf(std::optional<uint> tally) const {
    return tally && tallies_ ? tallies_->view(*tally) : VK_NULL_HANDLE;
}

void Renderer::loadFrameConstants(Loader& loader) {
    const uint count = constantsIndex(kFramesInFlight, 0);
    frameConstants_ = {*device_, count * kFrameStride, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, MemoryUse::Streamed,
                       "frame"};
    for (uint index = 0; index < count; ++index) {
        frameConstants_.mapped<FrameConstants>(index * kFrameStride)->lighting = plan_.lighting;
        frameSets_.emplace_back(*device_, loader.layouts().frame)
            .write(0, {*frameConstants_, index * kFrameStride, sizeof(FrameConstants)});
    }
}

void Renderer::loadBuckets(Loader& loader) {
    std::vector<std::byte> constants(plan_.buckets.size() * kBucketStride);
    bucketConstants_ = {*device_, constants.size(), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, MemoryUse::Device, "materials"};
    for (const BucketPlan& plan : plan_.buckets) {
        const uint index = size32(buckets_);
        new (&constants[index * kBucketStride]) BucketConstants(plan.constants);
        const MaterialLayout& layout = loader.layouts().material(plan.textures, plan.tally.has_value());
        Material& material = materials_.emplace_back(Material{.set = {*device_, layout.set}});
        material.set.write(0, {*bucketConstants_, index * kBucketStride, sizeof(BucketConstants)});
        if (plan.tally) material.set.write(kBucketTally.binding, viewOf(plan.tally));
        for (const TextureBinding& binding : plan.textures) {
            if (!binding.texture) {
                material.set.write(binding.binding, shadowMap_->sampler(true), shadowMap_->view(0));
                continue;
            }
            const auto texture = loader.texture(binding.texture, plan.name);
            const auto sampler = loader.sampler(binding.sampler);
            material.set.write(binding.binding, **sampler, *texture->view);
            material.textures.insert(material.textures.end(), {texture, sampler});
        }

        const bool ownMesh = plan_.groups[plan.group].traits().buildsOwnMeshes;
        buckets_.push_back({&plan, index, loader.bucketPipeline(plan_, plan, passOf(plan.pass).shape()),
                            *layout.pipeline, *material.set, ownMesh ? nullptr : loader.mesh(plan)});
    }
    bucketConstants_.upload(*device_, constants);
}

void Renderer::loadPaths(Loader& loader) {
    for (const Bucket& bucket : buckets_) {
        const PathKind kind = plan_.groups[bucket.plan->group].path;
        std::unique_ptr<RenderPath>& path = paths_[kind];
        if (!path) path = createPath(kind, loader, plan_);
        const bool continuesRun = !runs_.empty() && runs_.back().path == path.get() && bucket.plan->sortedRun != 0 &&
                                  runs_.back().buckets.back().plan->sortedRun == bucket.plan->sortedRun;
        if (continuesRun) {
            runs_.back().buckets = {runs_.back().buckets.data(), &bucket + 1};
        } else {
            runs_.push_back({path.get(), {&bucket, 1}});
        }
    }
}

void Renderer::planCulling() {
    for (const CullStage stage :
         {CullStage::Reset, CullStage::Cells, CullStage::FirstPass, CullStage::Instances, CullStage::Sort}) {
        for (const Selection selection : kSelections) {
            for (const auto& [kind, path] : paths_) {
                if (path->uses(stage, selection))
                    (selection == Selection::Occluders ? occluderSteps_ : cullSteps_)
                        .push_back({stage, selection, path.get()});
            }
        }
    }
}

const RenderPass& Renderer::passOf(PassKind kind) const {
    if (kind == PassKind::Scene) return target_->pass();
    return kind == PassKind::Shadow ? shadowMap_->pass() : pyramid_->pass();
}

void Renderer::reset() {
    selected_ = nullptr;
    for (const auto& [kind, path] : paths_) path->reset();
}

void Renderer::writeConstants(uint slot, uint view, const CameraFrame& camera) {
    // Without multiview, shaders read view 0.
    CameraFrame seen = camera;
    if (view == kSunView) {
        seen.views[0].clipFromWorld = camera.sunClipFromWorld;
        seen.cull = camera.sunCull;
    } else {
        seen.views[0] = camera.views[view];
    }
    frameConstants_.mapped<FrameConstants>(constantsIndex(slot, view) * kFrameStride)->camera = seen;
    recorded_.uploadBytes += sizeof seen;
}

void Renderer::prepare(const Frame& frame) {
    const CameraFrame& camera = plan_.frames.at(frame.cameraFrame);
    recorded_ = {};
    for (uint eye = 0; eye < passOf(pyramid_ ? PassKind::Occluders : PassKind::Scene).runs(); ++eye)
        writeConstants(frame.slot, eye, camera);
    if (shadowMap_) writeConstants(frame.slot, kSunView, camera);

    culls_ = !plan_.options.keepsLists || selected_ == nullptr ||
             !std::ranges::equal(selected_->cull.planes, camera.cull.planes);
    if (!culls_) return;
    selected_ = &camera;
    for (const auto& [kind, path] : paths_) recorded_.uploadBytes += path->select(camera);
}

std::optional<std::uint64_t> Renderer::commandsHash() const {
    if (!plan_.options.reuseCommands) return std::nullopt;
    CommandsHash hash;
    hash.add(culls_ ? 1 : 0);
    for (const auto& [kind, path] : paths_) path->describeCommands(hash);
    return hash.value();
}

void Renderer::record(const Frame& frame) {
    indicesDrawn_.assign(buckets_.size(), 0);
    if (tallies_) tallies_->clear(frame.commands);
    if (computeTally_) bindForCompute(frame.commands, computeLayout_, kComputeTally.set, **computeTally_);
    if (pyramid_) {
        recordCulling(frame, occluderSteps_, false);
        recordPass(frame, PassKind::Occluders);
        pyramid_->build(frame.commands);
    }
    if (culls_) {
        recordCulling(frame, cullSteps_, true);
    } else if (!cullSteps_.empty()) {
        frame.mark(Mark::CullEnd);
    }
    if (shadowMap_) recordPass(frame, PassKind::Shadow);
    recordPass(frame, PassKind::Scene);
    if (post_) {
        beginLabel(frame.commands, "post");
        recorded_.drawCalls += post_->record(frame.commands);
        endLabel(frame.commands);
    }
}

void Renderer::recordCulling(const Frame& frame, std::span<const CullStep> steps, bool last) const {
    if (steps.empty()) return;
    beginLabel(frame.commands, "cull");
    // The culling shaders declare the pyramid, so it must be bound even where they do not read it.
    if (pyramid_) pyramid_->bind(frame.commands);
    // Nothing here waits for an earlier frame, because this frame's lists are its own.
    for (const CullStep& step : steps) {
        if (step.stage != CullStage::Reset) {
            if (&step == steps.data() || step.stage != (&step - 1)->stage)
                barrier(frame.commands, kCullOutput, kCullWork);
            bindForCompute(frame.commands, computeLayout_, kFrameSet,
                           *frameSets_[constantsIndex(frame.slot, step.selection == Selection::Sun ? kSunView : 0)]);
        }
        step.path->cull(frame.commands, step.stage, step.selection);
    }
    if (last) frame.mark(Mark::CullEnd);
    barrier(frame.commands, kCullOutput, kDrawInput);
    endLabel(frame.commands);
}

void Renderer::recordPass(const Frame& frame, PassKind kind) {
    const RenderPass& pass = passOf(kind);
    const bool scene = kind == PassKind::Scene;
    for (uint view = 0; view < pass.runs(); ++view) {
        beginLabel(frame.commands, labelOf(kind));
        pass.begin(frame.commands, view, scene ? plan_.lighting.skyColor : vec4(0));
        Encoder encoder(frame.commands, plainLayout_, indicesDrawn_,
                        scene && plan_.target.stereo == Stereo::Multiview ? 2 : 1);
        encoder.bindSet(kFrameSet, *frameSets_[constantsIndex(frame.slot, kind == PassKind::Shadow ? kSunView : view)]);
        for (const Run& run : runs_) {
            if (run.buckets.front().plan->pass != kind) continue;
            beginLabel(frame.commands, run.buckets.front().plan->name.c_str());
            run.path->draw(encoder, run.buckets);
            endLabel(frame.commands);
        }
        vkCmdEndRenderPass(frame.commands);
        endLabel(frame.commands);
        recorded_.drawCalls += encoder.drawCalls();
        recorded_.uploadBytes += encoder.pushedBytes();
    }
}

Captured Renderer::capture(FrameLoop& loop, uint cameraFrame, Readback readback) {
    labels_ = device_->hasDebugUtils();
    const std::array frames{std::max(cameraFrame, 1U) - 1, cameraFrame};
    loop.run(*this, Phase::Prime, std::span(frames).last(hasHistory() ? 2 : 1));
    labels_ = false;
    Captured captured;
    if (readback != Readback::Nothing)
        captured = readPicture(*device_, post_ ? post_->colors() : target_->colors(), readback);
    captured.counts = recorded_;
    captured.indicesDrawn = indicesDrawn_;
    for (const auto& [kind, path] : paths_) path->readCounts(captured);
    captured.counts = countsWith(captured.indicesDrawn, captured.counts);
    if (!culls_) captured.counts.cullBytes = 0;
    if (tallies_) captured.tallies = tallies_->read();
    return captured;
}

CountedFrames Renderer::count(FrameLoop& loop, std::span<const uint> cameraFrames) {
    CountedFrames counted{.indicesDrawn = std::vector<std::uint64_t>(buckets_.size())};
    const MutedDraws muted;
    std::optional<uint> previous;
    for (const uint frame : cameraFrames) {
        const uint before = std::max(frame, 1U) - 1;
        if (hasHistory() && previous != before) {
            reset();
            loop.rehearse(*this, before);
        }
        loop.rehearse(*this, frame);
        previous = frame;
        for (const auto& [kind, path] : paths_) path->predictIndices(indicesDrawn_);
        counted.counts.push_back(countsWith(indicesDrawn_, recorded_));
        std::ranges::transform(counted.indicesDrawn, indicesDrawn_, counted.indicesDrawn.begin(), std::plus());
    }
    return counted;
}

// Adds the triangles and instances. They come from the indices that were drawn, so that they mean the same on every
// path. A LOD with no geometry left has no instances.
FrameCounts Renderer::countsWith(std::span<const std::uint64_t> indicesDrawn, FrameCounts counts) const {
    std::set<std::pair<uint, uint>> counted;
    for (const Bucket& bucket : buckets_) {
        const BucketPlan& drawn = *bucket.plan;
        counts.triangles += indicesDrawn[bucket.index] / 3;
        if (drawn.pass == PassKind::Scene && counted.emplace(drawn.group, drawn.lod).second)
            counts.visibleInstances += plan_.copiesIn(drawn, indicesDrawn[bucket.index]);
    }
    return counts;
}

Loaded Renderer::loaded() const {
    Loaded loaded{cost_.ms, cost_.bytes};
    for (const Bucket& bucket : buckets_) {
        if (loaded.compilerStatistics.contains(bucket.plan->name)) continue;
        auto statistics = compilerStatistics(*device_, bucket.pipeline);
        if (!statistics.empty()) loaded.compilerStatistics[bucket.plan->name] = std::move(statistics);
    }
    return loaded;
}

// Labels are for captured frames only: in timed ones they would add to the CPU time.
void Renderer::beginLabel(VkCommandBuffer commands, const char* name) const {
    if (!labels_) return;
    const VkDebugUtilsLabelEXT label{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, .pLabelName = name};
    vkCmdBeginDebugUtilsLabelEXT(commands, &label);
}

void Renderer::endLabel(VkCommandBuffer commands) const {
    if (labels_) vkCmdEndDebugUtilsLabelEXT(commands);
}

}  // namespace drawbench
