#include "workflows/run/run.h"

#include <deque>
#include <mutex>
#include <nlohmann/json.hpp>
#include <ranges>

#include "base/parallel.h"
#include "plan/memory_estimate.h"
#include "workflows/run/run_builder.h"

namespace drawbench {
namespace {

// Nothing is timed during inspection, so a desktop card that has the memory inspects several scenarios at once.
std::vector<Inspections> inspectEach(const Gpu& gpu, const std::vector<const PreparedScenario*>& scenarios,
                                     const RunOptions& options) {
    constexpr unsigned kMostAtOnce = 6;
    std::uint64_t largestBytes = 0;
    for (const PreparedScenario* scenario : scenarios) {
        for (std::size_t index = 0; index < scenario->experiment().variants.size(); ++index) {
            if (const PlannedVariant* planned = scenario->planned(index))
                largestBytes = std::max(largestBytes, planned->estimatedBytes);
        }
    }
    const bool hasRoom =
        gpu.info.type == DeviceType::Discrete && largestBytes * kMostAtOnce <= usableMemory(gpu.info.capabilities);
    std::vector<Inspections> inspections(scenarios.size());
    std::vector<double> shares(scenarios.size());
    std::mutex reporting;
    parallelFor(
        static_cast<int>(scenarios.size()),
        [&](int index) {
            inspections[index] = inspect(gpu, *scenarios[index], [&](double share) {
                const std::scoped_lock lock(reporting);
                shares[index] = share;
                options.onProgress("checking pictures", mean(shares));
            });
        },
        hasRoom ? std::min(kMostAtOnce, threadCount()) : 1);
    return inspections;
}

// Scenarios that are timed in the same launches.
class Batch {
public:
    Batch(const Gpu& gpu, const std::vector<const PreparedScenario*>& prepared, const RunOptions& options)
        : gpu_(gpu), options_(options) {
        for (Inspections& inspections : inspectEach(gpu, prepared, options)) {
            if (!stop_) stop_ = inspections.stop;
            const TimedScenario& added =
                scenarios.emplace_back(*prepared[scenarios.size()], std::move(inspections), options, subjects);
            pairs.insert(pairs.end(), added.pairs().begin(), added.pairs().end());
        }
    }

    // At each interim check of the verdicts, the scenarios that `isSettled` holds for leave the launches, provided that
    // their budgets and claims are decided. That leaves the time to the others.
    std::vector<Run> run(PictureFiles& files, const std::function<bool(const TimedScenario&)>& isSettled) {
        MeasureOptions measuring = options_.forMeasuring();
        measuring.onInterimCheck = [&] {
            for (TimedScenario& scenario : scenarios) {
                if (scenario.isDecided() && isSettled(scenario)) scenario.settle();
            }
        };
        const MeasureResult measured = stop_ ? MeasureResult{.stop = stop_} : measure(gpu_, subjects, pairs, measuring);
        return scenarios | std::views::transform([&](const TimedScenario& scenario) {
                   return buildRun(gpu_, scenario, measured, options_, files);
               }) |
               std::ranges::to<std::vector>();
    }

    std::vector<Subject> subjects;
    std::vector<SubjectPair> pairs;
    std::deque<TimedScenario> scenarios;

private:
    const Gpu& gpu_;
    const RunOptions& options_;
    std::optional<Failure> stop_;
};

// A variant's keys in a fixed order, with each file's hash in place of its name.
std::map<std::string, Json> keysByContent(const Variant& variant, const std::map<std::string, std::string>& hashes) {
    std::map<std::string, Json> keys;
    const Json flat = variant.resolved->flatten();
    for (const auto& [key, value] : flat.items()) {
        const auto file =
            value.is_string() ? hashes.find(resolvePath("", value).lexically_normal().generic_string()) : hashes.end();
        keys[key] = file != hashes.end() ? Json(file->second) : value;
    }
    return keys;
}

std::multiset<std::string> contentsOf(const std::map<std::string, std::string>& hashes) {
    std::multiset<std::string> contents;
    for (const auto& [file, hash] : hashes) contents.insert(hash);
    return contents;
}

// The variants that both versions have and that may draw something else, each as its index in `after` and in `before`.
std::vector<std::pair<std::size_t, std::size_t>> changedVariants(const PreparedScenario& before,
                                                                 const PreparedScenario& after) {
    const auto hashesBefore = before.contentHashes();
    const auto hashesAfter = after.contentHashes();
    const auto haveSameKeys = [&](std::size_t now, std::size_t old) {
        return keysByContent(after.experiment().variants[now], hashesAfter) ==
               keysByContent(before.experiment().variants[old], hashesBefore);
    };
    // The baseline frames the default camera of every variant, so a change to it is a change to them all.
    const bool allChanged = contentsOf(hashesAfter) != contentsOf(hashesBefore) ||
                            !haveSameKeys(after.experiment().baseline, before.experiment().baseline);
    std::vector<std::pair<std::size_t, std::size_t>> changed;
    for (std::size_t now = 0; now < after.experiment().variants.size(); ++now) {
        const auto old = before.experiment().indexOf(after.experiment().variants[now].name);
        if (old && (allChanged || !haveSameKeys(now, *old))) changed.emplace_back(now, *old);
    }
    return changed;
}

}  // namespace

Run runScenario(const Gpu& gpu, const PreparedScenario& scenario, const RunOptions& options, PictureFiles& files) {
    return std::move(runTogether(gpu, {&scenario, 1}, options, files)[0]);
}

std::vector<Run> runTogether(const Gpu& gpu, std::span<const PreparedScenario> scenarios, const RunOptions& options,
                             PictureFiles& files) {
    std::vector<const PreparedScenario*> each;
    for (const PreparedScenario& scenario : scenarios) each.push_back(&scenario);
    return Batch(gpu, each, options).run(files, &TimedScenario::meetsGoal);
}

RunsAgainst runAgainst(const Gpu& gpu, const PreparedScenario& before, const PreparedScenario& after,
                       const std::vector<Timing>& gated, double margin, const RunOptions& options,
                       PictureFiles& files) {
    // The new version comes first, so its subjects have the indices of its variants.
    Batch batch(gpu, {&after, &before}, options);
    std::vector<SubjectPair> changed;
    for (const auto& [now, old] : changedVariants(before, after))
        changed.emplace_back(now, batch.scenarios.back().firstSubject() + old);
    batch.pairs.insert(batch.pairs.begin(), changed.begin(), changed.end());
    const auto ratioOf = [&](const SubjectPair& pair, Timing timing) {
        return compareTimes(batch.subjects[pair.first].samples, batch.subjects[pair.second].samples, timing, margin,
                            forGate(kVerdictAlpha, changed.size() * gated.size()));
    };
    const auto isJudged = [&](const SubjectPair& pair) {
        return std::ranges::all_of(gated, [&](Timing timing) {
            const auto ratio = ratioOf(pair, timing);
            return !ratio || isSlower(ratio->estimate, margin).has_value();
        });
    };
    // The two versions stop together, because each ratio needs both.
    std::vector<Run> runs = batch.run(files, [&](const TimedScenario& /*either*/) {
        return std::ranges::all_of(changed, isJudged) &&
               std::ranges::all_of(batch.scenarios, &TimedScenario::isDecided);
    });
    RunsAgainst both{.before = std::move(runs[1]), .after = std::move(runs[0])};
    for (const SubjectPair& pair : changed) {
        Ratios& ratios = both.after.variants[pair.first].against.emplace();
        for (const Timing timing : kTimings) {
            if (const auto ratio = ratioOf(pair, timing)) ratios[timing] = *ratio;
        }
    }
    return both;
}

Run stoppedRun(const Experiment& experiment, const DeviceInfo& device, const std::string& why) {
    return {.name = experiment.name,
            .scenario = experiment.document,
            .device = reportedDevice(device),
            .summary = "No variant ran.",
            .effort = {.partial = true, .coldLaunches = 0},
            .problems = {{ExitCode::RunFailed, why}}};
}

}  // namespace drawbench
