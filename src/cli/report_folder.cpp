#include "cli/report_folder.h"

#include <fmt/chrono.h>

#include <fstream>

#include "analysis/run.h"
#include "base/error.h"
#include "base/text.h"
#include "report/formats.h"
#include "report/json_format.h"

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

ReportFolder::ReportFolder(const Options& options, std::function<std::string(Field)> describe)
    : options_(options),
      describe_(std::move(describe)),
      report_{{{"format", 1},
               {"version", DRAWBENCH_RELEASE},
               {"date", fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(started_))},
               {"runs", Json::array()}}} {}

const Path& ReportFolder::open() {
    const std::scoped_lock lock(mutex_);
    if (!report_.folder.empty()) return report_.folder;
    const Path folder = options_.out.empty() ? newResultsFolder(started_) : Path(options_.out);
    createFolder(folder);
    const Path file = folder / ".lock";
    if (!std::ofstream(file, std::ios::app))
        throw InputError("{}: cannot write there; choose another folder with --out", folder.string());
    lock_ = boost::interprocess::file_lock(file.string().c_str());
    if (!lock_.try_lock())
        throw InputError("{}: another run is writing there; choose another folder with --out", folder.string());
    // A full disk shows here.
    writeAtomically(folder / ".writable", "yes");
    std::filesystem::remove(folder / ".writable");
    return report_.folder = folder;
}

void ReportFolder::add(const std::vector<Json>& runs, std::size_t devicePlace) {
    const std::scoped_lock lock(mutex_);
    for (const Json& run : runs) {
        if (options_.json) {
            for (const Field problem : problemsOf(run)) complain(problem["message"].text());
        } else {
            fmt::print("{}\n", describe_(run));
            std::fflush(stdout);
        }
        insert(run, devicePlace);
    }
    save();
}

void ReportFolder::insert(const Json& run, std::size_t devicePlace) {
    const auto place = places_.insert(std::ranges::upper_bound(places_, devicePlace), devicePlace);
    Json& runs = report_.document["runs"];
    runs.insert(runs.begin() + (place - places_.begin()), run);
}

void ReportFolder::save() {
    pictures_.write(open());
    writeAtomically(open() / "report.json", prettyJson(report_.document));
}

const StoredReport& ReportFolder::finish(const std::vector<DeviceFailure>& failures) {
    for (const DeviceFailure& failure : failures) {
        const std::vector<Experiment> experiments = loadExperiments(options_);
        const auto finished =
            std::min(experiments.size(), static_cast<std::size_t>(std::ranges::count(places_, failure.place)));
        for (const Experiment& experiment : std::span(experiments).subspan(finished))
            insert(jsonOf(stoppedRun(experiment, failure.device, failure.message)), failure.place);
    }
    if (places_.empty()) complain("This shard has no variants: there are more shards than variants to compare.");
    if (!failures.empty() || places_.empty()) save();
    writeAtomically(open() / "report.html", formatHtml(report_));
    if (options_.json) fmt::print("{}", prettyJson(report_.document));
    complain(fmt::format("Report: {} and report.json", (open() / "report.html").string()));
    return report_;
}

}  // namespace drawbench
