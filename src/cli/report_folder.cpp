#include "cli/report_folder.h"

#include <fmt/chrono.h>

#include "base/error.h"
#include "base/text.h"
#include "report/json_format.h"
#include "report/terminal_format.h"

namespace drawbench {
namespace {

Path newResultsFolder(std::time_t now) {
    createFolder("results");
    const std::string stem = fmt::format("results/{:%Y%m%d-%H%M%S}", fmt::localtime(now));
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

ReportFolder::ReportFolder(const Options& options)
    : options_(options), report_{fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(started_))} {}

const Path& ReportFolder::open() {
    const std::scoped_lock lock(mutex_);
    if (!folder_.empty()) return folder_;
    const Path folder = options_.out.empty() ? newResultsFolder(started_) : Path(options_.out);
    createFolder(folder);
    const Path probe = folder / ".drawbench-writable";
    writeAtomically(probe, "");
    std::filesystem::remove(probe);
    return folder_ = folder;
}

void ReportFolder::add(Run run, std::size_t devicePlace) {
    const std::scoped_lock lock(mutex_);
    if (options_.json) {
        for (const Problem& problem : run.problems) complain(problem.text);
    } else {
        fmt::print("{}\n", formatTerminal(run));
        std::fflush(stdout);
    }
    insert(std::move(run), devicePlace);
}

void ReportFolder::insert(Run run, std::size_t devicePlace) {
    const auto place = places_.insert(std::ranges::upper_bound(places_, devicePlace), devicePlace);
    report_.runs.insert(report_.runs.begin() + (place - places_.begin()), std::move(run));
    pictures_.write(open());
    writeAtomically(open() / "report.json", formatJson(report_));
}

ExitCode ReportFolder::finish(const std::vector<DeviceFailure>& failures) {
    for (const DeviceFailure& failure : failures) {
        for (const Experiment& experiment : loadExperiments(options_)) {
            Run run{.name = experiment.name,
                    .scenario = experiment.document,
                    .device = failure.device,
                    .summary = "No variant ran."};
            run.effort.stopped = failure.message;
            run.problems.push_back({ExitCode::RunFailed, failure.message});
            insert(std::move(run), failure.place);
        }
    }
    if (options_.json) fmt::print("{}", formatJson(report_));
    complain("Report and pictures: " + (open() / "report.json").string());
    return exitCodeOf(report_);
}

}  // namespace drawbench
