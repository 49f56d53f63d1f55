#include "measure/warm_up.h"

#include "base/log.h"
#include "content/shaders/compiler.h"
#include "stats/estimates.h"

namespace drawbench {
namespace {

// The variants are drawn for this long between two timings of the yardstick.
constexpr double kStepMs = 25;
constexpr double kMostPatienceMs = 4800;
// A time that goes on falling is given up on after this many times the patience.
constexpr double kLongestInPatiences = 5;
// The yardstick's time has fallen only if it is shorter by this factor. Less is noise.
constexpr double kFall = 1.02;

ShaderRef builtIn(Stage stage, const char* file) {
    return std::make_shared<const Shader>(Shader{compileShader({stage, file}, {})});
}

}  // namespace

void loadYardsticks(Worker& worker) {
    static const LoadYardsticks shaders{builtIn(Stage::Vertex, "yardstick.vert"),
                                        builtIn(Stage::Fragment, "yardstick.frag")};
    worker.load(shaders);
}

bool WarmUp::run(Worker& worker, const std::vector<Pace>& slots, const std::function<void(uint)>& onSlot) {
    if (device_.isSoftware()) return true;
    const LoggedStep step("warming up");
    const bool timed = device_.capabilities.timestampBits > 0;
    const Block yardstick{kGpuYardstickSlot, timed ? Phase::Gpu : Phase::Throughput, {0, 0, 0}};
    // The yardstick's times since it last fell, starting with that fall's.
    std::vector<double> steady;
    double steadySinceMs = 0;
    double drawnMs = 0;
    for (uint turn = 0; drawnMs < kLongestInPatiences * patienceMs_; ++turn) {
        const uint slot = turn % static_cast<uint>(slots.size());
        const std::vector<uint> frames = framesLasting(slots[slot], kStepMs);
        double yardstickMs = 0;
        float megahertz = 0;
        onSlot(slot);
        worker.run({{slot, Phase::Throughput, frames}, yardstick}, [&](std::size_t block, const BlockSamples& samples) {
            if (block == 0) {
                drawnMs +=
                    std::max(1.0, medianOf(samples.frameMs) * static_cast<double>(frames.size() + kFramesInFlight));
            } else {
                yardstickMs = medianOf(timed ? samples.gpuMs : samples.frameMs);
                megahertz = samples.gpuClockMhz.value_or(settledMhz_);
            }
        });
        // NVIDIA's driver goes on reporting the idle clock for a moment, which would be recorded with the first rounds.
        if (yardstickMs <= settledMs_ * kFall && megahertz * kFall >= settledMhz_) return true;
        if (steady.empty() || yardstickMs * kFall < steady.front()) {
            steady.clear();
            steadySinceMs = drawnMs;
        }
        steady.push_back(yardstickMs);
        if (drawnMs - steadySinceMs < patienceMs_) continue;
        if (settledMs_ == 0 || median(steady) <= settledMs_ * kFall) {
            settledMs_ = median(steady);
            settledMhz_ = megahertz;
        }
        return true;
    }
    return false;
}

bool WarmUp::endedTooSoon(std::span<const double> roundsMs) {
    constexpr double kClearFall = 1.1;
    if (roundsMs.empty() || patienceMs_ >= kMostPatienceMs) return false;
    const auto lastThird = roundsMs.last((roundsMs.size() + 2) / 3);
    const double latestMs = medianOf(lastThird);
    if (latestMs * kClearFall >= settledMs_) return false;
    settledMs_ = latestMs;
    patienceMs_ *= 2;
    return true;
}

}  // namespace drawbench
