#include "workflows/capacity/count_search.h"

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/log.h"
#include "base/text.h"
#include "measure/warm_up.h"
#include "plan/varyings.h"
#include "results/frame_rate.h"

namespace drawbench {
namespace {

constexpr double kMostInstances = 1e9;
// The search ends when a count that fits and one that does not are within this factor.
constexpr double kPrecision = 1.05;
constexpr int kMostProbes = 20;
// One probe changes the count by at most this factor.
constexpr double kLargestStep = 8;
// A probe that is over the budget by less than this factor may only have met a hitch.
constexpr double kClearMiss = 4;
constexpr std::size_t kLeastProbeFrames = 8;
// An interval that starts within the budget and ends this far over it is too wide to be of use.
constexpr double kNoisyEnd = 1.5;

// Every measurement here gives the share of the frame budget that a count uses: at most 1 if it fits, and infinity if
// it could not be drawn.
class CountSearch {
public:
    CountSearch(const Gpu& gpu, const PreparedScenario& scenario, const Variant& variant, const std::string& layer,
                double fps, const RunOptions& options)
        : gpu_(gpu),
          scenario_(scenario),
          variant_(variant),
          layer_(layer),
          fps_(fps),
          options_(options),
          warmUp_(gpu.info) {}

    FoundCount run() {
        const double probed = found_.count = bracket();
        worker_.reset();
        // A probe is only one short timing in one launch, so the count steps down until fresh launches agree with it.
        for (int misses = 0; found_.count >= 1; ++misses) {
            const double used = confirm(found_.count);
            if (used <= 1) {
                found_.budgetUsed = roundedTo(used, 3);
                break;
            }
            if (std::isfinite(used)) found_.limit = {};
            found_.count = std::floor(found_.count / std::clamp(used * kPrecision, kPrecision, 2.0) /
                                      std::pow(kPrecision, misses));
        }
        found_.tooNoisy = found_.tooNoisy && found_.count < probed / 2;
        return found_;
    }

private:
    // Returns the largest count that a probe found to fit.
    double bracket() {
        double fits = 0;
        double misses = kMostInstances + 1;
        double count = std::max(1U, recipeOf(variant_, layer_).count);
        for (int probes = 0; probes < kMostProbes && misses > std::max(fits * kPrecision, fits + 1); ++probes) {
            options_.onProgress("searching", static_cast<double>(probes) / kMostProbes);
            double used = probe(count);
            if (used > 1 && used < kClearMiss) used = std::min(used, probe(count));
            (used <= 1 ? fits : misses) = count;
            if (used > 1 && std::isfinite(used)) found_.limit = {};
            // The next guess takes time to be proportional to the count. It is not quite, so once both ends are known,
            // every other probe bisects, as does one whose guess falls outside them.
            count *= std::clamp(1 / used, 1 / kLargestStep, kLargestStep) * (used <= 1 ? kPrecision : 1 / kPrecision);
            if (fits > 0 && misses <= kMostInstances && (probes % 2 == 1 || count <= fits || count >= misses))
                count = std::sqrt(fits * misses);
            count = std::clamp(std::round(count), fits + 1, std::max(fits + 1, misses - 1));
        }
        if (fits >= kMostInstances) found_.limit = {CapacityBound::LargestCount};
        return fits;
    }

    double shareOfBudget(double frameMs, std::optional<double> gpuMs) const {
        return frameMsBesideCompositor(frameMs, gpuMs, variant_.scenario.target.compositorShare) * fps_ / 1000;
    }

    // Plans the count and times it. If it cannot be drawn, the reason becomes the limit.
    double measureCount(double count, const std::function<double(const PlannedVariant&)>& time) {
        PlannedVariant planned;
        try {
            planned = scenario_.plan(patched(variant_, patchForCount(scenario_, variant_, layer_, count)).scenario,
                                     View::Shaded);
            const double used = time(planned);
            logLine("{:.0f} instances use {:.3g} of the frame budget", count, used);
            return used;
        } catch (const Unsupported& refusal) {
            const bool tooLarge = refusal.failure().kind == FailureKind::TooLarge;
            found_.limit =
                tooLarge ? CapacityLimit{CapacityBound::Memory} : CapacityLimit{CapacityBound::Refusal, refusal.what()};
        } catch (const DeviceError& error) {
            worker_.reset();
            if (error.failure().kind == FailureKind::OutOfMemory) {
                found_.limit = {CapacityBound::Memory};
            } else if (varyingLimitHit(planned.plan, gpu_.info.capabilities)) {
                found_.limit = {CapacityBound::Varyings};
            } else if (std::exchange(lastFaultAt_, count) != count) {
                // A first fault at this count may be chance, so it is tried once more.
                return measureCount(count, time);
            } else {
                found_.limit = {CapacityBound::Fault};
                found_.fault = fmt::format("with {:.0f} instances, {}", count, error.what());
            }
        }
        logLine("{:.0f} instances cannot be drawn: {}", count, found_.limit.text());
        return HUGE_VAL;
    }

    // A quick timing in a worker that is kept from one probe to the next.
    double probe(double count) {
        return measureCount(count, [&](const PlannedVariant& planned) {
            if (!worker_) loadYardsticks(worker_.emplace(gpu_));
            Worker& worker = *worker_;
            worker.load(0, planned.plan);
            std::vector<uint> frames = timedFrames(planned.plan, gpu_.info, planned.plan.hasHistory(), 1);
            while (frames.size() < kLeastProbeFrames) frames.push_back(frames.back());
            warmUp_.run(worker, {{1000 / fps_, frames}});
            std::vector<double> frameMs;
            std::vector<double> cpuMs;
            worker.run({{0, Phase::Prime, {0}}}, [](std::size_t, const BlockSamples&) {});
            worker.run(blocksOf({0, Phase::Throughput, frames}, planned.plan.hasHistory()),
                       [&](std::size_t, const BlockSamples& samples) {
                           frameMs.insert(frameMs.end(), samples.frameMs.begin(), samples.frameMs.end());
                           cpuMs.insert(cpuMs.end(), samples.cpuMs.begin(), samples.cpuMs.end());
                       });
            // Among so few frames, the second slowest stands in for the 95th percentile.
            std::ranges::sort(frameMs);
            const double slowMs = frameMs.at(frameMs.size() - 2);
            // A probe has no GPU time, so it assumes that a CPU-bound frame leaves the compositor room.
            return shareOfBudget(slowMs, isCpuBound(median(cpuMs), median(frameMs), std::nullopt) ? 0 : slowMs);
        });
    }

    // A full measurement in fresh launches. It gives the upper end of the interval.
    double confirm(double count) {
        return measureCount(count, [&](const PlannedVariant& planned) {
            std::vector<Subject> subjects{{&planned.plan, planned.estimatedBytes, 1000 / fps_}};
            Subject& subject = subjects[0];
            subject.name = variant_.name;
            const auto usedAt = [&](double Interval::* end) {
                const auto endOf = [&](Timing timing) {
                    const auto interval = estimateTail(subject.samples, timing).value_or(Estimate{}).interval;
                    return interval ? std::optional(*interval.*end) : std::nullopt;
                };
                return shareOfBudget(endOf(Timing::Frame).value_or(0),
                                     timestampFault(subject.samples) ? std::nullopt : endOf(Timing::Gpu));
            };
            MeasureOptions measuring = options_.forMeasuring();
            measuring.onInterimCheck = [&] {
                subject.settled = usedAt(&Interval::high) <= 1 || usedAt(&Interval::low) > 1;
            };
            if (const auto stop = measure(gpu_, subjects, {}, measuring).stop) throwFailure(*stop);
            if (subject.failure) throwFailure(*subject.failure);
            found_.tooNoisy = found_.tooNoisy || (usedAt(&Interval::low) <= 1 && usedAt(&Interval::high) > kNoisyEnd);
            return usedAt(&Interval::high);
        });
    }

    const Gpu& gpu_;
    const PreparedScenario& scenario_;
    const Variant& variant_;
    const std::string& layer_;
    double fps_;
    const RunOptions& options_;
    WarmUp warmUp_;
    std::optional<Worker> worker_;
    FoundCount found_;
    double lastFaultAt_ = 0;
};

}  // namespace

const Recipe& recipeOf(const Variant& variant, const std::string& layer) {
    std::vector<std::string> names;
    for (const Layer& known : variant.scenario.layers) {
        if (known.level || !std::holds_alternative<Recipe>(known.placement)) continue;
        if (known.name == layer) return std::get<Recipe>(known.placement);
        names.push_back(known.name);
    }
    throw InputError("--layer: {} has no grid or scatter \"{}\"; {}", variant.name, layer, suggest(layer, names));
}

Json patchForCount(const PreparedScenario& scenario, const Variant& variant, const std::string& layer, double count) {
    const Recipe& recipe = recipeOf(variant, layer);
    const std::string prefix = "layers." + layer;
    Json patch{{prefix + ".count", jsonNumber(count)}};
    if (recipe.pattern == Pattern::Grid) {
        const double side = recipe.spacing * std::ceil(std::sqrt(std::max(1U, recipe.count)));
        patch[prefix + ".placement.spacing"] = jsonNumber(side / std::ceil(std::sqrt(std::max(count, 1.0))));
    } else {
        patch[prefix + ".placement.size"] = {jsonNumber(recipe.size.x), jsonNumber(recipe.size.y)};
    }
    patch.update(scenario.cameraPatch(variant));
    return patch;
}

FoundCount searchCount(const Gpu& gpu, const PreparedScenario& scenario, const Variant& variant,
                       const std::string& layer, double fps, const RunOptions& options) {
    const LoggedStep step("searching for the capacity of {}", variant.name);
    return CountSearch(gpu, scenario, variant, layer, fps, options).run();
}

}  // namespace drawbench
