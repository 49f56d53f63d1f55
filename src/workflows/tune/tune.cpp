#include "workflows/tune/tune.h"

#include "base/error.h"
#include "base/text.h"
#include "inspect/inspection.h"
#include "workflows/tune/search.h"
#include "workflows/tune/weaken.h"

namespace drawbench {
namespace {

// The shares of --time for the search, and for each of the two measurements that confirm its result. The rest
// is left for checking pictures.
constexpr double kSearchShare = 0.6;
constexpr double kCheckShare = 0.06;
constexpr double kLeastCheckSeconds = 4;
constexpr std::size_t kMostLossyShown = 2;

// The names of variants in the report. The last is the one whose quality --match takes as the limit.
constexpr const char* kWrittenName = "as-written";
constexpr const char* kTunedName = "tuned";
constexpr const char* kMatchedName = "to-match";

Variant named(Variant variant, std::string name) {
    variant.name = std::move(name);
    return variant;
}

// Each step is shown as a variant, so a change that is valid only together with a later one is joined to that.
std::vector<Change> asValidSteps(const Variant& written, const std::vector<Change>& taken) {
    std::vector<Change> steps;
    bool valid = true;
    for (const Change& change : taken) {
        if (valid) {
            steps.push_back(change);
        } else {
            steps.back().description += "; " + change.description;
            steps.back().patch.update(change.patch);
        }
        try {
            // This throws if the steps so far give no valid scenario.
            withChanges(written, steps);
            valid = true;
        } catch (const InputError&) {
            valid = false;
        }
    }
    return steps;
}

// A speed-up is the old time over the new, so it is a clear gain when the old is judged slower.
bool isClearGain(const std::optional<Estimate>& speedup, double margin) {
    return speedup && judge(*speedup, margin) == Verdict::Slower;
}

// Times the two in fresh launches, from the viewpoints that the search did not use.
std::optional<Estimate> speedupWhenUnseen(const Gpu& gpu, const Trials& trials, const Variant& written,
                                          const Variant& tuned, double margin, MeasureOptions measuring) {
    const PlannedVariant writtenPlan = trials.planOf(written, Viewpoints::Unseen);
    const PlannedVariant tunedPlan = trials.planOf(tuned, Viewpoints::Unseen);
    const auto subjectOf = [&](const PlannedVariant& planned, const char* name) {
        return Subject{
            .plan = &planned.plan, .estimatedBytes = planned.estimatedBytes, .frameMs = trials.frameMs(), .name = name};
    };
    constexpr std::size_t kWritten = 0;
    constexpr std::size_t kTuned = 1;
    std::vector subjects{subjectOf(writtenPlan, kWrittenName), subjectOf(tunedPlan, kTunedName)};
    const auto ratio = [&] {
        return compareTimes(subjects[kWritten].samples, subjects[kTuned].samples, Timing::Frame, margin);
    };
    measuring.onInterimCheck = [&] {
        subjects[kWritten].settled = subjects[kTuned].settled =
            ratio().value_or(Ratio{}).verdict != Verdict::Inconclusive;
    };
    if (const auto stop = measure(gpu, subjects, {{kTuned, kWritten}}, measuring).stop) throwFailure(*stop);
    const auto measured = ratio();
    return measured ? std::optional(measured->estimate) : std::nullopt;
}

// The options with this share of --time. A small share is raised to a few seconds, but never past a third of --time.
RunOptions withShareOfTime(RunOptions options, double share) {
    options.seconds = std::max(options.seconds * share, std::min(options.seconds / 3, kLeastCheckSeconds));
    return options;
}

// A variant of the user's scenario that keeps its view in a report where another is the baseline, which a default
// camera is framed on.
Variant withFixedCamera(const PreparedScenario& scenario, std::size_t index) {
    const Variant& variant = scenario.experiment().variants[index];
    return patched(variant, scenario.cameraPatch(variant));
}

// The scenario as written, then after each change, and then with changes that are over the quality limit, which show
// what a looser limit would gain.
std::vector<Variant> variantsToShow(const Variant& written, const SearchResult& found,
                                    std::vector<std::string>& notes) {
    std::vector variants{named(written, kWrittenName)};
    for (std::size_t count = 1; count <= found.taken.size(); ++count)
        variants.push_back(named(withChanges(written, std::span(found.taken).first(count)),
                                 count == found.taken.size() ? kTunedName : fmt::format("step-{}", count)));
    int lossyShown = 0;
    for (const Change& change : std::span(found.tooLossy).first(std::min(kMostLossyShown, found.tooLossy.size()))) {
        std::vector<Change> changes = found.taken;
        changes.push_back(change);
        try {
            variants.push_back(named(withChanges(written, changes), fmt::format("too-lossy-{}", lossyShown + 1)));
            ++lossyShown;
            notes.push_back(fmt::format("{} adds this to the rest: {}.", variants.back().name, change.description));
        } catch (const InputError&) {
            // It clashes with a change that was taken after it was tried.
            continue;
        }
    }
    return variants;
}

// How many times as fast the tuned variant is as the one of this name.
std::optional<Estimate> speedupOver(const Run& run, const std::string& baseline) {
    for (const Comparison& comparison : run.comparisons) {
        if (comparison.variant != kTunedName || comparison.baseline != baseline ||
            !comparison.times.contains(Timing::Frame))
            continue;
        const auto& [ratio, interval] = comparison.times.at(Timing::Frame).estimate;
        if (interval) return Estimate{1 / ratio, Interval{1 / interval->high, 1 / interval->low}};
    }
    return std::nullopt;
}

std::vector<TuningStep> stepsOf(const Run& run, const std::vector<Change>& taken) {
    std::vector<TuningStep> steps;
    for (std::size_t index = 0; index < taken.size(); ++index) {
        const auto beforeMs = valueOf(run.variants[index].metrics, MetricId::FrameMs);
        const auto afterMs = valueOf(run.variants[index + 1].metrics, MetricId::FrameMs);
        steps.push_back({run.variants[index + 1].name, taken[index].description,
                         std::make_shared<const Json>(taken[index].patch),
                         beforeMs && afterMs ? std::optional(roundedTo(*beforeMs / *afterMs, 3)) : std::nullopt});
    }
    return steps;
}

std::string summaryOf(const TuningResult& tuning, const std::string& writtenName) {
    if (tuning.gain && tuning.speedup && tuning.unseenSpeedup) {
        return fmt::format(
            "{} is {}× as fast as {}, and {}× from viewpoints that the search did not use, within the quality limit.",
            kTunedName, threeDigits(tuning.speedup->value),
            writtenName == kOnlyVariantName ? "the scenario" : writtenName, threeDigits(tuning.unseenSpeedup->value));
    }
    if (tuning.steps.empty())
        return fmt::format("Nothing was clearly faster within the quality limit, in {} trials.", tuning.tried);
    return fmt::format(
        "Nothing was clearly faster: the best of {} trials was not confirmed. More --time may settle it.",
        tuning.tried);
}

}  // namespace

Tuned tune(const Gpu& gpu, const PreparedScenario& scenario, std::size_t start, const QualityLimit& limit,
           const RunOptions& options, PictureFiles& files) {
    const Experiment& experiment = scenario.experiment();
    for (const std::size_t needed : {start, limit.match.value_or(start)}) {
        if (scenario.planned(needed) == nullptr)
            throw DeviceError(experiment.variants[needed].name + ": " + scenario.refusal(needed).message);
        if (showsNothing(gpu, *scenario.planned(needed)))
            throw InputError(
                "{}: the frames of {} show nothing, so there is nothing to tune; check the camera and the counts",
                experiment.file, experiment.variants[needed].name);
    }
    const Variant written = start == experiment.baseline ? patched(experiment.variants[start], Json::object())
                                                         : withFixedCamera(scenario, start);
    const RunOptions checking = withShareOfTime(options, kCheckShare);
    Trials trials(gpu, scenario, written, limit);
    const std::vector<Change> changes = changesFor(scenario, written);
    SearchResult found = search(trials, written, changes, withShareOfTime(options, kSearchShare));
    const double unseenLoss = weakenUntilWithinLimit(trials, written, changes, found.taken);
    trials.endWorker();
    found.taken = asValidSteps(written, found.taken);
    const Variant winner = withChanges(written, found.taken);
    const auto unseenSpeedup = found.taken.empty() ? std::nullopt
                                                   : speedupWhenUnseen(gpu, trials, written, winner, experiment.margin,
                                                                       checking.forMeasuring());

    std::vector<std::string> notes;
    std::vector<Variant> variants = variantsToShow(written, found, notes);
    if (limit.match) variants.push_back(named(withFixedCamera(scenario, *limit.match), kMatchedName));
    Experiment shown = experimentOf(experiment, variants);
    shown.scoresQuality = true;
    shown.readsCounter = false;
    shown.notes = notes;
    if (limit.match && !found.taken.empty())
        shown.pairings.push_back({.variant = findVariant(shown, kTunedName),
                                  .baseline = findVariant(shown, kMatchedName),
                                  .axis = "variants"});
    Run run = runScenario(gpu, PreparedScenario(shown, gpu.info), checking, files);

    const auto speedup = speedupOver(run, kWrittenName);
    const bool gains = isClearGain(speedup, experiment.margin) && isClearGain(unseenSpeedup, experiment.margin);
    const TuningResult& tuning = run.tuning.emplace(TuningResult{.gain = gains,
                                                                 .tried = found.tried,
                                                                 .speedup = speedup,
                                                                 .unseenSpeedup = unseenSpeedup,
                                                                 .unseenLoss = roundedTo(unseenLoss, 3),
                                                                 .steps = stepsOf(run, found.taken)});
    run.summary = summaryOf(tuning, written.name);
    if (const auto matched = speedupOver(run, kMatchedName); gains && matched && limit.match)
        run.summary += fmt::format(" It is {}× as fast as {}.", threeDigits(matched->value),
                                   experiment.variants[*limit.match].name);
    if (!found.finished) run.notes.emplace_back("The search ran out of time; more --time may find more.");
    return {std::move(run), gains ? winner : written};
}

}  // namespace drawbench
