#include "worker/counters/traffic_meter.h"

#include <cmath>
#include <future>

#include "worker/clock.h"
#include "worker/gpu/buffer.h"
#include "worker/host_log.h"

namespace drawbench {
namespace {

constexpr double kCopyTolerance = 0.1;
constexpr double kPollMs = 10;

// A buffer copy for the self-check. It is several times the size of the largest GPU caches, which are 128 MB on desktop
// cards and under 20 MB on phones.
class KnownCopy final : public Workload {
public:
    explicit KnownCopy(Device& device)
        : bytes_(std::min<VkDeviceSize>(device.adapter().info.type == DeviceType::Discrete ? 512 << 20 : 96 << 20,
                                        device.capabilities().memoryBytes / 8)),
          from_(device, bytes_, 0, MemoryUse::Device, "known copy"),
          to_(device, bytes_, 0, MemoryUse::Device, "known copy") {
        // The source is filled with noise, because some GPUs compress what they store.
        std::vector<uint> noise(1 << 18);
        std::ranges::generate(noise, [next = 0U]() mutable { return hashBits(++next); });
        const Buffer seed = uploadBuffer(device, noise, 0, "noise");
        std::vector<VkBufferCopy> regions;
        for (VkDeviceSize offset = 0; offset < bytes_; offset += seed.size())
            regions.push_back({0, offset, std::min(seed.size(), bytes_ - offset)});
        runNow(device, [&](VkCommandBuffer commands) {
            vkCmdCopyBuffer(commands, *seed, *from_, size32(regions), regions.data());
        });
    }

    double bytesMoved() const { return 2 * static_cast<double>(bytes_); }

    void record(const Frame& frame) override {
        const VkBufferCopy whole{.size = bytes_};
        barrier(frame.commands, kTransferWrite, kTransferWrite);
        vkCmdCopyBuffer(frame.commands, *from_, *to_, 1, &whole);
    }

private:
    VkDeviceSize bytes_;
    Buffer from_;
    Buffer to_;
};

class Counted final : public Workload {
public:
    Counted(Workload& workload, Counter& counter) : workload_(workload), counter_(counter) {}

    void prepare(const Frame& frame) override { workload_.prepare(frame); }
    void record(const Frame& frame) override {
        counter_.beginFrame(frame.commands);
        workload_.record(frame);
        counter_.endFrame(frame.commands);
        counter_.poll();
    }

private:
    Workload& workload_;
    Counter& counter_;
};

}  // namespace

std::vector<CounterProvider> providersFor(const Adapter& adapter) {
    std::vector providers{kNvml, kPerformanceQuery, kMali, kOvrGpuProfiler};
#ifndef _WIN32
    providers.insert(providers.begin(), kKgsl);
#endif
    std::erase_if(providers, [&](const CounterProvider& provider) { return !provider.isPresent(adapter); });
    return providers;
}

TrafficMeter::TrafficMeter(Device& device, FrameLoop& loop, std::span<const CounterProvider> providers) : loop_(loop) {
    std::string obstacles;
    for (const CounterProvider& provider : providers) {
        try {
            logToHost(std::string("trying the counter ") + provider.name);
            counter_ = provider.open(device);
            selfCheck(device);
            info_.name = provider.name;
            return;
        } catch (const std::runtime_error& error) {
            counter_.reset();
            obstacles += std::string(obstacles.empty() ? "" : "; ") + provider.name + ": " + error.what();
        }
    }
    info_ = {.obstacle = obstacles};
}

void TrafficMeter::startSettled() const {
    sleepMs(counter_->lagSeconds() * 1000);
    counter_->start();
}

void TrafficMeter::selfCheck(Device& device) {
    startSettled();
    const double start = wallMs();
    while (wallMs() - start < counter_->windowSeconds() * 1000) {
        sleepMs(kPollMs);
        counter_->poll();
    }
    const double seconds = (wallMs() - start) / 1000;
    const Traffic idle = counter_->stop(seconds);
    idlePerSecond_ = {idle.bytes / seconds, idle.writtenBytes.value_or(0) / seconds};

    KnownCopy copy(device);
    const double reading = measure(copy, std::array{0U}).bytes / copy.bytesMoved();
    if (!(std::abs(reading - 1) <= kCopyTolerance))
        throw std::runtime_error("it read " + std::to_string(std::lround(reading * 100)) + "% of a copy of known size");
    info_ = {.copyReading = reading,
             .idleBytesPerSecond = idlePerSecond_.bytes,
             .peakBytesPerSecond = counter_->peakBytesPerSecond()};
}

Traffic TrafficMeter::measure(Workload& workload, std::span<const uint> frames) {
    loop_.run(workload, Phase::Prime, frames.first(1));
    Counted counted(workload, *counter_);
    std::size_t drawn = 0;
    const auto draw = [&] {
        loop_.run(counted, Phase::Prime, frames.subspan(drawn++ % frames.size(), 1));
        counter_->frameFinished();
        counter_->poll();
    };
    const auto whileDrawing = [&](const auto& call) {
        if (!counter_->samplesRates()) return call();
        auto result = std::async(std::launch::async, call);
        while (result.wait_for(std::chrono::seconds(0)) != std::future_status::ready) draw();
        return result.get();
    };
    whileDrawing([&] { startSettled(); });
    drawn = 0;
    const double start = wallMs();
    const auto elapsed = [&] { return (wallMs() - start) / 1000; };
    while (elapsed() < counter_->windowSeconds() || drawn % frames.size() != 0) draw();
    const double measuredSeconds = elapsed();
    const Traffic all = whileDrawing([&] { return counter_->stop(measuredSeconds); });
    // `drawn` includes the frames drawn while a sampled rate was being read, so count only the measured time's share.
    const double share = counter_->samplesRates() ? measuredSeconds / elapsed() : 1;
    const auto perFrame = [&](double bytes, double idleRate) {
        return std::max(0.0, bytes - idleRate * measuredSeconds) / (static_cast<double>(drawn) * share);
    };
    Traffic traffic{perFrame(all.bytes, idlePerSecond_.bytes)};
    if (all.writtenBytes)
        traffic.writtenBytes =
            std::min(traffic.bytes, perFrame(*all.writtenBytes, idlePerSecond_.writtenBytes.value_or(0)));
    return traffic;
}

}  // namespace drawbench
