// What host and worker say to each other. Each request gets one reply, except RunBlocks, which gets one per block,
// and Sustain, which gets one per second.
// Failure may replace any reply, and ends the request.
#pragma once

#include <map>

#include "protocol/device_info.h"
#include "protocol/plan.h"
#include "protocol/tally.h"

namespace drawbench {

struct ListDevices {
    bool validate = false;
};

struct OpenDevice {
    uint index = 0;
    bool validate = false;
};

// Loads a variant into a numbered slot of the worker, replacing what was there. Later requests name it by that slot.
struct Load {
    uint slot = 0;
    Plan plan;
};

// Blocks for these slots draw the yardsticks: fixed frames, whose times show how fast the machine is at the moment.
inline constexpr uint kCpuYardstickSlot = UINT32_MAX - 1;
inline constexpr uint kGpuYardstickSlot = UINT32_MAX;

struct LoadYardsticks {
    ShaderRef vertexShader;
    ShaderRef fragmentShader;
};

// How much of a captured frame's target is returned. Totals are the sums of a target that counts fragments.
enum class Readback : uint { Pixels, Totals, Nothing };

// Draws one frame of a slot, and returns its picture and counts.
struct Capture {
    uint slot = 0;
    uint frame = 0;
    // Also asks RenderDoc, which must have started the process, to record the frame into this file.
    std::string renderDocFile;
    Readback readback = Readback::Pixels;
};

// Estimates how much of each model the camera sees in each of these frames, with no GPU work.
struct Survey {
    uint slot = 0;
    std::vector<uint> frames;
    // For each of the plan's groups, the number of the model that its first LOD draws. Its other LODs have the numbers
    // that follow. Groups with the same numbers are summed.
    std::vector<uint> modelOfGroup;
};

// Records these frames without submitting them, and returns their counts. Where the GPU would cull, the CPU does it.
struct CountFrames {
    uint slot = 0;
    std::vector<uint> frames;
};

enum class Phase : uint {
    // Untimed frames, in which drivers finish compiling.
    Prime,
    // Measures GPU time with timestamps. Frames are queued, but do not overlap on the GPU.
    Gpu,
    // Measures CPU time and frame interval. Frames overlap freely, with no timestamps or extra barriers.
    Throughput,
};

// A short run of frames of one variant, timed together.
struct Block {
    uint slot = 0;
    Phase phase = Phase::Gpu;
    // The camera frames to draw and measure, in order. The worker draws untimed lead-in frames before them.
    std::vector<uint> frames;
};

struct RunBlocks {
    std::vector<Block> blocks;
};

// Draws along the camera's path, looping, at most one frame in each period.
struct Sustain {
    uint slot = 0;
    uint seconds = 0;
    double periodMs = 0;
};

struct ReadConditions {};

// Finds a hardware counter of memory traffic that correctly measures a buffer copy of known size.
struct OpenCounter {};

// Draws these frames repeatedly, and returns one frame's traffic as measured by the counter that OpenCounter found.
struct ReadCounter {
    uint slot = 0;
    std::vector<uint> frames;
};

// What to change on an Android device for as long as it is held.
struct DeviceSettings {
    bool fixedPerformance = false;
    bool keepAwake = false;
    // A Quest's GPU and CPU performance levels. A negative value leaves the level unchanged.
    int gpuLevel = -1;
    int cpuLevel = -1;
    // Turns on the kernel switch that lets a process read Adreno's counters.
    bool enableCounters = false;
    // Pauses a Quest's compositor, whose work would otherwise be included in every GPU time.
    bool pausesCompositor = false;
};

// Sent to the process that locks an Android device, and repeated as a heartbeat. The first one that finds the device
// free takes it and applies the settings.
struct Hold {
    DeviceSettings settings;
};

// Ends a Hold. The reply comes once the device's settings have been restored.
struct Release {};

using Request = std::variant<ListDevices, OpenDevice, Load, LoadYardsticks, Capture, Survey, CountFrames, RunBlocks,
                             Sustain, ReadConditions, OpenCounter, ReadCounter, Hold, Release>;

struct Devices {
    std::vector<DeviceInfo> list;
};

// The cost of a Load, counted as if this variant were the only one loaded.
struct Loaded {
    double setupMs = 0;
    std::uint64_t gpuMemoryBytes = 0;
    // The driver's shader statistics, by bucket name and then by "stage: statistic". Empty where it gives none.
    std::map<std::string, std::map<std::string, double>> compilerStatistics;
};

struct FrameCounts {
    std::uint64_t drawCalls = 0;
    std::uint64_t visibleInstances = 0;
    std::uint64_t triangles = 0;
    std::uint64_t uploadBytes = 0;
    // The bytes that culling on the GPU reads and writes.
    std::uint64_t cullBytes = 0;
};

struct CountedFrames {
    std::vector<FrameCounts> counts;
    // The indices that each bucket drew, summed over the eyes and over these frames.
    std::vector<std::uint64_t> indicesDrawn;
};

// How much of one model a frame has in view, whatever hides it.
struct InView {
    float instances = 0;
    // The screen area of their bounding spheres, summed, in whole screens.
    float area = 0;
};

struct Surveyed {
    // By model, and then by the frames that were asked for.
    std::vector<std::vector<InView>> models;
};

// A frame that was read back, with the eyes side by side. A pixel is four bytes of sRGB, or, from a target that counts
// fragments, its count as one float.
struct Captured {
    uint width = 0;
    uint height = 0;
    std::vector<std::uint8_t> pixels;
    FrameCounts counts;
    // The indices that each bucket drew, summed over the eyes.
    std::vector<std::uint64_t> indicesDrawn;
    // Totals of a counting target: fragments, and pixels with any fragment.
    double pixelSum = 0;
    double pixelsCovered = 0;
    // Some pixel reached the largest count that the format holds, so the sums are too low.
    bool saturated = false;
    // One for each of the plan's tallies.
    std::vector<Tally> tallies;
};

// A block's duration by the CPU's clock and by GPU timestamps, lead-in included, to check one against the other.
struct ClockCheck {
    double wallMs = 0;
    double waitingMs = 0;
    double gpuSpanMs = 0;
    double gpuBusyMs = 0;
    uint frames = 0;
};

// The times of one block, with one value per frame. Lists that the block's phase does not measure are empty.
struct BlockSamples {
    std::vector<float> cpuMs;
    std::vector<float> frameMs;
    std::vector<float> gpuMs;
    std::vector<float> cullMs;
    ClockCheck clocks;
    // The GPU's clock frequency at the end of the block, where the device reports it.
    std::optional<float> gpuClockMhz;
};

// The device's sensor readings. Each is empty where it cannot be read.
struct Conditions {
    std::optional<float> gpuClockMhz;
    std::optional<float> temperatureC;
    // Android's thermal status, from 0 (no throttling) to 6 (shutdown).
    std::optional<int> thermalStatus;
    std::optional<float> batteryPercent;
    std::optional<float> batteryC;

    bool throttled() const { return thermalStatus > 0; }
};

// One frame of a Sustain request.
struct PacedFrame {
    uint cameraFrame = 0;
    float cpuMs = 0;
    // Timed from the end of the previous frame, or from this one's start if that is later. 0 without timestamps.
    float gpuMs = 0;
    // Refreshes that passed with no new frame before this one.
    uint missed = 0;
};

struct PacedSecond {
    std::vector<PacedFrame> frames;
    Conditions conditions;
};

struct CounterInfo {
    // Empty when no counter can be trusted, and `obstacle` then says why.
    std::string name;
    std::string obstacle;
    // The traffic that it measured for a copy of known size, divided by the true amount.
    double copyReading = 0;
    double idleBytesPerSecond = 0;
    // 0 where the device does not report it.
    double peakBytesPerSecond = 0;
};

// Bytes moved between the GPU and its memory.
struct Traffic {
    double bytes = 0;
    // The part of `bytes` that was written. Empty where the counter cannot tell reads from writes.
    std::optional<double> writtenBytes;
};

// The reply to Hold and to Release.
struct Held {
    bool acquired = false;
    // The commands that the device refused.
    std::vector<std::string> refused;
};

// A line for the host's log. Any number of them may come before a reply.
struct LogLine {
    std::string text;
};

using Reply = std::variant<Devices, Loaded, Captured, Surveyed, CountedFrames, BlockSamples, PacedSecond, Conditions,
                           CounterInfo, Traffic, Held, Failure, LogLine>;

}  // namespace drawbench
