#include "judge/gate.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/log.h"
#include "base/picture.h"
#include "base/text.h"
#include "judge/saved_times.h"
#include "judge/scenario_changes.h"
#include "stats/difference.h"

namespace drawbench {
namespace {

// The chance that a whole gate calls some unchanged time worse.
constexpr double kFalseAlarms = 0.05;
constexpr const char* kStatusSubject = "status";

// A run, and the folder that its pictures are named from.
struct Side {
    const Run& run;
    const Path& folder;
};

// Judges one run against its earlier counterpart.
class RunGate {
public:
    RunGate(Side before, Side after, const GateOptions& options, Risk risk)
        : before_(before),
          after_(after),
          options_(options),
          risk_(risk),
          sameDevice_(before.run.device.title() == after.run.device.title() &&
                      before.run.device.driver == after.run.device.driver) {}

    GateResult judge() {
        for (const VariantResult& old : before_.run.variants) {
            variant_ = old.name;
            if (const VariantResult* now = after_.run.findVariant(old.name)) {
                judgeVariant(old, *now);
            } else {
                fail(kStatusSubject, "it has vanished; if that is intended, add --accept with its name");
            }
        }
        for (const VariantResult& now : after_.run.variants) {
            variant_ = now.name;
            if (before_.run.findVariant(now.name) == nullptr) judgeNewVariant(now);
        }
        result_.summary = summary();
        result_.changes = scenarioChanges(before_.run, after_.run);
        return result_;
    }

private:
    bool judgesTimes() const { return options_.interleaved || (sameDevice_ && !after_.run.device.isSoftware()); }

    std::string summary() const {
        const ExitCode code = exitCodeOf(result_.problems);
        std::string verdict = code == ExitCode::Done        ? "No regression."
                              : code == ExitCode::Undecided ? "Undecided."
                                                            : "Regression.";
        if (!sameDevice_) {
            return fmt::format("{} The earlier run was on {} with {}, so times, memory and pictures are not judged.",
                               verdict, before_.run.device.title(), before_.run.device.driver);
        }
        if (!judgesTimes()) return verdict + " Saved times from a software renderer are not judged.";
        if (options_.interleaved) return verdict;
        return verdict + " Ratios of times allow for the machine's speed, as the yardsticks show it.";
    }

    void addRow(const char* subject, GateVerdict verdict, const std::optional<GateFigures>& figures = {}) {
        result_.rows.push_back({variant_, subject, verdict, figures});
    }

    // Adds a row and a problem, or only a row if the user has accepted the change.
    void fail(const char* subject, const std::string& text, ExitCode code = ExitCode::CheckFailed,
              const std::optional<GateFigures>& figures = {}) {
        if (std::ranges::count(options_.accepted, subject) + std::ranges::count(options_.accepted, variant_) > 0) {
            addRow(subject, GateVerdict::Accepted, figures);
            return;
        }
        addRow(subject, code == ExitCode::Undecided ? GateVerdict::Undecided : GateVerdict::Worse, figures);
        result_.problems.push_back({code, variant_ + ": " + text, variant_});
    }

    // These are failures whatever the earlier run did.
    void judgeHealth(const VariantResult& now) {
        if (now.status == Status::Failed) fail(kStatusSubject, "it failed: " + now.reason);
        if (now.picture.matches == false)
            fail(kStatusSubject, "its picture differs from that of a variant which it must match");
    }

    void judgeNewVariant(const VariantResult& now) {
        if (before_.run.effort.partial) {
            fail(kStatusSubject, "the earlier run is partial, and lacks it", ExitCode::Undecided);
        } else {
            addRow(kStatusSubject, GateVerdict::New);
        }
        judgeHealth(now);
    }

    void judgeVariant(const VariantResult& old, const VariantResult& now) {
        judgeHealth(now);
        if (old.status == Status::Failed && now.ran())
            fail(kStatusSubject, "it failed before, so there is nothing to compare with: " + old.reason,
                 ExitCode::Undecided);
        if (old.ran() && now.status == Status::Skipped)
            fail(kStatusSubject, "it ran before, and is now skipped: " + now.reason);
        if (!old.ran() || !now.ran()) return;
        for (const MetricInfo& metric : metricTable()) {
            if (metric.gating == Gating::Exact || metric.gating == Gating::ExactOnOneDriver)
                judgeExact(metric, old, now);
        }
        judgePicture(old.picture, now.picture);
        for (const MetricInfo& metric : metricTable()) {
            const bool alwaysListed = metric.gating == Gating::TimeByDefault || metric.gating == Gating::TimeListed;
            if (metric.timing && (alwaysListed || gates(*metric.timing))) judgeTime(*metric.timing, old, now);
        }
    }

    void judgeExact(const MetricInfo& metric, const VariantResult& old, const VariantResult& now) {
        const auto before = valueOf(old.metrics, metric.id);
        const auto after = valueOf(now.metrics, metric.id);
        if (before && !after)
            fail(metric.name, fmt::format("{} was counted before, and now cannot be", metric.name),
                 ExitCode::Undecided);
        if (!before || !after || std::abs(*after - *before) <= *before * options_.tolerance) return;
        const GateFigures figures{
            .before = *before, .after = after, .ratio = Estimate{*after / *before}, .exact = true};
        const bool grew = *after > *before;
        if (grew == (metric.better == Better::Higher)) {
            addRow(metric.name, GateVerdict::Better, figures);
        } else if (metric.gating == Gating::ExactOnOneDriver && !sameDevice_) {
            addRow(metric.name, GateVerdict::NotJudged, figures);
        } else {
            fail(metric.name,
                 fmt::format("{} {} from {} to {}, and {:g}% is allowed", metric.name, grew ? "grew" : "fell",
                             threeDigits(*before), threeDigits(*after), options_.tolerance * 100),
                 ExitCode::CheckFailed, figures);
        }
    }

    void judgePicture(const PictureResult& old, const PictureResult& now) {
        if (old.hash == now.hash && !now.hash.empty()) return;
        if (!sameDevice_ || !old.repeats || !now.repeats) {
            addRow(kPicturesSubject, GateVerdict::NotJudged);
            return;
        }
        try {
            const Picture before = loadPicture(before_.folder / old.file);
            const Picture after = loadPicture(after_.folder / now.file);
            const double share = before.size() == after.size() ? shareDiffering(before, after) : 1;
            if (share > kMostPixelsDiffering)
                fail(kPicturesSubject,
                     fmt::format("{:.2f}% of its pixels have changed; if that is intended, add --accept pictures",
                                 share * 100));
        } catch (const InputError& error) {
            fail(kPicturesSubject, fmt::format("its picture has changed, but {}", error.what()), ExitCode::Undecided);
        }
    }

    bool gates(Timing timing) const { return std::ranges::count(options_.times, timing) > 0; }

    std::optional<SavedRatio> ratioOf(Timing timing, const VariantResult& old, const VariantResult& now) const {
        if (!options_.interleaved) return compareSavedTimes(old, now, timing, risk_);
        if (!now.against || !now.against->contains(timing)) return std::nullopt;
        const Ratio& ratio = now.against->at(timing);
        return SavedRatio{ratio.estimate, ratio.reason};
    }

    void judgeTime(Timing timing, const VariantResult& old, const VariantResult& now) {
        const char* name = nameOf(timing);
        const auto before = valueOf(old.metrics, metricOf(timing));
        // Under --against, a variant has no ratios if it is unchanged. The same program then drew the same work twice.
        if (!before || (options_.interleaved && !now.against)) return;
        const auto saved = ratioOf(timing, old, now);
        const auto ratio = saved ? std::optional(saved->estimate) : std::nullopt;
        const GateFigures figures{*before, valueOf(now.metrics, metricOf(timing)), ratio};
        const std::string doubt = saved ? saved->doubt : "";
        const std::optional<bool> slower = ratio ? isSlower(*ratio, options_.margin) : std::nullopt;
        if (!gates(timing) || !judgesTimes()) {
            addRow(name, GateVerdict::NotJudged, figures);
        } else if (!ratio || !slower) {
            fail(name,
                 fmt::format("{} may or may not have grown by over {:g}%; {}", name, options_.margin * 100,
                             doubt.empty() ? "raise --time or --margin" : doubt),
                 ExitCode::Undecided, figures);
        } else if (*slower) {
            fail(name,
                 fmt::format("{} grew by {:.1f}%, and {:g}% is allowed", name, (ratio->value - 1) * 100,
                             options_.margin * 100),
                 ExitCode::CheckFailed, figures);
        } else {
            const bool faster = drawbench::judge(*ratio, options_.margin) == Verdict::Faster;
            addRow(name, faster ? GateVerdict::Better : GateVerdict::NoWorse, figures);
        }
    }

    Side before_;
    Side after_;
    const GateOptions& options_;
    Risk risk_;
    bool sameDevice_;
    // The name of the variant that is being judged.
    std::string variant_;
    GateResult result_;
};

// Gives the index of the later run for that of each earlier run that has one. Runs are paired by scenario and device
// first, then by scenario alone. If each report has only one run, those two are paired whatever their names.
std::map<std::size_t, std::size_t> matchRuns(const std::vector<Run>& before, const std::vector<Run>& after) {
    const std::array<std::function<bool(const Run&, const Run&)>, 3> tests{
        [](const Run& a, const Run& b) { return a.title() == b.title(); },
        [](const Run& a, const Run& b) { return a.name == b.name; },
        [&](const Run&, const Run&) { return before.size() == 1 && after.size() == 1; }};
    std::map<std::size_t, std::size_t> laterOf;
    std::vector<bool> taken(after.size());
    for (const auto& alike : tests) {
        for (std::size_t old = 0; old < before.size(); ++old) {
            for (std::size_t now = 0; now < after.size() && !laterOf.contains(old); ++now) {
                if (taken[now] || !alike(before[old], after[now])) continue;
                laterOf[old] = now;
                taken[now] = true;
            }
        }
    }
    return laterOf;
}

// Stands in for a run in the report that lacks it.
Run absentCounterpartOf(const Run& run) {
    return {.name = run.name,
            .scenario = run.scenario,
            .device = run.device,
            .summary = "This run has vanished.",
            .measured = false};
}

}  // namespace

std::vector<Timing> timesGatedByDefault() {
    std::vector<Timing> times;
    for (const MetricInfo& metric : metricTable()) {
        if (metric.timing && metric.gating == Gating::TimeByDefault) times.push_back(*metric.timing);
    }
    return times;
}

void applyGate(const Report& before, Report& after, const GateOptions& options) {
    const LoggedStep step("comparing with the earlier report");
    std::size_t comparisons = 0;
    for (const Run& run : before.runs) comparisons += run.variants.size() * options.times.size();
    const auto judge = [&](const Run& old, const Run& now) {
        return RunGate({old, before.folder}, {now, after.folder}, options, forGate(kFalseAlarms, comparisons)).judge();
    };
    std::map<std::size_t, std::size_t> laterOf = matchRuns(before.runs, after.runs);
    for (Run& run : after.runs) run.gate.reset();
    for (std::size_t old = 0; old < before.runs.size(); ++old) {
        if (laterOf.try_emplace(old, after.runs.size()).second)
            after.runs.push_back(absentCounterpartOf(before.runs[old]));
        Run& run = after.runs[laterOf[old]];
        run.gate = judge(before.runs[old], run);
    }
    for (Run& run : after.runs) {
        if (!run.gate)
            run.gate.emplace(judge(absentCounterpartOf(run), run)).changes.emplace_back("this scenario is new");
    }
}

}  // namespace drawbench
