#pragma once

#include "worker/paths/indirect/visible_lists.h"

namespace drawbench {

// All that culling writes for one frame, and the draws that read it. Each frame in flight has its own, so that no
// frame's culling waits for an earlier one's drawing.
class FrameLists {
public:
    // `meshes` has each bucket's part of the shared mesh. The plan and the chunks must outlive this object.
    FrameLists(Loader& loader, const Plan& plan, const std::deque<Chunk>& chunks, std::span<const Source> sources,
               std::span<const DrawRecord> meshes);

    // Leaves the chunks that are out of view out of this frame's commands.
    void skipHiddenChunks(const CameraFrame& camera);
    void describeCommands(CommandsHash& hash) const;

    bool uses(CullStage stage, Selection selection) const;
    void cull(VkCommandBuffer commands, CullStage stage, Selection selection) const;
    void draw(Encoder& encoder, const Bucket& bucket, const GpuMesh& mesh) const;
    // Reads back what the GPU drew.
    void readCounts(const CameraFrame& camera, Captured& frame) const;

private:
    // One chunk's lists for one selection, and whether the chunk is in view in this frame.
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

    void loadPipelines(Loader& loader, const VisibleLists& lists);
    void planCalls();
    void resetRecords(VkCommandBuffer commands) const;

    Device& device_;
    const Plan& plan_;
    VkPipelineLayout layout_;
    std::deque<Culled> culled_;
    Buffer initialRecords_;
    Buffer records_;
    DescriptorSet resetSet_;
    std::map<const Shader*, VkPipeline> pipelines_;
    // The calls that each bucket makes, by bucket index.
    std::vector<std::vector<Call>> calls_;
};

}  // namespace drawbench
