#pragma once

#include "worker/frame_loop.h"
#include "worker/passes/post_pass.h"
#include "worker/paths/path.h"

namespace drawbench {

// One loaded variant, and the frame function that every path goes through.
class Renderer final : public Workload {
public:
    Renderer(Resources& resources, Plan plan);
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    void prepare(const Frame& frame) override;
    void record(const Frame& frame) override;
    bool repeatsCommands() const override { return repeatsCommands_; }

    // Draws one frame, with debug labels, and reads back its picture and counts.
    Captured capture(FrameLoop& loop, uint cameraFrame);

    Loaded loaded() const;
    uint trackLength() const { return size32(plan_.frames); }

private:
    struct Material {
        std::vector<std::shared_ptr<const void>> textures;
        DescriptorSet set;
    };

    struct Run {
        RenderPath* path;
        std::span<const Bucket> buckets;
    };

    void loadFrameConstants(Loader& loader);
    void loadBuckets(Loader& loader);
    void loadPaths(Loader& loader);
    uint constantsIndex(uint slot, uint pass) const { return slot * target_->pass().runs() + pass; }
    void recordCulling(const Frame& frame) const;
    void recordScene(const Frame& frame, uint pass);
    void beginLabel(VkCommandBuffer commands, const char* name) const;
    void endLabel(VkCommandBuffer commands) const;

    Plan plan_;
    Device* device_ = nullptr;
    VkPipelineLayout computeLayout_ = VK_NULL_HANDLE;
    VkPipelineLayout plainLayout_ = VK_NULL_HANDLE;
    std::shared_ptr<const SceneTarget> target_;
    std::optional<PostPass> post_;
    Buffer frameConstants_;
    std::vector<DescriptorSet> frameSets_;
    Buffer bucketConstants_;
    std::vector<Material> materials_;
    std::map<GraphicsRecipe, Owned<VkPipeline>> pipelines_;
    std::vector<Bucket> buckets_;
    std::map<PathKind, std::unique_ptr<RenderPath>> paths_;
    std::vector<Run> runs_;
    std::vector<CullStage> cullStages_;
    Cost cost_;
    bool repeatsCommands_ = false;
    bool labels_ = false;
    FrameCounts recorded_;
};

}  // namespace drawbench
