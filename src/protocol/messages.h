// What host and worker say to each other. Each request gets one reply, except RunBlocks, which gets one per block.
// Failure may replace any reply, and ends the request.
#pragma once

#include <map>

#include "protocol/device_info.h"
#include "protocol/plan.h"

namespace drawbench {

// Raise it with any change to a message or to a type inside one.
inline constexpr std::uint32_t kProtocolVersion = 1;

struct ListDevices {
    bool validate = false;
};

struct OpenDevice {
    uint index = 0;
    bool validate = false;
};

// Replaces whatever the slot held.
struct Load {
    uint slot = 0;
    Plan plan;
};

struct Capture {
    uint slot = 0;
    uint frame = 0;
    // Also asks RenderDoc, which must have started the process, to record the frame into this file.
    std::string renderDocFile;
};

enum class Phase : uint {
    // One untimed frame, in which drivers finish compiling.
    Prime,
    // Frames queued but not overlapping, with timestamps.
    Gpu,
    // Frames in flight, with nothing added.
    Throughput,
};

struct Block {
    uint slot = 0;
    Phase phase = Phase::Gpu;
    // The camera frames to draw and measure, in order. The worker adds its own lead-in.
    std::vector<uint> frames;
};

struct RunBlocks {
    std::vector<Block> blocks;
};

using Request = std::variant<ListDevices, OpenDevice, Load, Capture, RunBlocks>;

struct Devices {
    std::vector<DeviceInfo> list;
};

// As if this variant were the only one loaded.
struct Loaded {
    double setupMs = 0;
    std::uint64_t gpuMemoryBytes = 0;
    // By bucket name, then "stage: statistic". Empty where the driver gives none.
    std::map<std::string, std::map<std::string, double>> compilerStatistics;
};

struct FrameCounts {
    std::uint64_t drawCalls = 0;
    std::uint64_t visibleInstances = 0;
    std::uint64_t triangles = 0;
    std::uint64_t uploadBytes = 0;
};

// Eyes lie side by side. Pixels are in the target's ColorFormat.
struct Captured {
    uint width = 0;
    uint height = 0;
    std::vector<std::uint8_t> pixels;
    FrameCounts counts;
};

// A block as the host's clock and the GPU's saw it, lead-in included, to check one against the other.
struct ClockCheck {
    double wallMs = 0;
    double waitingMs = 0;
    double gpuSpanMs = 0;
    double gpuBusyMs = 0;
    uint frames = 0;
};

// One value per frame in the lists that the phase measures.
struct BlockSamples {
    std::vector<float> cpuMs;
    std::vector<float> frameMs;
    std::vector<float> gpuMs;
    std::vector<float> cullMs;
    ClockCheck clocks;
};

struct Failure {
    std::string message;
};

using Reply = std::variant<Devices, Loaded, Captured, BlockSamples, Failure>;

}  // namespace drawbench
