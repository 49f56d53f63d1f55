// The commands that time frames and write a report: run, reproduce, tune and capacity.
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/output_files.h"
#include "base/parallel.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/progress_bar.h"
#include "cli/report_folder.h"
#include "devices/process.h"
#include "report/terminal_format.h"
#include "workflows/capacity/capacity.h"
#include "workflows/tune/tune.h"

namespace drawbench {
namespace {

// The defaults of --time. `reproduce` adds some for each claim.
constexpr double kRunSeconds = 20;
constexpr double kSecondsForEachClaim = 3;
constexpr double kTuneSeconds = 90;

// What a command is given to do its work on one device.
struct Task {
    const Gpu& gpu;
    std::span<const PreparedScenario> scenarios;
    RunOptions options;
    ReportFolder& folder;
    bool onlyDevice;
};

// What tells one measuring command from another.
struct MeasuringCommand {
    double defaultSeconds = kRunSeconds;
    // `work` gets all the scenarios at once, and not one at a time.
    bool together = false;
    std::function<std::vector<Run>(const Task&)> work;
    // The text to print for each run, and what to do once all have finished.
    std::function<std::string(const Run&)> describe = formatTerminal;
    std::function<void(const Report&)> onFinished = [](const Report&) {};
};

std::vector<PreparedScenario> prepareAll(DeviceJob& job) {
    const ImmediateInterrupts whileCompressingTextures;
    throwIfInterrupted();
    std::vector<std::optional<PreparedScenario>> prepared(job.experiments.size());
    parallelFor(static_cast<int>(prepared.size()),
                [&](int index) { prepared[index].emplace(std::move(job.experiments[index]), job.gpu.info); });
    std::vector<PreparedScenario> scenarios;
    for (auto& scenario : prepared) {
        if (scenario) scenarios.push_back(std::move(*scenario));
    }
    return scenarios;
}

void measureOnDevice(const Options& options, const MeasuringCommand& command, DeviceJob& job, ReportFolder& folder) {
    const std::vector<PreparedScenario> scenarios = prepareAll(job);
    folder.open();
    const std::size_t atOnce = command.together ? scenarios.size() : 1;
    for (std::size_t first = 0; first < scenarios.size(); first += atOnce) {
        const Experiment& experiment = scenarios[first].experiment();
        ProgressBar bar(command.together ? "drawbench" : experiment.name);
        const RunOptions runOptions{.seconds = options.seconds.value_or(command.defaultSeconds),
                                    .onProgress = std::ref(bar),
                                    .coolDownSeconds = options.coolDownSeconds,
                                    .sustainSeconds = options.sustainSeconds,
                                    .diagnoses = options.diagnose};
        std::vector<Run> runs;
        try {
            runs = command.work({job.gpu, std::span(scenarios).subspan(first, atOnce), runOptions, folder, job.alone});
        } catch (const Stopped& stop) {
            runs.push_back(stoppedRun(experiment, job.gpu.info, stop.what()));
        }
        bar.erase();
        folder.add(std::move(runs), job.deviceIndex);
    }
}

ExitCode execute(Options options, const MeasuringCommand& command) {
    options.takesTimes = true;
    ReportFolder folder(options, command.describe);
    // From here on Ctrl-C leaves a log, also when it ends the wait for a device that hangs as it is opened.
    deferInterrupts();
    const ExitCode code = exitCodeOfAttempt([&] {
        const Report& report = folder.finish(
            onEachDevice(options, [&](DeviceJob& job) { measureOnDevice(options, command, job, folder); }));
        command.onFinished(report);
        return exitCodeOf(report);
    });
    // The message says all there is to say about bad input. A log that cannot be saved does not change the exit code.
    if (code != ExitCode::Done && code != ExitCode::BadInput) {
        exitCodeOfAttempt([&] {
            folder.saveLog(code);
            return code;
        });
    }
    return code;
}

std::vector<Run> runUntil(Goal goal, Task task) {
    task.options.goal = goal;
    return runTogether(task.gpu, task.scenarios, task.options, task.folder.pictures());
}

// The task's scenarios are the new version and then the old.
std::vector<Run> runGate(const Options& options, const Task& task) {
    GateOptions gate = options.gate;
    gate.margin = options.margin.value_or(task.scenarios[0].experiment().margin);
    gate.interleaved = true;
    const RunsAgainst runs = runAgainst(task.gpu, task.scenarios[1], task.scenarios[0], gate.times, gate.margin,
                                        task.options, task.folder.pictures());
    // The gate reads the pictures that differ from their files.
    const Path& folder = task.folder.open();
    task.folder.pictures().write(folder);
    Report after{.runs = {runs.after}, .folder = folder};
    applyGate({.runs = {runs.before}, .folder = folder}, after, gate);
    return std::move(after.runs);
}

// Saves the tuned variant as a scenario that runs from the report's folder.
void writeTunedScenario(const Path& file, const Experiment& experiment, const Variant& tuned) {
    Json scenario{
        {"name", experiment.name + "-tuned"},
        {"folder", proximate(absolute(tuned.scenario.folder / "."), absolute(file.parent_path())).generic_string()}};
    scenario.update(*tuned.written);
    scenario["description"] = fmt::format("The result of tuning {} ({}).", experiment.name, kBlankSeal);
    if (experiment.document->contains("budgets")) scenario["budgets"] = experiment.document->at("budgets");
    writeOutput(file, sealed(prettyJson(scenario)));
}

std::vector<Run> runTune(const Options& options, const Task& task) {
    const Experiment& experiment = task.scenarios[0].experiment();
    const QualityLimit limit{
        options.mostFlip, options.match.empty() ? std::nullopt : std::optional(findVariant(experiment, options.match))};
    const Path file = task.folder.open() /
                      (task.onlyDevice ? "tuned.json" : "tuned-" + fileStem(task.gpu.info.android.serial) + ".json");
    requireReplaceable(file);
    Tuned tuned = tune(task.gpu, task.scenarios[0], findVariant(experiment, options.variant), limit, task.options,
                       task.folder.pictures());
    // A result that was never confirmed must not replace an earlier one.
    if (tuned.run.effort.partial) throw Stopped("it was stopped before the result was confirmed");
    writeTunedScenario(file, experiment, tuned.variant);
    const bool gained = tuned.run.tuning && tuned.run.tuning->gain;
    tuned.run.notes.push_back(fmt::format("{}, beside the report, has {}.", file.filename().string(),
                                          gained ? "the tuned settings" : "the scenario as written"));
    return {std::move(tuned.run)};
}

// The files of the published tables and claims that are named, or of all of them: t1 to t3, and then c1 onwards.
std::vector<std::string> referenceScenarios(const std::vector<std::string>& wanted) {
    const std::string folder = "reference/";
    const std::vector<std::string> shipped = shippedScenarios();
    std::vector<std::string> names;
    for (const char* series : {"t", "c"}) {
        for (int number = 1; std::ranges::count(shipped, fmt::format("{}{}{}", folder, series, number)) > 0; ++number)
            names.push_back(fmt::format("{}{}", series, number));
    }
    std::vector<std::string> files;
    for (const std::string& name : wanted.empty() ? names : wanted) {
        if (std::ranges::count(names, lowerCase(name)) == 0)
            throw InputError("{}: no such table or claim; {}", name, suggest(name, names));
        files.push_back(folder + lowerCase(name));
    }
    return files;
}

}  // namespace

ExitCode runCommand(const Options& options) {
    if (options.against.empty()) {
        const Goal goal = options.seconds ? Goal::Gate : Goal::Verdicts;
        return execute(options, {.work = [goal](const Task& task) { return runUntil(goal, task); }});
    }
    if (options.files.size() > 1)
        throw InputError("--against compares one scenario with its old version; run each by itself");
    Options both = options;
    both.files.push_back(options.against);
    return execute(both, {.together = true, .work = [&](const Task& task) { return runGate(options, task); }});
}

ExitCode reproduceCommand(const Options& options) {
    Options named = options;
    named.files = referenceScenarios(options.files);
    const auto printVerdicts = [&](const Report& report) {
        if (!options.json) printResult(formatClaimVerdicts(report));
        if (std::ranges::any_of(report.runs, [](const Run& run) { return run.device.isSoftware(); }))
            tellUser(
                "This software renderer drew at a reduced size. Only its counts and pictures decide claims, and not "
                "its times.");
    };
    return execute(named,
                   {.defaultSeconds = kRunSeconds + kSecondsForEachClaim * static_cast<double>(named.files.size()),
                    .together = true,
                    .work = [](const Task& task) { return runUntil(Goal::Claims, task); },
                    .describe = [](const Run& run) { return formatFindings(run, run.allProblems()); },
                    .onFinished = printVerdicts});
}

ExitCode tuneCommand(const Options& options) {
    return execute(options,
                   {.defaultSeconds = kTuneSeconds, .work = [&](const Task& task) { return runTune(options, task); }});
}

ExitCode capacityCommand(const Options& options) {
    const auto search = [&](const Task& task) {
        const Experiment& experiment = task.scenarios[0].experiment();
        const double fps =
            options.fps > 0 ? options.fps : experiment.variants[experiment.baseline].scenario.target.refreshHz;
        return std::vector{
            findCapacity(task.gpu, task.scenarios[0], {fps, options.layer}, task.options, task.folder.pictures())};
    };
    return execute(options, {.work = search});
}

}  // namespace drawbench
