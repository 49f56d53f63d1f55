#include "worker/renderer.h"

#include <algorithm>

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

std::unique_ptr<RenderPath> createPath(PathKind kind, Loader& loader, const Plan& plan) {
    constexpr std::array kFactories{createPerDrawPath, createInstancedPath, createMergedPath, createIndirectPath};
    return kFactories.at(static_cast<uint>(kind))(loader, plan);
}

}  // namespace

Renderer::Renderer(Resources& resources, Plan plan) : plan_(std::move(plan)) {
    Loader loader(resources);
    device_ = &loader.device();
    computeLayout_ = *loader.layouts().compute;
    plainLayout_ = *loader.layouts().material().pipeline;
    target_ = loader.target(plan_);
    if (plan_.post) post_.emplace(loader, *plan_.post, target_->colors());
    loadFrameConstants(loader);
    loadBuckets(loader);
    loadPaths(loader);
    cost_ = loader.bill();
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
        const MaterialLayout& layout = loader.layouts().material(plan.textures);
        Material& material = materials_.emplace_back(Material{.set = {*device_, layout.set}});
        material.set.write(0, {*bucketConstants_, index * kBucketStride, sizeof(BucketConstants)});
        for (const TextureBinding& binding : plan.textures) {
            const auto texture = loader.texture(binding.texture, plan.name);
            const auto sampler = loader.sampler(binding.sampler);
            material.set.write(binding.binding, **sampler, *texture->view);
            material.textures.insert(material.textures.end(), {texture, sampler});
        }

        const GraphicsRecipe recipe{plan.vertexShader.get(), plan.fragmentShader.get(), plan.state};
        Owned<VkPipeline>& pipeline = pipelines_[recipe];
        if (*pipeline == VK_NULL_HANDLE) {
            pipeline = loader.graphicsPipeline(target_->pass().shape(), *layout.pipeline, recipe);
            device_->name(VK_OBJECT_TYPE_PIPELINE, *pipeline, plan.name);
        }
        const bool baked = plan_.groups[plan.group].path == PathKind::Merged;
        buckets_.push_back({&plan, index, *pipeline, *layout.pipeline, *material.set,
                            baked ? nullptr : loader.mesh(plan.mesh, plan.name)});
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
    repeatsCommands_ = !paths_.empty() &&
                       std::ranges::all_of(paths_, [](const auto& entry) { return entry.second->repeatsCommands(); });
    for (const CullStage stage : {CullStage::Reset, CullStage::Cells, CullStage::Instances}) {
        if (std::ranges::any_of(paths_, [&](const auto& entry) { return entry.second->uses(stage); })) {
            cullStages_.push_back(stage);
        }
    }
}

void Renderer::prepare(const Frame& frame) {
    const CameraFrame& camera = plan_.frames.at(frame.cameraFrame);
    recorded_ = {};
    for (uint pass = 0; pass < target_->pass().runs(); ++pass) {
        // Without multiview, shaders read view 0.
        CameraFrame seen = camera;
        seen.views[0] = camera.views[pass];
        frameConstants_.mapped<FrameConstants>(constantsIndex(frame.slot, pass) * kFrameStride)->camera = seen;
        recorded_.uploadBytes += sizeof seen;
    }
    for (const auto& [kind, path] : paths_) path->select(frame.slot, camera.cull);
}

void Renderer::record(const Frame& frame) {
    if (!cullStages_.empty()) recordCulling(frame);
    for (uint pass = 0; pass < target_->pass().runs(); ++pass) recordScene(frame, pass);
    if (post_) {
        beginLabel(frame.commands, "post");
        recorded_.drawCalls += post_->record(frame.commands);
        endLabel(frame.commands);
    }
}

void Renderer::recordCulling(const Frame& frame) const {
    beginLabel(frame.commands, "cull");
    VkDescriptorSet constants = *frameSets_[constantsIndex(frame.slot, 0)];
    vkCmdBindDescriptorSets(frame.commands, VK_PIPELINE_BIND_POINT_COMPUTE, computeLayout_, kFrameSet, 1, &constants, 0,
                            nullptr);
    // The frame before may still be drawing from the lists.
    Access before{kDrawInput.stages | kCullOutput.stages, kCullOutput.access};
    for (const CullStage stage : cullStages_) {
        const bool resets = stage == CullStage::Reset;
        barrier(frame.commands, before,
                resets ? Access{kTransferWrite.stages | kCullOutput.stages, kTransferWrite.access | kCullOutput.access}
                       : kCullWork);
        for (const auto& [kind, path] : paths_) path->cull(frame.commands, stage);
        before = resets ? kTransferWrite : kCullOutput;
    }
    frame.mark(Mark::CullEnd);
    barrier(frame.commands, before, kDrawInput);
    endLabel(frame.commands);
}

void Renderer::recordScene(const Frame& frame, uint pass) {
    beginLabel(frame.commands, "scene");
    target_->pass().begin(frame.commands, pass, plan_.lighting.skyColor);
    Encoder encoder(frame.commands, plainLayout_);
    encoder.bindSet(kFrameSet, *frameSets_[constantsIndex(frame.slot, pass)]);
    for (const Run& run : runs_) {
        beginLabel(frame.commands, run.buckets.front().plan->name.c_str());
        run.path->draw(encoder, run.buckets);
        endLabel(frame.commands);
    }
    vkCmdEndRenderPass(frame.commands);
    endLabel(frame.commands);
    recorded_.drawCalls += encoder.drawCalls();
    recorded_.triangles = encoder.triangles();
}

Captured Renderer::capture(FrameLoop& loop, uint cameraFrame) {
    labels_ = device_->hasDebugUtils();
    loop.run(*this, Phase::Prime, {&cameraFrame, 1});
    labels_ = false;
    Captured captured = readPicture(*device_, post_ ? post_->colors() : target_->colors());
    captured.counts = recorded_;
    for (const auto& [kind, path] : paths_) path->tally(captured.counts);
    captured.counts.triangles *= plan_.target.views();
    return captured;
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
