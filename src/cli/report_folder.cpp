#include "cli/report_folder.h"

#include <fmt/chrono.h>

#include <fstream>

#include "base/error.h"
#include "base/log.h"
#include "base/output_files.h"
#include "base/text.h"
#include "cli/messages.h"
#include "devices/process.h"
#include "report/formats.h"
#include "workflows/run/run.h"

namespace drawbench {
namespace {

constexpr const char* kPageFileName = "report.html";

// The stem and the extension, with a number between them if such a file exists.
Path unusedName(const Path& stem, const char* extension) {
    Path file = Path(stem).concat(extension);
    for (int number = 2; exists(file); ++number) file = Path(stem).concat(fmt::format("-{}{}", number, extension));
    return file;
}

std::string stampOf(std::time_t time) {
    return fmt::format("{:%Y%m%d-%H%M%S}", fmt::localtime(time));
}

Path newResultsFolder(std::time_t now) {
    createFolder("results");
    const std::string stem = "results/" + stampOf(now);
    std::error_code error;
    Path folder = stem;
    for (int attempt = 2; !std::filesystem::create_directory(folder, error) && !error; ++attempt)
        folder = fmt::format("{}-{}", stem, attempt);
    return folder;
}

}  // namespace

void createFolder(const Path& folder) {
    std::error_code error;
    if (!folder.empty()) std::filesystem::create_directories(folder, error);
    if (error)
        throw InputError("{}: cannot create the folder ({}); choose another with --out", folder.string(),
                         error.message());
}

ReportFolder::ReportFolder(const Options& options, std::function<std::string(const Run&)> describe)
    : options_(options),
      describe_(std::move(describe)),
      report_{.version = DRAWBENCH_RELEASE, .date = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(started_))} {}

const Path& ReportFolder::open() {
    const std::scoped_lock lock(mutex_);
    const Path& folder = claim();
    if (hasEarlierReport_.has_value()) return folder;
    for (const char* name : {kReportFileName, kPageFileName}) requireReplaceable(folder / name);
    hasEarlierReport_ = exists(folder / kReportFileName);
    return folder;
}

const Path& ReportFolder::claim() {
    if (!report_.folder.empty()) return report_.folder;
    const Path folder = options_.out.empty() ? newResultsFolder(started_) : Path(options_.out);
    createFolder(folder);
    const Path file = folder / ".lock";
    if (!std::ofstream(file, std::ios::app))
        throw InputError("{}: cannot write there; choose another folder with --out", folder.string());
    lock_ = boost::interprocess::file_lock(file.string().c_str());
    if (!lock_.try_lock())
        throw InputError("{}: another run is writing there; choose another folder with --out", folder.string());
    // This finds a full disk before anything is measured.
    const Path trial = unusedName(folder / ".writable", "");
    writeOutput(trial, "yes");
    std::filesystem::remove(trial);
    return report_.folder = folder;
}

void ReportFolder::add(std::vector<Run> runs, std::size_t deviceIndex) {
    const std::scoped_lock lock(mutex_);
    for (Run& run : runs) {
        if (options_.json) {
            for (const Problem& problem : run.allProblems()) tellUser(problem.text);
        } else {
            for (const Problem& problem : run.allProblems()) logText(problem.text);
            printResult(describe_(run) + "\n");
        }
        insert(std::move(run), deviceIndex);
    }
    save();
}

void ReportFolder::insert(Run run, std::size_t deviceIndex) {
    const auto place = deviceIndices_.insert(std::ranges::upper_bound(deviceIndices_, deviceIndex), deviceIndex);
    report_.runs.insert(report_.runs.begin() + (place - deviceIndices_.begin()), std::move(run));
}

bool ReportFolder::keepsEarlierReport() const {
    return hasEarlierReport_ == true && std::ranges::none_of(report_.runs, &Run::anyVariantRan) &&
           std::ranges::any_of(report_.runs, [](const Run& run) { return run.effort.partial; });
}

void ReportFolder::save() {
    const Path& folder = open();
    if (keepsEarlierReport()) return;
    const LoggedStep step("writing the report and its pictures");
    pictures_.write(folder);
    writeOutput(folder / kReportFileName, formatReportJson(report_));
}

const Report& ReportFolder::finish(const std::vector<DeviceFailure>& failures) {
    // Ctrl-C before anything was measured must not replace an earlier report.
    if (report_.runs.empty()) throwIfInterrupted();
    for (const DeviceFailure& failure : failures) {
        const std::vector<Experiment> experiments = loadExperiments(options_);
        // A device adds one run for each scenario, in order.
        const auto finished = std::min(
            experiments.size(), static_cast<std::size_t>(std::ranges::count(deviceIndices_, failure.deviceIndex)));
        for (const Experiment& experiment : std::span(experiments).subspan(finished))
            insert(stoppedRun(experiment, failure.device, failure.message), failure.deviceIndex);
    }
    // Only a shard can be left with nothing to run.
    if (deviceIndices_.empty()) tellUser("This shard has no variants: there are more shards than variants to compare.");
    if (!failures.empty() || deviceIndices_.empty()) save();
    if (options_.json) printResult(formatReportJson(report_));
    if (keepsEarlierReport()) {
        tellUser(fmt::format("Nothing was measured, so the earlier report in {} is kept.", open().string()));
        return report_;
    }
    writeOutput(open() / kPageFileName, formatHtml(report_));
    tellUser(fmt::format("Report: {} and report.json", (open() / kPageFileName).string()));
    return report_;
}

void ReportFolder::saveLog(ExitCode code) {
    logLine("exit code {}", static_cast<int>(code));
    const Path file = unusedName(claim() / ("drawbench-" + stampOf(started_)), ".log");
    writeOutput(file, wholeLog());
    tellUser(fmt::format("Log: {}", file.string()));
}

}  // namespace drawbench
