#include "judge/gate.h"

#include <fmt/core.h>

#include "base/log.h"
#include "base/text.h"
#include "judge/gate_counts.h"
#include "judge/gate_pictures.h"
#include "judge/saved_times.h"
#include "judge/scenario_changes.h"

namespace drawbench {
namespace {

// The chance that a whole gate calls some unchanged time worse.
constexpr double kFalseAlarms = 0.05;
// A software renderer's saved time fails when it has grown this many times.
constexpr double kSeveralfold = 3;
constexpr const char* kStatusSubject = "status";

// A run, and the folder that its pictures are named from.
struct Side {
    const Run& run;
    const Path& folder;
};

DeviceChange changeBetween(const ReportedDevice& before, const ReportedDevice& after) {
    if (before.title() == after.title() && before.driver == after.driver) return DeviceChange::None;
    // A software renderer's name holds its compiler's version and the CPU's vector width.
    const bool alike = before.title() == after.title() || (before.isSoftware() && after.isSoftware());
    return alike ? DeviceChange::Driver : DeviceChange::Device;
}

// Judges one run against its earlier counterpart.
class RunGate {
public:
    RunGate(Side before, Side after, const GateOptions& options, Risk risk)
        : before_(before),
          after_(after),
          options_(options),
          risk_(risk),
          deviceChange_(changeBetween(before.run.device, after.run.device)),
          result_{.changes = scenarioChanges(before.run, after.run)} {}

    GateResult judge() {
        for (const VariantResult& old : before_.run.variants) {
            GateFindings findings(old.name, options_, result_);
            if (const VariantResult* now = after_.run.findVariant(old.name)) {
                judgeVariant(old, *now, findings);
            } else {
                findings.fail(kStatusSubject, "it has vanished; if that is intended, add --accept with its name");
            }
        }
        for (const VariantResult& now : after_.run.variants) {
            GateFindings findings(now.name, options_, result_);
            if (before_.run.findVariant(now.name) == nullptr) judgeNewVariant(now, findings);
        }
        requireSomethingDrawn();
        result_.summary = summary();
        return result_;
    }

private:
    bool judgesTimes() const {
        return options_.interleaved || (deviceChange_ == DeviceChange::None && !after_.run.device.isSoftware());
    }

    bool bothInSoftware() const { return before_.run.device.isSoftware() && after_.run.device.isSoftware(); }

    std::string summary() const {
        const ExitCode code = exitCodeOf(result_.problems);
        std::string text = code == ExitCode::Done        ? "No regression."
                           : code == ExitCode::Undecided ? "Undecided."
                                                         : "Regression.";
        if (after_.run.effort.partial) text += " The later run was interrupted.";
        if (deviceChange_ != DeviceChange::None) {
            text += fmt::format(" The earlier run was on {} with {}, so counts and pictures have room for rounding.",
                                before_.run.device.title(), before_.run.device.driver);
        }
        if (options_.interleaved) return text;
        if (judgesTimes()) return text + " Ratios of times allow for the machine's speed, as the yardsticks show it.";
        if (!bothInSoftware()) return text + " Times are not judged.";
        return text + fmt::format(" Saved times from a software renderer are not judged, unless one grows {:g}-fold.",
                                  kSeveralfold);
    }

    // No --accept makes a pass of a run in which there was nothing to look at.
    void requireSomethingDrawn() {
        const auto undecided = [&](const char* text) {
            result_.rows.push_back({"", kStatusSubject, GateVerdict::Undecided});
            result_.problems.push_back({ExitCode::Undecided, text});
        };
        const Run& run = after_.run;
        if (!run.measured) return;
        if (!run.anyVariantRan()) {
            undecided("no variant ran, so there is nothing to pass");
        } else if (std::ranges::none_of(run.variants, &VariantResult::showsSomething)) {
            undecided("the frames show nothing, so there is nothing to pass");
        } else if (before_.run.measured && !before_.run.anyVariantRan()) {
            undecided("no variant ran in the earlier run, so there is nothing to compare with");
        }
    }

    // These hold whatever the earlier run did.
    static void judgeHealth(const VariantResult& now, GateFindings& findings) {
        if (now.status == Status::Failed) findings.fail(kStatusSubject, "it failed: " + now.reason);
        if (now.picture.matches == false)
            findings.fail(kStatusSubject, "its picture differs from that of a variant which it must match");
    }

    // A variant that shows nothing has not been looked at, even if it never showed anything.
    void judgeEmptiness(const VariantResult& now, GateFindings& findings) const {
        if (now.ran() && now.picture.empty && std::ranges::any_of(after_.run.variants, &VariantResult::showsSomething))
            findings.fail(kStatusSubject, "its frames show nothing; if that is intended, add --accept with its name",
                          ExitCode::Undecided);
    }

    void judgeNewVariant(const VariantResult& now, GateFindings& findings) const {
        if (before_.run.effort.partial) {
            findings.fail(kStatusSubject, "the earlier run is partial, and lacks it", ExitCode::Undecided);
        } else {
            findings.addRow(kStatusSubject, GateVerdict::New);
        }
        judgeHealth(now, findings);
        judgeEmptiness(now, findings);
    }

    void judgeVariant(const VariantResult& old, const VariantResult& now, GateFindings& findings) const {
        judgeHealth(now, findings);
        if (!old.showsSomething()) judgeEmptiness(now, findings);
        if (old.status == Status::Failed && now.ran())
            findings.fail(kStatusSubject, "it failed before, so there is nothing to compare with: " + old.reason,
                          ExitCode::Undecided);
        if (old.status == Status::Skipped && now.ran()) findings.addRow(kStatusSubject, GateVerdict::New);
        if (old.ran() && now.status == Status::Skipped)
            findings.fail(kStatusSubject, "it ran before, and is now skipped: " + now.reason);
        if (!old.ran() || !now.ran()) return;
        const VariantPair pair{old, now, deviceChange_, !result_.changes.empty()};
        judgeCounts(pair, findings);
        // Without either executed work or times, a change to a shader could pass unseen.
        if (pair.scenarioChanged && !(old.work && now.work) && !judgesTimes())
            findings.fail(nameOf(MetricId::ExecutedOps),
                          "one run has no count of executed work, so the change cannot be judged; if an older "
                          "drawbench made it, make it again",
                          ExitCode::Undecided);
        judgePictures(pair, before_.folder, after_.folder, findings);
        for (const MetricInfo& metric : metricTable()) {
            const bool alwaysListed = metric.gating == Gating::TimeByDefault || metric.gating == Gating::TimeListed;
            if (metric.timing && (alwaysListed || gates(*metric.timing))) judgeTime(*metric.timing, old, now, findings);
        }
    }

    bool gates(Timing timing) const { return std::ranges::count(options_.times, timing) > 0; }

    std::optional<SavedRatio> ratioOf(Timing timing, const VariantResult& old, const VariantResult& now) const {
        if (!options_.interleaved) return compareSavedTimes(old, now, timing, risk_);
        if (!now.against || !now.against->contains(timing)) return std::nullopt;
        const Ratio& ratio = now.against->at(timing);
        return SavedRatio{ratio.estimate, ratio.reason};
    }

    void judgeTime(Timing timing, const VariantResult& old, const VariantResult& now, GateFindings& findings) const {
        const char* name = nameOf(timing);
        const auto before = valueOf(old.metrics, metricOf(timing));
        // Under --against, a variant has no ratios if it is unchanged. The same program then drew the same work twice.
        if (!before || (options_.interleaved && !now.against)) return;
        const auto saved = ratioOf(timing, old, now);
        const auto ratio = saved ? std::optional(saved->estimate) : std::nullopt;
        const GateFigures figures{*before, valueOf(now.metrics, metricOf(timing)), ratio};
        const std::string doubt = saved ? saved->doubt : "";
        const std::optional<bool> slower = ratio ? isSlower(*ratio, options_.margin) : std::nullopt;
        const double inSoftware =
            bothInSoftware() && !judgesTimes() ? leastSoftwareSlowdown(old, now, timing).value_or(1) : 1;
        if (gates(timing) && inSoftware >= kSeveralfold) {
            findings.fail(
                name,
                fmt::format(
                    "{} grew at least {}-fold on this software renderer, which the machine's speed does not explain",
                    name, threeDigits(inSoftware)),
                ExitCode::CheckFailed, figures);
        } else if (!gates(timing) || !judgesTimes()) {
            findings.addRow(name, GateVerdict::NotJudged, figures);
        } else if (!ratio || !slower) {
            findings.fail(name,
                          fmt::format("{} may or may not have grown by over {:g}%; {}", name, options_.margin * 100,
                                      doubt.empty() ? "raise --time or --margin" : doubt),
                          ExitCode::Undecided, figures);
        } else if (*slower) {
            findings.fail(name,
                          fmt::format("{} grew by {:.1f}%, and {:g}% is allowed", name, (ratio->value - 1) * 100,
                                      options_.margin * 100),
                          ExitCode::CheckFailed, figures);
        } else {
            const bool faster = drawbench::judge(*ratio, options_.margin) == Verdict::Faster;
            findings.addRow(name, faster ? GateVerdict::Better : GateVerdict::NoWorse, figures);
        }
    }

    Side before_;
    Side after_;
    const GateOptions& options_;
    Risk risk_;
    DeviceChange deviceChange_;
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
