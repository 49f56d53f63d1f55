// Counts memory traffic on a Quest by running its own tool, ovrgpuprofiler, which prints rates once a second.
#include <future>
#include <sstream>

#include "worker/counters/counter.h"
#include "worker/system/shell.h"

namespace drawbench {
namespace {

constexpr std::array<std::string_view, 2> kNames{"Read Total (Bytes/sec)", "Write Total (Bytes/sec)"};

// Takes one number from each line that has this name: the one before the name, or else the one after the colon.
std::vector<double> numbersFor(const std::string& text, std::string_view name) {
    std::vector<double> numbers;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        const std::size_t place = line.find(name);
        double number = 0;
        if (place != std::string::npos &&
            std::istringstream(place > 0 ? line : line.substr(line.find(':') + 1)) >> number)
            numbers.push_back(number);
    }
    return numbers;
}

class OvrGpuProfiler final : public Counter {
public:
    OvrGpuProfiler() {
        const std::string metrics = runShell("timeout 10 ovrgpuprofiler -m").value_or("");
        // The metrics' IDs differ from one system to the next, so they are looked up by name.
        for (const std::string_view name : kNames) {
            const std::vector<double> ids = numbersFor(metrics, name);
            if (ids.empty()) throw std::runtime_error("it lists no \"" + std::string(name) + "\"");
            ids_ += (ids_.empty() ? "" : ",") + std::to_string(static_cast<int>(ids[0]));
        }
    }

    // `timeout` ends the tool on the device, where it could otherwise outlive a lost connection.
    void start() override {
        output_ = std::async(std::launch::async, runShell, "timeout 5 ovrgpuprofiler -r" + ids_ + "; true");
    }

    Traffic stop(double seconds) override {
        constexpr std::size_t kWarmUpSamples = 2;
        const std::string text = output_.get().value_or("");
        std::array<double, 2> bytes{};
        for (std::size_t side = 0; side < bytes.size(); ++side) {
            const std::vector<double> rates = numbersFor(text, kNames[side]);
            if (rates.size() <= kWarmUpSamples) throw std::runtime_error("it printed too few samples");
            for (const double rate : std::span(rates).subspan(kWarmUpSamples))
                bytes[side] += rate * seconds / static_cast<double>(rates.size() - kWarmUpSamples);
        }
        return {bytes[0] + bytes[1], bytes[1]};
    }

    bool samplesRates() const override { return true; }
    double windowSeconds() const override { return 4; }

private:
    std::string ids_;
    std::future<std::optional<std::string>> output_;
};

bool isInstalled(const Adapter& adapter) {
    return adapter.vendor == kQualcomm && runShell("command -v ovrgpuprofiler");
}

}  // namespace

const CounterProvider kOvrGpuProfiler{
    "ovrgpuprofiler", isInstalled,
    [](Device& /*device*/) -> std::unique_ptr<Counter> { return std::make_unique<OvrGpuProfiler>(); }};

}  // namespace drawbench
