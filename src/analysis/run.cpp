#include "analysis/run.h"

#include <fmt/core.h>

#include <chrono>
#include <thread>

#include "analysis/budgets.h"
#include "analysis/metrics.h"
#include "analysis/notes.h"
#include "analysis/picture_judge.h"
#include "analysis/summary.h"
#include "analysis/sustain.h"
#include "base/error.h"
#include "stats/difference.h"

namespace drawbench {
namespace {

bool drawTheSame(const Inspection& a, const Inspection& b) {
    const auto work = [](const Inspection& of) {
        return std::tie(of.pictures, of.drawCalls, of.triangles, of.fragments, of.fragmentsPassed,
                        of.loaded.gpuMemoryBytes);
    };
    return work(a) == work(b);
}

class Runner {
public:
    Runner(const Gpu& gpu, const PreparedScenario& scenario, const RunOptions& options, PictureFiles& files)
        : gpu_(gpu),
          scenario_(scenario),
          experiment_(scenario.experiment()),
          options_(options),
          files_(files),
          inspections_(inspect(gpu, scenario, [&](double share) { options.onProgress("checking pictures", share); })),
          judge_(scenario, inspections_),
          run_{.name = experiment_.name, .scenario = experiment_.document, .device = gpu.info} {}

    Run finish() {
        measureTimes();
        for (std::size_t index = 0; index < subjects_.size(); ++index) {
            options_.onProgress("scoring pictures", static_cast<double>(index) / static_cast<double>(subjects_.size()));
            run_.variants.push_back(resultOf(index));
            for (const Pairing& pairing : experiment_.pairings) {
                if (pairing.variant == index && ran(index) && ran(pairing.baseline))
                    run_.comparisons.push_back(compare(pairing));
            }
        }
        for (std::size_t index = 0; index < subjects_.size(); ++index) {
            if (ran(index)) checkPicture(index);
            if (ran(index) && options_.sustainSeconds > 0 && run_.effort.stopped.empty()) sustainVariant(index);
            for (const Budget& budget : experiment_.budgets) {
                const auto problem =
                    checkBudget(budget, run_.variants[index], experiment_.variants[index].scenario.target, gpu_.info);
                if (problem) run_.problems.push_back(*problem);
            }
        }
        if (!run_.effort.stopped.empty())
            run_.problems.push_back({ExitCode::RunFailed, "the run is partial: " + run_.effort.stopped});
        addNotes();
        run_.summary = summarise(run_, subjects_, experiment_.baseline, experiment_.margin);
        return std::move(run_);
    }

private:
    bool ran(std::size_t index) const { return subjects_[index].plan != nullptr && !subjects_[index].failure; }

    void measureTimes() {
        subjects_.resize(experiment_.variants.size());
        for (std::size_t index = 0; index < subjects_.size(); ++index) {
            const PlannedVariant* planned = scenario_.planned(index);
            if (const Inspection* inspection = inspections_.of(index))
                subjects_[index] = {&planned->plan, planned->estimatedBytes, inspection->roughFrameMs};
            if (const auto* fault = std::get_if<std::string>(&inspections_.variants[index]))
                subjects_[index].failure = *fault;
        }
        std::vector<SubjectPair> pairs;
        pairs.reserve(experiment_.pairings.size());
        for (const Pairing& pairing : experiment_.pairings) pairs.emplace_back(pairing.variant, pairing.baseline);
        run_.effort.stopped = inspections_.stopped;
        if (inspections_.stopped.empty()) {
            const auto onProgress = [&](double share) { options_.onProgress("measuring", share); };
            run_.effort = measure(gpu_, subjects_, pairs,
                                  {options_.seconds, experiment_.margin, options_.clock, onProgress,
                                   options_.coolDownSeconds, options_.wait});
        }
        for (Subject& subject : subjects_) {
            if (subject.plan != nullptr && !subject.failure && subject.samples.empty())
                subject.failure = run_.effort.stopped;
            const double drift = driftOf(subject.samples);
            if (std::abs(drift - 1) > std::abs(run_.drift - 1)) run_.drift = drift;
        }
    }

    VariantResult resultOf(std::size_t index) {
        const Variant& variant = experiment_.variants[index];
        const Subject& subject = subjects_[index];
        VariantResult result{.name = variant.name, .axes = variant.axes};
        if (!ran(index)) {
            result.status = subject.failure ? Status::Failed : Status::Skipped;
            result.reason =
                subject.failure ? *subject.failure : std::get<Unsupported>(inspections_.variants[index]).what();
            if (subject.failure && result.reason != run_.effort.stopped)
                run_.problems.push_back({ExitCode::RunFailed, variant.name + ": " + result.reason});
            return result;
        }
        const PlannedVariant& planned = *scenario_.planned(index);
        const Inspection& inspection = *inspections_.of(index);
        const Evidence evidence{variant.scenario, planned,         gpu_.info,
                                inspection,       subject.samples, judge_.flipToReference(index)};
        result.width = planned.plan.target.width;
        result.height = planned.plan.target.height;
        result.checkedFrames = inspection.frames;
        result.empty = inspection.empty;
        result.pictureFile = files_.add(titleFor(variant.name), inspection.pictures.front());
        result.metrics = collectMetrics(evidence);
        result.samples = collectSamples(evidence);
        for (const auto& [name, cost] : planned.shaders) {
            const auto& statistics = inspection.loaded.compilerStatistics;
            result.shaders.add(name,
                               {cost.instructions, cost.textureSamples,
                                statistics.contains(name) ? statistics.at(name) : std::map<std::string, double>()});
        }
        result.notes = notesOnVariant(evidence);
        return result;
    }

    void sustainVariant(std::size_t index) {
        VariantResult& result = run_.variants[index];
        const auto keep = [&](PictureRef picture) {
            return files_.add(titleFor(result.name + "-worst"), std::move(picture));
        };
        try {
            sustain(gpu_, *subjects_[index].plan, experiment_.variants[index].scenario.target, options_, keep,
                    result.sustained.emplace());
        } catch (const DeviceError& error) {
            run_.problems.push_back({ExitCode::RunFailed, fmt::format("{}, sustained: {}", result.name, error.what())});
        } catch (const Stopped& stop) {
            run_.effort.stopped = stop.what();
        }
    }

    std::string titleFor(const std::string& name) const {
        const std::string& serial = gpu_.info.android.serial;
        return fmt::format("{}{}{}-{}", serial, serial.empty() ? "" : "-", experiment_.name, name);
    }

    bool changesNothing(const Pairing& pairing) const {
        return experiment_.variants[pairing.variant].pictureSignature !=
                   experiment_.variants[pairing.baseline].pictureSignature &&
               drawTheSame(*inspections_.of(pairing.variant), *inspections_.of(pairing.baseline)) &&
               scenario_.planned(pairing.variant)->shaders == scenario_.planned(pairing.baseline)->shaders;
    }

    Comparison compare(const Pairing& pairing) {
        Comparison comparison{experiment_.variants[pairing.variant].name, experiment_.variants[pairing.baseline].name,
                              pairing.axis};
        const Samples& variant = subjects_[pairing.variant].samples;
        const Samples& baseline = subjects_[pairing.baseline].samples;
        for (const Timing timing : kTimings) {
            if (timingFault(variant, timing, gpu_.info) || timingFault(baseline, timing, gpu_.info)) continue;
            const auto ratio = estimateRatio(variant, baseline, timing);
            const std::string doubt = clockDoubt(variant, baseline, timing);
            if (ratio)
                comparison.times.add(
                    nameOf(timing),
                    {*ratio, doubt.empty() ? judge(*ratio, experiment_.margin) : Verdict::Inconclusive, doubt});
        }
        if (const std::string doubt = clockDoubt(variant, baseline, Timing::Gpu); !doubt.empty()) {
            run_.notes.push_back(
                fmt::format("{} against {} has no verdict: {}.", comparison.variant, comparison.baseline, doubt));
        }
        if (comparison.times.find("frame_ms") == nullptr && run_.effort.stopped.empty()) {
            run_.notes.push_back(fmt::format("{} and {} do not fit in memory together, so their times have no verdict.",
                                             comparison.variant, comparison.baseline));
        }
        comparison.quality = judge_.compare(pairing.variant, pairing.baseline);
        if (changesNothing(pairing)) {
            run_.notes.push_back(
                fmt::format("{} draws exactly what {} does. Check that its keys apply, and that no more specific key "
                            "overrides them.",
                            comparison.variant, comparison.baseline));
        }
        return comparison;
    }

    void checkPicture(std::size_t index) {
        const auto other = judge_.mustMatch(index);
        if (!other) return;
        const auto difference = judge_.worstDifference(index, *other);
        VariantResult& result = run_.variants[index];
        result.pictureMatches = difference.share <= kMostPixelsDiffering;
        if (difference.share <= kMostPixelsDiffering) return;
        const auto pictureOf = [&](std::size_t variant) {
            return *inspections_.of(variant)->pictures[difference.picture];
        };
        result.differenceFile =
            files_.add(titleFor(result.name + "-difference"),
                       std::make_shared<const Picture>(differenceImage(pictureOf(index), pictureOf(*other))));
        run_.problems.push_back(
            {ExitCode::CheckFailed,
             fmt::format(
                 "{}: {:.2f}% of its pixels differ from {} at frame {}, and {}% may; see {}. Surfaces that lie in one "
                 "plane are the usual cause, because each path draws in its own order",
                 result.name, difference.share * 100, experiment_.variants[*other].name,
                 result.checkedFrames[difference.picture], kMostPixelsDiffering * 100, result.differenceFile)});
    }

    void addNotes() {
        std::vector<std::string>& notes = run_.notes;
        std::ranges::copy(notesOnMeasuring(run_, gpu_, options_.seconds), std::back_inserter(notes));
        notes.insert(notes.end(), experiment_.notes.begin(), experiment_.notes.end());
        std::ranges::copy(scenario_.library().notes(), std::back_inserter(notes));
        const Path folder = std::filesystem::absolute(experiment_.variants[0].scenario.folder / ".").lexically_normal();
        for (const auto& [file, hash] : scenario_.library().fileHashes()) {
            run_.contentHashes
                [std::filesystem::absolute(file).lexically_normal().lexically_proximate(folder).generic_string()] =
                hash;
        }
    }

    const Gpu& gpu_;
    const PreparedScenario& scenario_;
    const Experiment& experiment_;
    const RunOptions& options_;
    PictureFiles& files_;
    Inspections inspections_;
    PictureJudge judge_;
    std::vector<Subject> subjects_;
    Run run_;
};

}  // namespace

double secondsNow() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void sleepSeconds(double seconds) {
    std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
}

Run runScenario(const Gpu& gpu, const PreparedScenario& scenario, const RunOptions& options, PictureFiles& files) {
    return Runner(gpu, scenario, options, files).finish();
}

}  // namespace drawbench
