// The worker's frame loop: it records, submits and times the frames of a Workload.
#pragma once

#include <array>
#include <span>

#include "protocol/messages.h"
#include "worker/clock.h"
#include "worker/gpu/device.h"

namespace drawbench {

enum class Mark : uint { FrameStart, CullEnd, FrameEnd };

// The timestamps of one frame in flight.
class Timestamps {
public:
    explicit Timestamps(const Device& device);

    void reset(VkCommandBuffer commands);
    // The timestamp is taken once all earlier commands have finished. Never write one inside a render pass, where a
    // tiler would time one tile.
    void write(VkCommandBuffer commands, Mark mark);
    // Call it after the frame's fence. Empty when the frame did not write that mark.
    std::optional<std::uint64_t> ticks(Mark mark) const;

private:
    static constexpr uint kMarks = 3;

    VkDevice device_;
    Owned<VkQueryPool> pool_;
    std::array<bool, kMarks> written_{};
};

// The time from one reading of the device's clock to a later one, across a wrap of its valid bits.
double elapsedMs(std::uint64_t fromTicks, std::uint64_t toTicks, const Capabilities& clock);

struct Frame {
    VkCommandBuffer commands = VK_NULL_HANDLE;
    // Which frame in flight this is. The GPU has finished with whatever the last frame in this slot wrote.
    uint slot = 0;
    uint cameraFrame = 0;
    // Null unless GPU time is being measured.
    Timestamps* timestamps = nullptr;

    void mark(Mark mark) const {
        if (timestamps != nullptr) timestamps->write(commands, mark);
    }
};

// Anything whose frames FrameLoop can record and time, such as a variant's Renderer or a Yardstick.
class Workload {
public:
    virtual ~Workload() = default;

    // Whether a frame's work depends on the one before; reset() forgets that one.
    virtual bool hasHistory() const { return false; }
    virtual void reset() {}
    // Does the frame's CPU work, such as culling and writing buffers. It runs even when the commands are reused.
    virtual void prepare(const Frame& /*frame*/) {}
    virtual void record(const Frame& frame) = 0;
    // A hash of what record() would write after the last prepare(). A slot whose commands have this hash already is
    // resubmitted without recording. If it is empty, every frame is recorded.
    virtual std::optional<std::uint64_t> commandsHash() const { return std::nullopt; }
};

// Submits a workload's frames and times them. The GPU is idle before and after each call.
class FrameLoop {
public:
    explicit FrameLoop(const Device& device, HostClock clock = {});

    BlockSamples run(Workload& workload, Phase phase, std::span<const uint> frames);

    // Prepares and records one frame, and does not submit it.
    void rehearse(Workload& workload, uint cameraFrame) { record(workload, 0, cameraFrame, Marks::None); }

    // Starts each frame on a refresh, as a display would, and hands over each second's frames.
    void pace(Workload& workload, uint trackLength, const Sustain& request,
              const std::function<void(std::vector<PacedFrame>)>& onSecond);

private:
    struct Slot {
        explicit Slot(const Device& device) : commands(device), timestamps(device) {}

        Commands commands;
        Timestamps timestamps;
        std::optional<std::uint64_t> commandsHash;
    };

    // Serialised frames do not overlap on the GPU, so their timestamps give each one's whole latency.
    enum class Marks { None, Overlapping, Serialised };

    BlockSamples timeGpu(Workload& workload, std::span<const uint> frames);
    BlockSamples timeThroughput(Workload& workload, std::span<const uint> frames);
    static uint frameAt(const Workload& workload, std::span<const uint> frames, std::size_t step, std::size_t leadIn);
    void record(Workload& workload, std::size_t step, uint cameraFrame, Marks marks);
    void submit(Workload& workload, std::size_t step, uint cameraFrame, Marks marks);
    Slot& slotOf(std::size_t step) { return slots_[step % kFramesInFlight]; }

    const Device& device_;
    HostClock clock_;
    std::array<Slot, kFramesInFlight> slots_;
};

}  // namespace drawbench
