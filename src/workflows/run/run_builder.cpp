#include "workflows/run/run_builder.h"

#include <fmt/core.h>

#include "base/log.h"
#include "base/text.h"
#include "inspect/picture_comparer.h"
#include "inspect/views.h"
#include "judge/audit.h"
#include "judge/budgets.h"
#include "judge/claims.h"
#include "judge/diagnosis.h"
#include "plan/varyings.h"
#include "stats/difference.h"
#include "workflows/run/collect_metrics.h"
#include "workflows/run/notes.h"
#include "workflows/run/summary.h"
#include "workflows/run/sustain.h"

namespace drawbench {
namespace {

bool drawTheSame(const Inspection& a, const Inspection& b) {
    const auto work = [](const Inspection& of) {
        return std::tie(of.pictures, of.drawCalls, of.triangles, of.fragments, of.fragmentsPassed, of.work,
                        of.loaded.gpuMemoryBytes);
    };
    return work(a) == work(b);
}

class RunBuilder {
public:
    RunBuilder(const Gpu& gpu, const TimedScenario& timed, const MeasureResult& measured, const RunOptions& options,
               PictureFiles& files)
        : gpu_(gpu),
          timed_(timed),
          prepared_(timed.prepared()),
          experiment_(prepared_.experiment()),
          inspections_(timed.inspections()),
          subjects_(timed.variants()),
          counter_(measured.counter),
          options_(options),
          files_(files),
          pictures_(prepared_, inspections_),
          stop_(measured.stop),
          run_{.name = experiment_.name,
               .scenario = experiment_.document,
               .contentHashes = prepared_.contentHashes(),
               .device = reportedDevice(gpu.info),
               .effort = measured.effort,
               .shards = experiment_.shards} {}

    Run build() {
        describeEffort();
        for (std::size_t index = 0; index < subjects_.size(); ++index) {
            options_.onProgress("scoring pictures", static_cast<double>(index) / static_cast<double>(subjects_.size()));
            const auto failure = failureOf(index);
            run_.variants.push_back(failure ? resultOfFailure(index, *failure) : resultOf(index));
            for (const Pairing& pairing : experiment_.pairings) {
                if (pairing.variant == index && !failure && !failureOf(pairing.baseline))
                    run_.comparisons.push_back(compare(pairing));
            }
        }
        for (std::size_t index = 0; index < subjects_.size(); ++index) {
            const VariantResult& result = run_.variants[index];
            if (result.ran()) checkPicture(index);
            if (result.ran() && options_.sustainSeconds > 0 && !stop_) sustainVariant(index);
            for (const Budget& budget : experiment_.budgets) {
                const auto problem =
                    checkBudget(budget, result, experiment_.variants[index].scenario.target, gpu_.info);
                if (problem) run_.problems.push_back(*problem);
            }
        }
        conclude();
        return std::move(run_);
    }

private:
    // Empty for a variant that ran.
    std::optional<Failure> failureOf(std::size_t index) const {
        const Subject& subject = subjects_[index];
        return subject.failure || !subject.samples.empty() ? subject.failure : stop_;
    }

    // Other scenarios in the same launches may have gone on for longer than this one.
    void describeEffort() {
        Effort& effort = run_.effort;
        effort.coldLaunches = effort.coldLaunches.value_or(0);
        for (const Subject& subject : subjects_) {
            if (subject.settled && !subject.samples.empty() && !subject.failure) {
                effort.settled = true;
                effort.launches = std::min(effort.launches, subject.samples.size());
            }
            const double drift = roundedTo(driftOf(subject.samples), 4);
            if (std::abs(drift - 1) > std::abs(effort.drift - 1)) effort.drift = drift;
        }
        if (!counter_.name.empty())
            run_.counter = {counter_.name, roundedTo(counter_.copyReading, 4),
                            roundedTo(counter_.idleBytesPerSecond / 1e9, 4)};
    }

    VariantResult resultOfFailure(std::size_t index, const Failure& failure) {
        const Variant& variant = experiment_.variants[index];
        VariantResult result{variant.name, variant.axes, failure.isRefusal() ? Status::Skipped : Status::Failed,
                             failure.message};
        // A stop is one problem of the whole run, and not one for each variant.
        if (failure.isRefusal() || failure.kind == FailureKind::Stopped) return result;
        if (const auto limit = varyingLimitHit(prepared_.planned(index)->plan, gpu_.info.capabilities))
            result.reason += "; " + *limit;
        run_.problems.push_back({ExitCode::RunFailed, variant.name + ": " + result.reason, variant.name});
        return result;
    }

    VariantResult resultOf(std::size_t index) {
        const Variant& variant = experiment_.variants[index];
        Evidence evidence(prepared_, inspections_, index, subjects_[index], counter_);
        evidence.flipToReference = pictures_.flipToReference(index);
        VariantResult result{.name = variant.name,
                             .axes = variant.axes,
                             .notes = notesOnVariant(evidence),
                             .metrics = collectMetrics(evidence),
                             .picture = pictureResultOf(variant.name, evidence.planned, evidence.inspection),
                             .layers = evidence.inspection.layers,
                             .work = evidence.inspection.work,
                             .samples = collectSamples(evidence)};
        const auto& statistics = evidence.inspection.loaded.compilerStatistics;
        for (const auto& [name, cost] : evidence.planned.shaders) {
            result.shaders[name] = {cost.fragment.instructions, cost.fragment.textureSamples, cost.vertex.instructions};
            if (statistics.contains(name)) result.shaders[name].compiler = statistics.at(name);
        }
        if (const auto copies = timed_.diagnosticsOf(index); !copies.empty())
            result.diagnosis = diagnose(result.metrics, subjects_[index], copies[0], copies[1]);
        return result;
    }

    PictureResult pictureResultOf(const std::string& name, const PlannedVariant& planned,
                                  const Inspection& inspection) {
        std::vector<CheckedPicture> checked;
        for (std::size_t index = 0; index < inspection.frames.size(); ++index) {
            // Later frames do not bear the variant's name, so variants with the same picture share one file.
            const std::string title = index == 0 ? name : fmt::format("frame-{}", inspection.frames[index]);
            const PictureRef& picture = inspection.pictures[index];
            checked.push_back({addPicture(title, picture), hashOfPixels(*picture), inspection.emptyFrames[index]});
        }
        return {.file = checked.front().file,
                .hash = checked.front().hash,
                .width = planned.plan.target.width,
                .height = planned.plan.target.height,
                .checkedFrames = inspection.frames,
                .checked = checked,
                .empty = inspection.empty,
                .overdrawFile = inspection.overdrawMap ? addPicture(name + "-overdraw", inspection.overdrawMap) : ""};
    }

    // Returns the name of the picture's file.
    std::string addPicture(const std::string& name, PictureRef picture) {
        const std::string& serial = gpu_.info.android.serial;
        return files_.add(fmt::format("{}{}{}-{}", serial, serial.empty() ? "" : "-", experiment_.name, name),
                          std::move(picture));
    }

    // The variant sets keys that should change what is drawn, and nothing changed.
    bool changesNothing(const Pairing& pairing) const {
        return experiment_.variants[pairing.variant].pictureSignature !=
                   experiment_.variants[pairing.baseline].pictureSignature &&
               drawTheSame(*inspections_.of(pairing.variant), *inspections_.of(pairing.baseline)) &&
               prepared_.planned(pairing.variant)->shaders == prepared_.planned(pairing.baseline)->shaders;
    }

    Comparison compare(const Pairing& pairing) {
        Comparison comparison{experiment_.variants[pairing.variant].name, experiment_.variants[pairing.baseline].name,
                              pairing.axis};
        for (const Timing timing : kTimings) {
            const auto ratio = compareTimes(subjects_[pairing.variant].samples, subjects_[pairing.baseline].samples,
                                            timing, experiment_.margin);
            if (ratio) comparison.times[timing] = *ratio;
        }
        const auto note = [&](const char* format, const std::string& detail = "") {
            run_.notes.push_back(fmt::format(fmt::runtime(format), comparison.variant, comparison.baseline, detail));
        };
        const auto frameTime = comparison.times.find(Timing::Frame);
        if (frameTime != comparison.times.end() && !frameTime->second.reason.empty())
            note("{} against {} has no verdict: {}.", frameTime->second.reason);
        if (frameTime == comparison.times.end() && !stop_)
            note("{} and {} do not fit in memory together, so their times have no verdict.");
        if (changesNothing(pairing))
            note(
                "{} draws exactly what {} does. Check that its keys apply, and that no more specific key overrides "
                "them.");

        Plane errors;
        comparison.quality = pictures_.compare(pairing.variant, pairing.baseline, errors);
        if (errors.width > 0 && valueOf(comparison.quality, MetricId::PixelsDiffering) > kMostPixelsDiffering)
            comparison.errorMapFile =
                addPicture(comparison.variant + "-error", std::make_shared<const Picture>(errorMap(errors)));
        return comparison;
    }

    void checkPicture(std::size_t index) {
        const auto other = pictures_.variantToMatch(index);
        if (!other) return;
        const auto difference = pictures_.worstDifference(index, *other, &Inspection::picturesOnAnyPath);
        const std::string& name = run_.variants[index].name;
        PictureResult& picture = run_.variants[index].picture;
        picture.matches = difference.share <= kMostPixelsDiffering;
        if (difference.share <= kMostPixelsDiffering) return;
        const auto& [own, expected, frame] = difference.pictures;
        picture.differenceFile =
            addPicture(name + "-difference", std::make_shared<const Picture>(differenceImage(*own, *expected)));
        run_.problems.push_back(
            {ExitCode::CheckFailed,
             fmt::format(
                 "{}: {:.2f}% of its pixels differ from {} at frame {}, and {}% may; see {}. Surfaces that lie in "
                 "one plane are the usual cause, because each path draws in its own order",
                 name, difference.share * 100, experiment_.variants[*other].name, frame, kMostPixelsDiffering * 100,
                 picture.differenceFile),
             name});
    }

    void sustainVariant(std::size_t index) {
        VariantResult& result = run_.variants[index];
        const LoggedStep step("drawing {} at the display's rate", result.name);
        Sustained& sustained = result.sustained.emplace();
        if (valueOf(result.metrics, MetricId::GpuMs)) sustained.overBudget = 0;
        try {
            sustain(
                gpu_, *subjects_[index].plan, experiment_.variants[index].scenario.target, options_,
                [&](PictureRef picture) { return addPicture(result.name + "-worst", std::move(picture)); }, sustained);
        } catch (const DeviceError& error) {
            run_.problems.push_back(
                {ExitCode::RunFailed, fmt::format("{}, sustained: {}", result.name, error.what()), result.name});
        } catch (const Stopped& stop) {
            stop_ = stop.failure();
        }
    }

    void conclude() {
        run_.effort.partial = stop_.has_value();
        if (stop_) run_.problems.push_back({ExitCode::RunFailed, "the run is partial: " + stop_->message});
        std::vector<std::string>& notes = run_.notes;
        std::ranges::copy(notesOnMeasuring(run_, gpu_, options_.seconds), std::back_inserter(notes));
        std::ranges::copy(experiment_.notes, std::back_inserter(notes));
        std::ranges::copy(prepared_.library().notes(), std::back_inserter(notes));
        run_.summary = summarise(run_, subjects_, experiment_.baseline, experiment_.margin);
        if (experiment_.claim) run_.claim = judgeClaim(*experiment_.claim, experiment_, run_, subjects_);
        run_.audit = audit(prepared_, run_.variants[experiment_.baseline].metrics);
    }

    const Gpu& gpu_;
    const TimedScenario& timed_;
    const PreparedScenario& prepared_;
    const Experiment& experiment_;
    const Inspections& inspections_;
    std::span<const Subject> subjects_;
    const CounterInfo& counter_;
    const RunOptions& options_;
    PictureFiles& files_;
    PictureComparer pictures_;
    std::optional<Failure> stop_;
    Run run_;
};

}  // namespace

Run buildRun(const Gpu& gpu, const TimedScenario& scenario, const MeasureResult& measured, const RunOptions& options,
             PictureFiles& files) {
    const LoggedStep step("scoring the pictures and judging the results of {}", scenario.prepared().experiment().name);
    return RunBuilder(gpu, scenario, measured, options, files).build();
}

}  // namespace drawbench
