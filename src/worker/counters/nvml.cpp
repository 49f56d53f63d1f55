#include <cmath>

#include "worker/counters/counter.h"
#include "worker/system/library.h"

namespace drawbench {
namespace {

// As nvml.h lays out nvmlGpmMetricsGet_t. Its array has grown from release to release, so this one is longer than any.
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
class Nvml final : public Counter {
public:
    explicit Nvml(const Adapter& adapter) {
        for (const char* name : {"libnvidia-ml.so.1", "nvml.dll"})
            library_ = library_ != nullptr ? library_ : openLibrary(name);
        if (library_ == nullptr) throw std::runtime_error("its library was not found");
        call("nvmlInit_v2");
        call("nvmlDeviceGetHandleByUUID", uuidOf(adapter).c_str(), &device_);
        std::array<uint, 2> versionAndSupport{1, 0};
        call("nvmlGpmQueryDeviceSupport", device_, versionAndSupport.data());
        if (versionAndSupport[1] == 0) throw std::runtime_error("it needs a Hopper GPU or a later one");
        constexpr int kMemoryClock = 2;
        call("nvmlDeviceGetMemoryBusWidth", device_, &busBits_);
        call("nvmlDeviceGetMaxClockInfo", device_, kMemoryClock, &megahertz_);
        // They go with the process.
        for (void*& sample : request_.samples) call("nvmlGpmSampleAlloc", &sample);
    }

    void start() override { call("nvmlGpmSampleGet", device_, request_.samples[0]); }

    Traffic stop(double seconds) override {
        constexpr uint kDramBandwidth = 10;
        call("nvmlGpmSampleGet", device_, request_.samples[1]);
        MetricsRequest::Metric& share = request_.metrics[0] = {kDramBandwidth};
        call("nvmlGpmMetricsGet", &request_);
        if (share.status != 0 || !std::isfinite(share.value))
            throw std::runtime_error("it gave no value for DRAM bandwidth");
        return {share.value / 100 * peakBytesPerSecond() * seconds};
    }

    bool samplesRates() const override { return true; }
    double lagSeconds() const override { return 0.25; }
    double windowSeconds() const override { return 0.2; }
    double peakBytesPerSecond() const override { return busBits_ / 8.0 * megahertz_ * 2e6; }

private:
    static std::string uuidOf(const Adapter& adapter) {
        std::string text = "GPU";
        for (std::size_t index = 0; index < adapter.uuid.size(); ++index) {
            if (index == 0 || (index >= 4 && index <= 10 && index % 2 == 0)) text += '-';
            for (const int digit : {adapter.uuid[index] / 16, adapter.uuid[index] % 16})
                text += "0123456789abcdef"[digit];
        }
        return text;
    }

    template <class... Arguments>
    void call(const std::string& name, Arguments... arguments) const {
        const auto function = reinterpret_cast<int (*)(Arguments...)>(findSymbol(library_, name.c_str()));
        if (function == nullptr) throw std::runtime_error("this driver has no " + name);
        if (const int status = function(arguments...); status != 0)
            throw std::runtime_error(name + " gave error " + std::to_string(status));
    }

    void* library_ = nullptr;
    void* device_ = nullptr;
    uint busBits_ = 0;
    uint megahertz_ = 0;
    MetricsRequest request_;
};

}  // namespace

const CounterProvider kNvml{
    "NVML", [](const Adapter& adapter) { return adapter.vendor == 0x10de; },
    [](Device& device) -> std::unique_ptr<Counter> { return std::make_unique<Nvml>(device.adapter()); }};

}  // namespace drawbench
