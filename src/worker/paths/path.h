#pragma once

#include "worker/paths/encoder.h"

namespace drawbench {

// The frame function puts a barrier between one stage and the next.
enum class CullStage { Reset, Cells, Instances };

// One way of selecting and submitting instances. It serves every group of a plan that names its PathKind; passes,
// pipelines, barriers and timestamps belong to the Renderer.
class RenderPath {
public:
    virtual ~RenderPath() = default;

    // The frame's CPU work before recording: culling, sorting, uploading.
    virtual void select(uint slot, const CullView& view) = 0;

    // True when cull() and draw() record the same commands in every frame, which may then be kept.
    virtual bool repeatsCommands() const { return false; }

    virtual bool uses(CullStage /*stage*/) const { return false; }
    virtual void cull(VkCommandBuffer /*commands*/, CullStage /*stage*/) const {}

    // Draws one bucket, or the several that form a sorted run. Two-pass stereo calls it once for each eye.
    virtual void draw(Encoder& encoder, std::span<const Bucket> run) = 0;

    // Adds what the encoder cannot know about one eye of the last frame. The GPU is idle.
    virtual void tally(FrameCounts& counts) const = 0;
};

// The plan must outlive the path.
std::unique_ptr<RenderPath> createPerDrawPath(Loader& loader, const Plan& plan);
std::unique_ptr<RenderPath> createInstancedPath(Loader& loader, const Plan& plan);
std::unique_ptr<RenderPath> createMergedPath(Loader& loader, const Plan& plan);
std::unique_ptr<RenderPath> createIndirectPath(Loader& loader, const Plan& plan);

// A path's state for each of its groups, found by the group's place in the plan.
template <class State>
class GroupStates {
public:
    // Calls State(loader, plan, group, the buckets of that group).
    GroupStates(Loader& loader, const Plan& plan, PathKind kind) : places_(plan.groups.size()) {
        std::vector<std::vector<uint>> buckets(plan.groups.size());
        for (uint index = 0; index < plan.buckets.size(); ++index) buckets[plan.buckets[index].group].push_back(index);
        for (std::size_t group = 0; group < plan.groups.size(); ++group) {
            if (plan.groups[group].path != kind) continue;
            places_[group] = states_.size();
            states_.emplace_back(loader, plan, plan.groups[group], buckets[group]);
        }
    }

    State& of(const Bucket& bucket) { return states_[places_[bucket.plan->group]]; }
    auto begin() { return states_.begin(); }
    auto end() { return states_.end(); }
    auto begin() const { return states_.begin(); }
    auto end() const { return states_.end(); }

private:
    std::vector<std::size_t> places_;
    std::vector<State> states_;
};

// For each run of `cellsPerChunk` cells, the most instances that any frame of the plan can draw from it. Lists of this
// size cannot overflow, and cost memory for what can be seen and not for what exists.
std::vector<uint> visibleCapacities(const Plan& plan, const InstanceStore& store, const SelectionRules& rules,
                                    std::size_t cellsPerChunk);

}  // namespace drawbench
