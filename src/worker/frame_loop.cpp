#include "worker/frame_loop.h"

#include <thread>

#include "worker/clock.h"

namespace drawbench {

Timestamps::Timestamps(const Device& device)
    : device_(*device),
      pool_(*device, vkCreateQueryPool, vkDestroyQueryPool,
            {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
             .queryType = VK_QUERY_TYPE_TIMESTAMP,
             .queryCount = kMarks},
            "create a query pool") {}

void Timestamps::reset(VkCommandBuffer commands) {
    vkCmdResetQueryPool(commands, *pool_, 0, kMarks);
    written_ = {};
}

void Timestamps::write(VkCommandBuffer commands, Mark mark) {
    vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, *pool_, static_cast<uint>(mark));
    written_[static_cast<uint>(mark)] = true;
}

std::optional<std::uint64_t> Timestamps::ticks(Mark mark) const {
    if (!written_[static_cast<uint>(mark)]) return std::nullopt;
    std::uint64_t value = 0;
    check(vkGetQueryPoolResults(device_, *pool_, static_cast<uint>(mark), 1, sizeof value, &value, sizeof value,
                                VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
          "read a timestamp");
    return value;
}

double elapsedMs(std::uint64_t fromTicks, std::uint64_t toTicks, const Capabilities& clock) {
    const std::uint64_t mask = ~std::uint64_t{0} >> (64 - clock.timestampBits);
    return static_cast<double>((toTicks - fromTicks) & mask) * clock.timestampPeriodNs / 1e6;
}

FrameLoop::FrameLoop(const Device& device) : device_(device), slots_{Slot(device), Slot(device)} {}

BlockSamples FrameLoop::run(Workload& workload, Phase phase, std::span<const uint> frames) {
    workload.reset();
    if (phase == Phase::Gpu) return timeGpu(workload, frames);
    if (phase == Phase::Throughput) return timeThroughput(workload, frames);
    for (std::size_t step = 0; step < frames.size(); ++step) {
        submit(workload, step, frames[step], false);
        slotOf(step).commands.wait();
    }
    return {};
}

// Intervals lag the GPU by a frame, so leading in with the block's last frames makes them cover each frame once.
uint FrameLoop::frameAt(const Workload& workload, std::span<const uint> frames, std::size_t step, std::size_t leadIn) {
    if (step < leadIn && workload.hasHistory()) return std::max(frames[0], 1U) - 1;
    return frames[(step + leadIn * (frames.size() - 1)) % frames.size()];
}

void FrameLoop::submit(Workload& workload, std::size_t step, uint cameraFrame, bool timed) {
    Slot& slot = slotOf(step);
    Frame frame{VK_NULL_HANDLE, static_cast<uint>(step % kFramesInFlight), cameraFrame,
                timed ? &slot.timestamps : nullptr};
    workload.prepare(frame);
    if (workload.repeatsCommands() && step >= kFramesInFlight) {
        slot.commands.resubmit();
        return;
    }
    frame.commands = slot.commands.begin(workload.repeatsCommands());
    if (timed) {
        slot.timestamps.reset(frame.commands);
        frame.mark(Mark::FrameStart);
        // Nothing of this frame may start before the mark, which itself waits for the frame before.
        barrier(frame.commands, {VK_PIPELINE_STAGE_ALL_COMMANDS_BIT}, {VK_PIPELINE_STAGE_ALL_COMMANDS_BIT});
    }
    workload.record(frame);
    frame.mark(Mark::FrameEnd);
    slot.commands.submit();
}

// Step 0 leads in: it refills the caches after another variant, and keeps the GPU busy while step 1 is recorded.
BlockSamples FrameLoop::timeGpu(Workload& workload, std::span<const uint> frames) {
    const Capabilities& clock = device_.capabilities();
    const std::size_t steps = frames.size() + 1;
    BlockSamples samples{.clocks = {.frames = static_cast<uint>(steps)}};
    std::uint64_t previousEnd = 0;
    const auto collect = [&](std::size_t step) {
        const double waitStart = wallMs();
        slotOf(step).commands.wait();
        samples.clocks.waitingMs += wallMs() - waitStart;

        const Timestamps& marks = slotOf(step).timestamps;
        const std::uint64_t start = marks.ticks(Mark::FrameStart).value_or(0);
        const std::uint64_t end = marks.ticks(Mark::FrameEnd).value_or(0);
        const double gpuMs = elapsedMs(start, end, clock);
        samples.clocks.gpuBusyMs += gpuMs;
        samples.clocks.gpuSpanMs += elapsedMs(step == 0 ? start : previousEnd, end, clock);
        previousEnd = end;
        if (step == 0) return;
        samples.gpuMs.push_back(static_cast<float>(gpuMs));
        if (const auto culled = marks.ticks(Mark::CullEnd)) {
            samples.cullMs.push_back(static_cast<float>(elapsedMs(start, *culled, clock)));
        }
    };

    const double blockStart = wallMs();
    for (std::size_t step = 0; step < steps + kFramesInFlight; ++step) {
        if (step >= kFramesInFlight) collect(step - kFramesInFlight);
        if (step < steps) submit(workload, step, frameAt(workload, frames, step, 1), true);
    }
    samples.clocks.wallMs = wallMs() - blockStart;
    // A software renderer's wait includes its turn for a busy CPU, which says nothing about its clock.
    if (device_.adapter().info.isSoftware()) samples.clocks.waitingMs = 0;
    return samples;
}

// A frame's interval runs from getting a free slot to getting the next. With two frames in flight that is the sustained
// rate from the third frame on, whichever of CPU and GPU is slower; a deeper queue would take longer to fill.
BlockSamples FrameLoop::timeThroughput(Workload& workload, std::span<const uint> frames) {
    static_assert(kFramesInFlight == 2);
    BlockSamples samples;
    samples.cpuMs.reserve(frames.size());
    samples.frameMs.reserve(frames.size());
    const std::size_t steps = frames.size() + kFramesInFlight;
    double slotFreeAt = 0;
    for (std::size_t step = 0; step < steps; ++step) {
        const double cpuStart = cpuMs();
        submit(workload, step, frameAt(workload, frames, step, kFramesInFlight), false);
        const double cpuEnd = cpuMs();
        slotOf(step + 1).commands.wait();
        const double now = wallMs();
        if (step >= kFramesInFlight) {
            samples.cpuMs.push_back(static_cast<float>(cpuEnd - cpuStart));
            samples.frameMs.push_back(static_cast<float>(now - slotFreeAt));
        }
        slotFreeAt = now;
    }
    slotOf(steps - 1).commands.wait();
    return samples;
}

void FrameLoop::pace(Workload& workload, uint trackLength, const Sustain& request,
                     const std::function<void(std::vector<PacedFrame>)>& onSecond) {
    const bool timed = device_.capabilities().timestampBits > 0;
    std::array<std::optional<PacedFrame>, kFramesInFlight> inFlight;
    std::vector<PacedFrame> finished;
    const auto collect = [&](std::size_t step) {
        slotOf(step).commands.wait();
        std::optional<PacedFrame> frame = std::exchange(inFlight[step % kFramesInFlight], std::nullopt);
        if (!frame) return;
        const Timestamps& marks = slotOf(step).timestamps;
        if (timed)
            frame->gpuMs =
                static_cast<float>(elapsedMs(marks.ticks(Mark::FrameStart).value_or(0),
                                             marks.ticks(Mark::FrameEnd).value_or(0), device_.capabilities()));
        finished.push_back(*frame);
    };
    run(workload, Phase::Prime, std::array{0U});

    const double start = wallMs();
    std::size_t step = 0;
    double nextRefresh = 0;
    uint missedAtEnd = 0;
    for (uint second = 0; second < request.seconds; ++step) {
        collect(step);
        // A frame that is late by under half a period still catches its refresh.
        const double refresh = std::max(nextRefresh, std::round((wallMs() - start) / request.periodMs));
        for (; second + 1 < request.seconds && refresh * request.periodMs >= (second + 1) * 1000.0; ++second)
            onSecond(std::exchange(finished, {}));
        if (const double end = std::ceil(request.seconds * 1000.0 / request.periodMs - 1e-6); refresh >= end) {
            missedAtEnd = static_cast<uint>(end - nextRefresh);
            break;
        }
        std::this_thread::sleep_for(
            std::chrono::duration<double, std::milli>(start + refresh * request.periodMs - wallMs()));
        const auto cameraFrame = static_cast<uint>(static_cast<std::uint64_t>(refresh) % trackLength);
        const double cpuStart = cpuMs();
        submit(workload, step, cameraFrame, timed);
        inFlight[step % kFramesInFlight] = {cameraFrame, static_cast<float>(cpuMs() - cpuStart), 0,
                                            static_cast<uint>(refresh - nextRefresh)};
        nextRefresh = refresh + 1;
    }
    collect(step + 1);
    if (!finished.empty()) finished.back().missed += missedAtEnd;
    onSecond(std::move(finished));
}

}  // namespace drawbench
