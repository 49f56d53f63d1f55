#pragma once

#include "worker/paths/indirect/chunk.h"
#include "worker/paths/instance_window.h"
#include "worker/paths/path.h"

namespace drawbench {

// The instances of one chunk that survive culling for one selection (camera, sun or occluders): a GPU list for each LOD
// of each group, and the dispatches that fill those lists.
class VisibleLists {
public:
    // A bucket's draw from these lists.
    struct Draw {
        uint bucket = 0;
        // The index of its DrawRecord in the frame's buffer of records.
        uint record = 0;
        const InstanceWindow* window = nullptr;
    };

    // `sources` has an entry for each slice, null where the selection leaves it out. `meshes` has each bucket's part of
    // the shared mesh. Appends its draws to `records`, in the state that each frame starts from.
    VisibleLists(Loader& loader, const Plan& plan, const Chunk& chunk, std::span<const Source* const> sources,
                 std::span<const DrawRecord> meshes, std::vector<DrawRecord>& records);

    // Writes the descriptor sets. Call it once all records have been uploaded to one buffer.
    void connect(const Buffer& records);

    Selection selection() const { return selection_; }
    const std::vector<Draw>& draws() const { return draws_; }
    bool mayBeVisible(const CameraFrame& camera) const;

    // Null when the stage has nothing to do.
    ShaderRef shaderFor(CullStage stage) const;
    // The caller must have bound the pipeline of shaderFor(stage).
    void dispatch(VkCommandBuffer commands, CullStage stage) const;

    // The total length of the lists, from the records that a frame left. Throws if a list overflowed.
    std::uint64_t instancesIn(std::span<const DrawRecord> records) const;

    // The bytes of the cells and instances that culling reads, and of the survivors that it writes. Occlusion and
    // sorting are left out.
    std::uint64_t bytesToCull(const CameraFrame& camera, std::uint64_t survivors) const;

private:
    struct List {
        uint slice = 0;
        uint start = 0;
        uint capacity = 0;
        uint lod = 0;
        // The record that holds its length; 0 until there is one.
        uint head = 0;
        bool sorted = false;
        bool farFirst = false;
        const InstanceWindow* window = nullptr;
    };

    GroupConstants addLists(const Source* source, uint slice);
    void addWindows(const Loader& loader);
    void addRecords(std::span<GroupConstants> groups, std::span<const Source* const> sources,
                    std::span<const DrawRecord> meshes, std::vector<DrawRecord>& records);
    void sort(VkCommandBuffer commands) const;
    uint mostCells() const { return chunk_.stream ? chunk_.stream->mostCells() : chunk_.cellCount; }

    const Plan& plan_;
    const Chunk& chunk_;
    Selection selection_ = Selection::Camera;
    VkPipelineLayout layout_;
    bool hasCellPass_;
    std::vector<List> lists_;
    uint listed_ = 0;
    std::vector<Draw> draws_;
    uint firstRecord_ = 0;
    uint recordCount_ = 0;
    VkBuffer records_ = VK_NULL_HANDLE;
    Buffer groups_;
    Buffer survivingCells_;
    Buffer visible_;
    std::deque<InstanceWindow> windows_;
    DescriptorSet cellSet_;
    DescriptorSet instanceSet_;
};

}  // namespace drawbench
