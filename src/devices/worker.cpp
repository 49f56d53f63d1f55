#include "devices/worker.h"

#include <mutex>

#include "base/log.h"

namespace drawbench {
namespace {

template <class Expected>
Expected expect(WorkerLink& link) {
    Reply reply = link.receive();
    if (const auto* failure = std::get_if<Failure>(&reply)) throwFailure(*failure);
    if (!std::holds_alternative<Expected>(reply)) throw DeviceError("the worker sent a reply of the wrong kind");
    return std::get<Expected>(std::move(reply));
}

void logDevice(const DeviceInfo& device) {
    const Capabilities& can = device.capabilities;
    logLine("GPU {}: {}, driver {}, Vulkan {}", device.index, device.name, device.driver, device.vulkanVersion);
    logLine("  memory: {} MB, {} MB in one allocation, {} MB on the host, {} MB for varyings (0 is no limit)",
            can.memoryBytes / 1'000'000, can.maxAllocationBytes / 1'000'000, can.hostMemoryBytes / 1'000'000,
            can.maxVaryingBytes / 1'000'000);
    logLine(
        "  limits: target {}, texture {}, workgroup {}, anisotropy {}, mip bias {}, uniform alignment {}, sample "
        "counts {:#x}, readable depth sample counts {:#x}",
        can.maxTargetSize, can.maxTextureSize, can.maxWorkgroupSize, can.maxAnisotropy, can.maxMipBias,
        can.uniformAlignment, can.sampleCounts, can.sampledDepthCounts);
    logLine(
        "  features: multiview {}, multi-draw {}, subgroup ballot {}, ASTC {}, BC {}, foveation {}, blending of floats "
        "{}, compiler statistics {}, atomics in fragment shaders {}",
        can.multiview, can.multiDraw, can.subgroupBallot, can.astcTextures, can.bcTextures, can.foveation,
        can.blendsFloats, can.compilerStatistics, can.fragmentAtomics);
    logLine("  measuring: {}-bit timestamps of {} ns, thread clock {}, GPU clock {}, governor {} ms, memory counter {}",
            can.timestampBits, can.timestampPeriodNs, can.threadClock, can.gpuClock, can.governorMs,
            can.mayCountTraffic);
}

}  // namespace

Worker::Worker(const Gpu& gpu) : link_(gpu.connect()) {
    link_->send(OpenDevice{gpu.info.index, gpu.validate});
    if (expect<Devices>(*link_).list.at(0).name != gpu.info.name)
        throw DeviceError("the list of GPUs changed during the run");
}

Loaded Worker::load(uint slot, const Plan& plan) {
    link_->send(Load{slot, plan});
    return expect<Loaded>(*link_);
}

void Worker::load(const LoadYardsticks& request) {
    link_->send(request);
    expect<Loaded>(*link_);
}

Captured Worker::capture(const Capture& request) {
    link_->send(request);
    return expect<Captured>(*link_);
}

Surveyed Worker::survey(const Survey& request) {
    link_->send(request);
    return expect<Surveyed>(*link_);
}

CountedFrames Worker::countFrames(const CountFrames& request) {
    link_->send(request);
    return expect<CountedFrames>(*link_);
}

void Worker::run(const std::vector<Block>& blocks, const std::function<void(std::size_t, BlockSamples)>& onBlock) {
    link_->send(RunBlocks{blocks});
    for (std::size_t index = 0; index < blocks.size(); ++index) onBlock(index, expect<BlockSamples>(*link_));
}

Conditions Worker::conditions() {
    link_->send(ReadConditions{});
    return expect<Conditions>(*link_);
}

CounterInfo Worker::openCounter() {
    link_->send(OpenCounter{});
    return expect<CounterInfo>(*link_);
}

Traffic Worker::readCounter(const ReadCounter& request) {
    link_->send(request);
    return expect<Traffic>(*link_);
}

void Worker::sustain(const Sustain& request, const std::function<void(PacedSecond)>& onSecond) {
    link_->send(request);
    for (uint second = 0; second < request.seconds; ++second) onSecond(expect<PacedSecond>(*link_));
}

std::vector<Gpu> gpusBehind(const std::function<std::unique_ptr<WorkerLink>()>& connect, bool validate) {
    // Starting Vulkan takes a third of a second on some drivers, so the worker that lists the GPUs is the first launch
    // too.
    struct Source {
        std::function<std::unique_ptr<WorkerLink>()> connect;
        std::unique_ptr<WorkerLink> spare;
        std::mutex mutex;
    };
    const auto source = std::make_shared<Source>();
    source->connect = connect;
    const Devices devices = againIfWorkerDies([&] {
        source->spare = connect();
        source->spare->send(ListDevices{validate});
        return expect<Devices>(*source->spare);
    });
    const auto reuse = [source] {
        std::unique_lock lock(source->mutex);
        std::unique_ptr<WorkerLink> link = std::move(source->spare);
        lock.unlock();
        return link ? std::move(link) : source->connect();
    };
    std::vector<Gpu> gpus;
    for (const DeviceInfo& info : devices.list) {
        logDevice(info);
        gpus.push_back({info, reuse, validate});
    }
    return gpus;
}

Held askDeviceLock(WorkerLink& link, const Request& request) {
    link.send(request);
    return expect<Held>(link);
}

}  // namespace drawbench
