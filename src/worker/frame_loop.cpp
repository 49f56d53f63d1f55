#include "worker/frame_loop.h"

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

FrameLoop::FrameLoop(const Device& device, HostClock clock)
    : device_(device), clock_(clock), slots_{Slot(device), Slot(device), Slot(device)} {}

BlockSamples FrameLoop::run(Workload& workload, Phase phase, std::span<const uint> frames) {
    workload.reset();
    if (phase == Phase::Gpu) return timeGpu(workload, frames);
    if (phase == Phase::Throughput) return timeThroughput(workload, frames);
    for (std::size_t step = 0; step < frames.size(); ++step) {
        submit(workload, step, frames[step], Marks::None);
        slotOf(step).commands.wait();
    }
    return {};
}

// The camera frame to draw at this step. Frame intervals lag behind recording, so the lead-in uses the block's last
// frames, and the intervals then cover each frame once.
uint FrameLoop::frameAt(const Workload& workload, std::span<const uint> frames, std::size_t step, std::size_t leadIn) {
    if (step < leadIn && workload.hasHistory()) {
        // With history, the lead-in is the frames just before the block. Those that are recorded before the first
        // submit all show the same frame, so that none evicts cells that another streamed in.
        const auto before = static_cast<uint>(std::min<std::size_t>(leadIn - step, kFramesInFlight));
        return std::max(frames[0], before) - before;
    }
    return frames[(step + leadIn * (frames.size() - 1)) % frames.size()];
}

void FrameLoop::record(Workload& workload, std::size_t step, uint cameraFrame, Marks marks) {
    Slot& slot = slotOf(step);
    Frame frame{VK_NULL_HANDLE, static_cast<uint>(step % kFramesInFlight), cameraFrame,
                marks != Marks::None ? &slot.timestamps : nullptr};
    workload.prepare(frame);
    const auto recorded = std::exchange(slot.commandsHash, workload.commandsHash());
    // In the first steps, a slot still holds another block's commands.
    if (step >= kFramesInFlight && recorded && recorded == slot.commandsHash) return;
    frame.commands = slot.commands.begin(slot.commandsHash.has_value());
    if (marks != Marks::None) slot.timestamps.reset(frame.commands);
    frame.mark(Mark::FrameStart);
    // Nothing of this frame may start before the mark, which itself waits for the frame before.
    if (marks == Marks::Serialised)
        barrier(frame.commands, {VK_PIPELINE_STAGE_ALL_COMMANDS_BIT}, {VK_PIPELINE_STAGE_ALL_COMMANDS_BIT});
    workload.record(frame);
    frame.mark(Mark::FrameEnd);
    slot.commands.end();
}

void FrameLoop::submit(Workload& workload, std::size_t step, uint cameraFrame, Marks marks) {
    record(workload, step, cameraFrame, marks);
    slotOf(step).commands.submit();
}

// Step 0 leads in: it refills the caches after another variant, and keeps the GPU busy while step 1 is recorded.
BlockSamples FrameLoop::timeGpu(Workload& workload, std::span<const uint> frames) {
    const Capabilities& clock = device_.capabilities();
    const std::size_t steps = frames.size() + 1;
    BlockSamples samples{.clocks = {.frames = static_cast<uint>(steps)}};
    std::uint64_t previousEnd = 0;
    const auto collect = [&](std::size_t step) {
        const double waitStart = clock_.wallMs();
        slotOf(step).commands.wait();
        samples.clocks.waitingMs += clock_.wallMs() - waitStart;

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

    const double blockStart = clock_.wallMs();
    for (std::size_t step = 0; step < steps + kFramesInFlight; ++step) {
        if (step >= kFramesInFlight) collect(step - kFramesInFlight);
        if (step < steps) submit(workload, step, frameAt(workload, frames, step, 1), Marks::Serialised);
    }
    samples.clocks.wallMs = clock_.wallMs() - blockStart;
    // A software renderer's wait includes its turn for a busy CPU, which says nothing about its clock.
    if (device_.adapter().info.isSoftware()) samples.clocks.waitingMs = 0;
    return samples;
}

// A frame's interval runs from getting a free slot to getting the next. The first frames are submitted together, so the
// queue starts full and the first interval is already that of the slowest stage. Filled one frame at a time, it would
// show the CPU's rate for as long as the CPU needs to get ahead of a slightly slower GPU.
BlockSamples FrameLoop::timeThroughput(Workload& workload, std::span<const uint> frames) {
    BlockSamples samples;
    samples.cpuMs.reserve(frames.size());
    samples.frameMs.reserve(frames.size());
    // For a workload with history, the frames in flight at the first interval must be those that really precede it.
    const std::size_t leadIn = workload.hasHistory() ? 2 * kFramesInFlight - 1 : kFramesInFlight;
    for (std::size_t step = 0; step < kFramesInFlight; ++step)
        record(workload, step, frameAt(workload, frames, step, leadIn), Marks::None);
    for (Slot& slot : slots_) slot.commands.submit();
    slotOf(0).commands.wait();

    double slotFreeAt = clock_.wallMs();
    for (std::size_t step = kFramesInFlight; step < frames.size() + leadIn; ++step) {
        const double cpuStart = clock_.cpuMs();
        submit(workload, step, frameAt(workload, frames, step, leadIn), Marks::None);
        const double cpuEnd = clock_.cpuMs();
        slotOf(step + 1).commands.wait();
        const double lastFreeAt = std::exchange(slotFreeAt, clock_.wallMs());
        if (step < leadIn) continue;
        samples.cpuMs.push_back(static_cast<float>(cpuEnd - cpuStart));
        samples.frameMs.push_back(static_cast<float>(slotFreeAt - lastFreeAt));
    }
    for (Slot& slot : slots_) slot.commands.wait();
    return samples;
}

void FrameLoop::pace(Workload& workload, uint trackLength, const Sustain& request,
                     const std::function<void(std::vector<PacedFrame>)>& onSecond) {
    const Marks marks = device_.capabilities().timestampBits > 0 ? Marks::Overlapping : Marks::None;
    std::vector<PacedFrame> finished;
    uint second = 0;
    const auto finishSecondsBefore = [&](uint later) {
        for (; second < later; ++second) onSecond(std::exchange(finished, {}));
    };
    // Each frame in flight, with the second in which it started.
    std::array<std::optional<std::pair<PacedFrame, uint>>, kFramesInFlight> inFlight;
    const auto collect = [&](std::size_t step) {
        slotOf(step).commands.wait();
        const auto started = std::exchange(inFlight[step % kFramesInFlight], std::nullopt);
        if (!started) return;
        finishSecondsBefore(started->second);
        finished.push_back(started->first);
        if (marks == Marks::None) return;
        const Timestamps& stamps = slotOf(step).timestamps;
        finished.back().gpuMs =
            static_cast<float>(elapsedMs(stamps.ticks(Mark::FrameStart).value_or(0),
                                         stamps.ticks(Mark::FrameEnd).value_or(0), device_.capabilities()));
    };
    run(workload, Phase::Prime, std::array{0U});

    const double start = clock_.wallMs();
    const double refreshes = std::ceil(request.seconds * 1000.0 / request.periodMs - 1e-6);
    double nextRefresh = 0;
    std::size_t step = 0;
    for (;; ++step) {
        collect(step);
        // A frame that is late by under half a period still catches its refresh.
        const double refresh = std::max(nextRefresh, std::round((clock_.wallMs() - start) / request.periodMs));
        if (refresh >= refreshes) break;
        clock_.sleepMs(start + refresh * request.periodMs - clock_.wallMs());
        const auto cameraFrame = static_cast<uint>(static_cast<std::uint64_t>(refresh) % trackLength);
        const double cpuStart = clock_.cpuMs();
        submit(workload, step, cameraFrame, marks);
        const PacedFrame frame{cameraFrame, static_cast<float>(clock_.cpuMs() - cpuStart), 0,
                               static_cast<uint>(refresh - nextRefresh)};
        inFlight[step % kFramesInFlight] = {frame, static_cast<uint>(refresh * request.periodMs / 1000 + 1e-9)};
        nextRefresh = refresh + 1;
    }
    for (std::size_t later = 1; later < kFramesInFlight; ++later) collect(step + later);
    if (!finished.empty()) finished.back().missed += static_cast<uint>(refreshes - nextRefresh);
    finishSecondsBefore(request.seconds);
}

}  // namespace drawbench
