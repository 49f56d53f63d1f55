#pragma once

#include "worker/frame_loop.h"
#include "worker/passes/depth_pyramid.h"
#include "worker/passes/post_pass.h"
#include "worker/paths/path.h"
#include "worker/tallies.h"

namespace drawbench {

// One variant loaded on the GPU. It records the whole frame, and owns the passes and barriers that all paths share.
class Renderer final : public Workload {
public:
    Renderer(Resources& resources, Plan plan);
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    bool hasHistory() const override { return plan_.hasHistory(); }
    void reset() override;
    void prepare(const Frame& frame) override;
    void record(const Frame& frame) override;
    std::optional<std::uint64_t> commandsHash() const override;

    // Draws one frame, with debug labels, and reads back its picture and counts.
    Captured capture(FrameLoop& loop, uint cameraFrame, Readback readback = Readback::Pixels);

    // The counts of these frames, which are recorded and not submitted.
    CountedFrames count(FrameLoop& loop, std::span<const uint> cameraFrames);

    const Plan& plan() const { return plan_; }
    Loaded loaded() const;
    uint trackLength() const { return size32(plan_.frames); }

private:
    struct Material {
        std::vector<std::shared_ptr<const void>> textures;
        DescriptorSet set;
    };

    // The buckets of one RenderPath::draw() call: a single one, or several that are sorted together.
    struct Run {
        RenderPath* path;
        std::span<const Bucket> buckets;
    };

    struct CullStep {
        CullStage stage;
        Selection selection;
        const RenderPath* path;
    };

    static constexpr uint kSunView = 2;

    VkBufferView viewOf(std::optional<uint> tally) const;
    void loadFrameConstants(Loader& loader);
    void loadBuckets(Loader& loader);
    void loadPaths(Loader& loader);
    void planCulling();
    const RenderPass& passOf(PassKind kind) const;
    // Each frame in flight has constants for three views: the eyes (0 and 1) and the sun.
    uint constantsIndex(uint slot, uint view) const { return slot * (kSunView + 1) + view; }
    void writeConstants(uint slot, uint view, const CameraFrame& camera);
    void recordCulling(const Frame& frame, std::span<const CullStep> steps, bool last) const;
    void recordPass(const Frame& frame, PassKind kind);
    FrameCounts countsWith(std::span<const std::uint64_t> indicesDrawn, FrameCounts counts) const;
    void beginLabel(VkCommandBuffer commands, const char* name) const;
    void endLabel(VkCommandBuffer commands) const;

    Plan plan_;
    Device* device_ = nullptr;
    VkPipelineLayout computeLayout_ = VK_NULL_HANDLE;
    VkPipelineLayout plainLayout_ = VK_NULL_HANDLE;
    std::optional<Tallies> tallies_;
    std::optional<DescriptorSet> computeTally_;
    std::shared_ptr<const SceneTarget> target_;
    std::optional<PostPass> post_;
    std::unique_ptr<DepthTarget> shadowMap_;
    std::unique_ptr<DepthPyramid> pyramid_;
    Buffer frameConstants_;
    std::vector<DescriptorSet> frameSets_;
    Buffer bucketConstants_;
    std::vector<Material> materials_;

    std::vector<Bucket> buckets_;
    std::map<PathKind, std::unique_ptr<RenderPath>> paths_;
    std::vector<Run> runs_;
    // The culling that runs before the occluders are drawn, and the culling that runs after.
    std::vector<CullStep> occluderSteps_;
    std::vector<CullStep> cullSteps_;
    // The camera frame that the current visible lists were culled for.
    const CameraFrame* selected_ = nullptr;
    bool culls_ = true;
    Cost cost_;
    bool labels_ = false;
    FrameCounts recorded_;
    std::vector<std::uint64_t> indicesDrawn_;
};

}  // namespace drawbench
