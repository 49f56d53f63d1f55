// What a worker reports about a GPU: its name, its driver, and the limits and features that the planner checks.
#pragma once

#include <cstdint>
#include <string>

namespace drawbench {

// In order of preference.
enum class DeviceType : std::uint32_t { Discrete, Integrated, Virtual, Other, Software };

struct Capabilities {
    std::uint64_t memoryBytes = 0;
    std::uint64_t maxAllocationBytes = 0;
    std::uint32_t maxTargetSize = 0;
    std::uint32_t maxTextureSize = 0;
    std::uint32_t uniformAlignment = 256;
    // A bit mask of the supported MSAA sample counts.
    std::uint32_t sampleCounts = 1;
    // 0 when the queue has no timestamps.
    std::uint32_t timestampBits = 0;
    float timestampPeriodNs = 0;
    float maxAnisotropy = 1;
    float maxMipBias = 0;
    // The RAM of the machine that the worker runs on.
    std::uint64_t hostMemoryBytes = UINT64_MAX;
    std::uint32_t maxWorkgroupSize = 128;
    // A bit mask of the sample counts at which shaders can read a depth image.
    std::uint32_t sampledDepthCounts = 1;
    // How long the GPU's frequency governor takes to follow a change of load. 0 unless that outlasts a timed block.
    float governorMs = 0;
    // What the vertex stage may write in one render pass before the device can be lost; 0 where there is no limit.
    std::uint64_t maxVaryingBytes = 0;
    // The device can blend into a target of 32-bit floats.
    bool blendsFloats = false;
    // Fragment shaders can use atomics, as on every device with the Android Baseline. Counting their work needs it.
    bool fragmentAtomics = false;
    bool subgroupBallot = false;
    bool multiDraw = false;
    bool multiview = false;
    bool bcTextures = false;
    bool astcTextures = false;
    bool foveation = false;
    bool compilerStatistics = false;
    // False where the thread's CPU clock is too coarse, and the wall clock stands in.
    bool threadClock = false;
    // The GPU's clock frequency can be read.
    bool gpuClock = false;
    // A provider of memory traffic counters is present. Only its self-check tells whether it works.
    bool mayCountTraffic = false;
};

// All empty for a local GPU.
struct AndroidInfo {
    std::string serial;
    std::string model;
    std::string abi;
    std::string release;
    // The name of the target preset that suits this device.
    std::string preset;
};

struct DeviceInfo {
    std::uint32_t index = 0;
    std::string name;
    DeviceType type = DeviceType::Other;
    std::string driver;
    std::string vulkanVersion;
    Capabilities capabilities;
    AndroidInfo android;

    bool isSoftware() const { return type == DeviceType::Software; }
};

}  // namespace drawbench
