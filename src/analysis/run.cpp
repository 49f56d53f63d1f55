#include "analysis/run.h"

#include <chrono>
#include <nlohmann/json.hpp>
#include <thread>

#include "analysis/runner.h"

namespace drawbench {
namespace {

// Scenarios that are measured in the same launches.
class Batch {
public:
    Batch(const Gpu& gpu, const RunOptions& options, PictureFiles& files)
        : gpu_(gpu), options_(options), files_(files) {}

    // Returns its first subject.
    std::size_t add(const PreparedScenario& scenario) {
        const std::size_t first = subjects.size();
        runners_.emplace_back(gpu_, scenario, options_, files_).enlist(subjects, pairs);
        return first;
    }

    std::vector<Run> run(const MeasureOptions& measuring) {
        Effort effort{.stopped = runners_.back().stopped()};
        if (effort.stopped.empty()) effort = measure(gpu_, subjects, pairs, measuring);
        std::vector<Run> runs;
        runs.reserve(runners_.size());
        for (Runner& runner : runners_) runs.push_back(runner.finish(subjects, effort));
        return runs;
    }

    std::vector<Subject> subjects;
    std::vector<SubjectPair> pairs;

private:
    const Gpu& gpu_;
    const RunOptions& options_;
    PictureFiles& files_;
    std::deque<Runner> runners_;
};

}  // namespace

double secondsNow() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void sleepSeconds(double seconds) {
    std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
}

MeasureOptions RunOptions::forMeasuring(double margin) const {
    return {seconds,         margin, clock, [report = onProgress](double share) { report("measuring", share); },
            coolDownSeconds, wait};
}

Run runScenario(const Gpu& gpu, const PreparedScenario& scenario, const RunOptions& options, PictureFiles& files) {
    return std::move(runTogether(gpu, {&scenario, 1}, options, files)[0]);
}

std::vector<Run> runTogether(const Gpu& gpu, std::span<const PreparedScenario> scenarios, const RunOptions& options,
                             PictureFiles& files) {
    Batch batch(gpu, options, files);
    for (const PreparedScenario& scenario : scenarios) batch.add(scenario);
    return batch.run(options.forMeasuring(scenarios[0].experiment().margin));
}

std::vector<Run> runAgainst(const Gpu& gpu, const PreparedScenario& before, const PreparedScenario& after,
                            const std::vector<Timing>& gated, double margin, const RunOptions& options,
                            PictureFiles& files) {
    Batch batch(gpu, options, files);
    batch.add(after);
    const std::size_t firstOld = batch.add(before);
    const bool sameFiles = after.contentHashes() == before.contentHashes();
    std::vector<SubjectPair> changed;
    for (std::size_t index = 0; index < after.experiment().variants.size(); ++index) {
        const Variant& variant = after.experiment().variants[index];
        const auto old = before.experiment().indexOf(variant.name);
        // The baseline frames the camera of every variant.
        const auto same = [&](std::size_t now, std::size_t then) {
            return *after.experiment().variants[now].resolved == *before.experiment().variants[then].resolved;
        };
        if (old && !(sameFiles && same(index, *old) && same(after.experiment().baseline, before.experiment().baseline)))
            changed.emplace_back(index, firstOld + *old);
    }
    batch.pairs.insert(batch.pairs.begin(), changed.begin(), changed.end());
    const auto ratioOf = [&](const SubjectPair& pair, Timing timing) {
        return compareTimes(batch.subjects[pair.first].samples, batch.subjects[pair.second].samples, timing, margin,
                            changed.size() * gated.size());
    };
    MeasureOptions measuring = options.forMeasuring(margin);
    measuring.isSettled = [&] {
        return std::ranges::all_of(changed, [&](const SubjectPair& pair) {
            return std::ranges::all_of(gated, [&](Timing timing) {
                const auto ratio = ratioOf(pair, timing);
                return !ratio || isSlower(ratio->estimate, margin).has_value();
            });
        });
    };
    std::vector<Run> runs = batch.run(measuring);
    for (const SubjectPair& pair : changed) {
        Named<Ratio>& ratios = runs[0].variants[pair.first].against.emplace();
        for (const Timing timing : kTimings) {
            if (const auto ratio = ratioOf(pair, timing)) ratios.add(nameOf(timing), *ratio);
        }
    }
    std::swap(runs[0], runs[1]);
    return runs;
}

Run stoppedRun(const Experiment& experiment, const DeviceInfo& device, const std::string& why) {
    return {.name = experiment.name,
            .scenario = experiment.document,
            .device = device,
            .summary = "No variant ran.",
            .effort = {.stopped = why},
            .problems = {{ExitCode::RunFailed, why}}};
}

}  // namespace drawbench
