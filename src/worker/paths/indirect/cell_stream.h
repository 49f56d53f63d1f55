#pragma once

#include <unordered_map>

#include "worker/resources.h"

namespace drawbench {

// Streams one group's cells (runs of neighbouring instances) through a GPU pool of fixed size. It keeps those around
// the camera in every direction, so that turning loads nothing.
class CellStream {
public:
    // Throws TooLarge, with the size, when some frame of the plan needs more than the group's budget.
    CellStream(Loader& loader, const Plan& plan, const GroupPlan& group);

    const Buffer& instances() const { return pool_; }
    // This buffer has a table of the needed cells for each frame in flight. This frame's starts at firstCell().
    const Buffer& cells() const { return tables_; }
    uint firstCell() const { return static_cast<uint>(update_ % kFramesInFlight) * size32(slots_); }
    uint cellCount() const { return cellCount_; }
    uint mostCells() const { return size32(slots_); }

    // Uploads the cells that this frame needs and the pool lacks. Returns the bytes written.
    std::uint64_t update(const CameraFrame& camera);
    void reset();

private:
    struct Slot {
        const Cell* cell = nullptr;
        std::uint64_t lastUsed = 0;
    };

    template <class Visit>
    void forEachNeeded(const CameraFrame& camera, const Visit& visit) const;
    uint evict();

    Device& device_;
    const GroupPlan& group_;
    std::shared_ptr<const InstanceStore> store_;
    bool castsShadows_;
    float reachSquared_ = 0;
    Buffer pool_;
    Buffer tables_;
    std::vector<Slot> slots_;
    std::unordered_map<const Cell*, uint> resident_;
    std::vector<const Cell*> missing_;
    // The slot at which evict() resumes its search.
    uint nextToEvict_ = 0;
    uint cellCount_ = 0;
    std::uint64_t update_ = kFramesInFlight;
    // The GPU has finished with this update and all before it.
    std::uint64_t finished_ = 0;
};

}  // namespace drawbench
