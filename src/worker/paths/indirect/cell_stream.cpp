#include "worker/paths/indirect/cell_stream.h"

#include <algorithm>

#include "worker/paths/indirect/cell_format.h"

namespace drawbench {
namespace {

// The distance from the camera to the farthest corner of the frustum.
float reachOf(const CullView& view) {
    float reach = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const vec4 side = view.planes[corner % 2];
        const vec4 end = view.planes[2];
        const vec4 top = view.planes[3 + corner / 2];
        const vec3 point = inverse(transpose(glm::mat3(side, end, top))) * -vec3(side.w, end.w, top.w);
        reach = std::max(reach, distance(point, vec3(view.origin)));
    }
    return reach * 1.001F;
}

}  // namespace

template <class Visit>
void CellStream::forEachNeeded(const CameraFrame& camera, const Visit& visit) const {
    store_->forEachCell(
        [&](vec3 low, vec3 high) {
            return distanceSquared(camera.cull, clamp(vec3(camera.cull.origin), low, high)) <= reachSquared_ ||
                   (castsShadows_ && boxMayBeVisible(camera.sunCull, group_.rules, low, high));
        },
        visit);
}

CellStream::CellStream(Loader& loader, const Plan& plan, const GroupPlan& group)
    : device_(loader.device()),
      group_(group),
      store_(loader.store(group)),
      castsShadows_(plan.shadowSize > 0),
      reachSquared_(std::min(group.rules.maxDistanceSquared, std::pow(reachOf(plan.frames[0].cull), 2.0F))) {
    std::uint64_t most = 1;
    for (const CameraFrame& frame : plan.frames) {
        std::uint64_t needed = 0;
        forEachNeeded(frame, [&](const Cell&) { ++needed; });
        most = std::max(most, needed);
    }
    const std::uint64_t cellBytes = kMaxCellInstances * bytesOf(group.format);
    const std::uint64_t slotBytes = cellBytes + kFramesInFlight * sizeof(Cell);
    const VkPhysicalDeviceLimits& limits = device_.adapter().limits;
    const std::uint64_t reachable =
        std::min<std::uint64_t>(limits.maxComputeWorkGroupCount[0], limits.maxStorageBufferRange / cellBytes);
    if (most > std::min(reachable, group.streamBytes / slotBytes)) {
        throw TooLarge("the cells of one layer around the camera need " + std::to_string(most * slotBytes / 1000 + 1) +
                       " kB, over " +
                       (most > reachable
                            ? "this device's limit"
                            : "its " + std::to_string(group.streamBytes / 1000) + " kB of indirect.streaming_mb"));
    }
    slots_.resize(std::min(reachable, group.streamBytes / slotBytes));
    constexpr VkBufferUsageFlags kStorage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
    pool_ = {device_, slots_.size() * cellBytes, kStorage, MemoryUse::Streamed, "streamed instances"};
    tables_ = {device_, slots_.size() * (slotBytes - cellBytes), kStorage, MemoryUse::Streamed, "streamed cells"};
}

std::uint64_t CellStream::update(const CameraFrame& camera) {
    finished_ = std::max(finished_, ++update_ - kFramesInFlight);
    Cell* const table = tables_.mapped<Cell>() + firstCell();
    cellCount_ = 0;
    const auto use = [&](const Cell& cell, uint slot) {
        slots_[slot] = {&cell, update_};
        table[cellCount_++] = {cell.low, slot * kMaxCellInstances, cell.high, cell.count};
    };
    missing_.clear();
    forEachNeeded(camera, [&](const Cell& cell) {
        if (const auto found = resident_.find(&cell); found != resident_.end()) {
            use(cell, found->second);
        } else {
            missing_.push_back(&cell);
        }
    });
    std::uint64_t bytes = 0;
    for (const Cell* cell : missing_) {
        const uint slot = resident_[cell] = evict();
        writeCell(*store_, *cell, group_.format,
                  pool_.mapped<std::byte>(bytesOf(group_.format) * kMaxCellInstances * slot));
        bytes += cell->count * bytesOf(group_.format);
        use(*cell, slot);
    }
    return bytes + cellCount_ * sizeof(Cell);
}

// Frees a slot that the GPU has finished with. If there is none, it waits for the GPU: the hitch that a game would
// have.
uint CellStream::evict() {
    for (std::size_t tried = 0; slots_[nextToEvict_].lastUsed > finished_;
         nextToEvict_ = (nextToEvict_ + 1) % size32(slots_)) {
        if (++tried != slots_.size()) continue;
        check(vkQueueWaitIdle(device_.queue()), "finish a frame");
        finished_ = update_ - 1;
    }
    resident_.erase(slots_[nextToEvict_].cell);
    return nextToEvict_;
}

void CellStream::reset() {
    std::ranges::fill(slots_, Slot{});
    resident_.clear();
    nextToEvict_ = 0;
}

}  // namespace drawbench
