// Counts memory traffic on NVIDIA GPUs through NVML, their management library.
#include <cmath>

#include "worker/counters/counter.h"
#include "worker/system/nvml.h"

namespace drawbench {
namespace {

// Mirrors nvmlGpmMetricsGet_t in NVIDIA's nvml.h. Its array grows from release to release, so this one is longer than
// any of them.
struct MetricsRequest {
    struct Metric {
        uint id;
        int status;
        double value;
        std::array<const char*, 3> names;
    };
    uint version = 1;
    uint count = 1;
    std::array<void*, 2> samples{};
    std::array<Metric, 1024> metrics{};
};

// GPU performance monitoring gives DRAM traffic as a share of the peak, on Hopper and later.
class NvmlCounter final : public Counter {
public:
    explicit NvmlCounter(const Adapter& adapter) : nvml_(adapter) {
        std::array<uint, 2> versionAndSupport{1, 0};
        nvml_.call("nvmlGpmQueryDeviceSupport", nvml_.device(), versionAndSupport.data());
        if (versionAndSupport[1] == 0) throw std::runtime_error("it needs a Hopper GPU or a later one");
        constexpr int kMemoryClock = 2;
        nvml_.call("nvmlDeviceGetMemoryBusWidth", nvml_.device(), &busBits_);
        nvml_.call("nvmlDeviceGetMaxClockInfo", nvml_.device(), kMemoryClock, &megahertz_);
        // The samples are never freed: they are released when the process ends.
        for (void*& sample : request_.samples) nvml_.call("nvmlGpmSampleAlloc", &sample);
    }

    void start() override { nvml_.call("nvmlGpmSampleGet", nvml_.device(), request_.samples[0]); }

    Traffic stop(double seconds) override {
        constexpr uint kDramBandwidth = 10;
        nvml_.call("nvmlGpmSampleGet", nvml_.device(), request_.samples[1]);
        MetricsRequest::Metric& share = request_.metrics[0] = {kDramBandwidth};
        nvml_.call("nvmlGpmMetricsGet", &request_);
        if (share.status != 0 || !std::isfinite(share.value))
            throw std::runtime_error("it gave no value for DRAM bandwidth");
        return {share.value / 100 * peakBytesPerSecond() * seconds};
    }

    bool samplesRates() const override { return true; }
    double lagSeconds() const override { return 0.25; }
    double windowSeconds() const override { return 0.2; }
    double peakBytesPerSecond() const override { return busBits_ / 8.0 * megahertz_ * 2e6; }

private:
    Nvml nvml_;
    uint busBits_ = 0;
    uint megahertz_ = 0;
    MetricsRequest request_;
};

}  // namespace

const CounterProvider kNvml{
    "NVML", [](const Adapter& adapter) { return adapter.vendor == kNvidia; },
    [](Device& device) -> std::unique_ptr<Counter> { return std::make_unique<NvmlCounter>(device.adapter()); }};

}  // namespace drawbench
