// The interface that every path (per-draw, instanced, merged, indirect) implements, and the helpers that they share.
#pragma once

#include "worker/paths/encoder.h"

namespace drawbench {

// The stages of culling on the GPU, in order. The Renderer puts a barrier between one stage and the next.
enum class CullStage { Reset, Cells, FirstPass, Instances, Sort };

// Folds together everything that a frame's commands depend on.
class CommandsHash {
public:
    void add(std::uint64_t value) {
        // The constants are SplitMix64's.
        state_ = (state_ + value + 0x9e3779b97f4a7c15U) * 0xbf58476d1ce4e5b9U;
        state_ ^= state_ >> 31U;
    }
    std::uint64_t value() const { return state_; }

private:
    std::uint64_t state_ = 0;
};

// One way of selecting and submitting instances. It serves every group of a plan that names its PathKind; passes,
// pipelines, barriers and timestamps belong to the Renderer.
class RenderPath {
public:
    virtual ~RenderPath() = default;

    // The frame's CPU work before recording: culling, sorting, uploading. Returns the bytes uploaded. The GPU may still
    // be using what the last two calls wrote, and no earlier one's. Without a call, a frame draws the last selection
    // again.
    virtual std::uint64_t select(const CameraFrame& camera) = 0;

    // Forgets earlier frames. The GPU is idle.
    virtual void reset() {}

    // Hashes all that cull() and draw() would record from the last select(), so that unchanged commands can be reused.
    virtual void describeCommands(CommandsHash& hash) const = 0;

    virtual bool uses(CullStage /*stage*/, Selection /*selection*/) const { return false; }
    virtual void cull(VkCommandBuffer /*commands*/, CullStage /*stage*/, Selection /*selection*/) const {}

    // Draws one bucket, or the several that form a sorted run. Two-pass stereo calls it once for each eye.
    virtual void draw(Encoder& encoder, std::span<const Bucket> run) = 0;

    // Adds the last frame's work that the encoder cannot know. The GPU is idle.
    virtual void readCounts(Captured& /*frame*/) const {}

    // For a frame that was recorded and not submitted: adds the indices that the GPU's culling would have each bucket
    // draw. They may differ from the GPU's at a rounding error, and occlusion is left out.
    virtual void predictIndices(std::span<std::uint64_t> /*indicesDrawn*/) const {}
};

// One selection (camera, sun or occluders) of one group's instances, and the buckets that draw it.
struct Source {
    const GroupPlan* group = nullptr;
    Selection selection = Selection::Camera;
    SelectionRules rules{};
    std::vector<uint> buckets;
};

std::vector<Source> sourcesOf(const Plan& plan, PathKind kind);

// The instance's transform in this frame, with wind and bending applied if its group moves.
inline Transform posed(const Transform& transform, const GroupPlan& group, const CameraFrame& camera) {
    return group.moves() ? leaning(transform, group.motion, camera.timeAndRange.x, camera.walker) : transform;
}

// A path's state for each selection of each of its groups.
template <class State>
class GroupStates {
public:
    // Calls State(loader, plan, source, extra...).
    template <class... Extra>
    GroupStates(Loader& loader, const Plan& plan, PathKind kind, Extra&... extra) : places_(plan.buckets.size()) {
        for (const Source& source : sourcesOf(plan, kind)) {
            for (const uint bucket : source.buckets) places_[bucket] = states_.size();
            states_.emplace_back(loader, plan, source, extra...);
        }
    }

    State& of(const Bucket& bucket) { return states_[places_[bucket.index]]; }
    auto begin() { return states_.begin(); }
    auto end() { return states_.end(); }
    auto begin() const { return states_.begin(); }
    auto end() const { return states_.end(); }

private:
    std::vector<std::size_t> places_;
    std::vector<State> states_;
};

// The most instances that any frame of the plan can draw from these cells of the store. A list of this size cannot
// overflow, and costs memory for what can be seen and not for what exists.
uint visibleCapacity(const Plan& plan, const Source& source, const InstanceStore& store, std::span<const Cell> cells);

}  // namespace drawbench
