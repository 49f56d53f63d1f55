#pragma once

#include <boost/interprocess/sync/file_lock.hpp>
#include <ctime>

#include "cli/device_jobs.h"
#include "results/picture_files.h"
#include "results/report.h"

namespace drawbench {

// The folder that a measuring command's report, pictures and log go to: --out, or a new one under results/.
// Thread-safe.
class ReportFolder {
public:
    // `describe` gives the text that is printed for a run.
    ReportFolder(const Options& options, std::function<std::string(const Run&)> describe);

    // Claims the folder, and checks that a report may be written there. Call it early, so that a bad folder fails now
    // and not after minutes of measuring.
    const Path& open();
    PictureFiles& pictures() { return pictures_; }

    // Prints the runs, and saves the report as it then stands. Runs are kept in the order of their devices.
    void add(std::vector<Run> runs, std::size_t deviceIndex);

    // Writes report.html. First, for each scenario that a failed device did not finish, it adds a run with the reason.
    const Report& finish(const std::vector<DeviceFailure>& failures);

    // Saves the log, under a name of its own so that it replaces nothing.
    void saveLog(ExitCode code);

private:
    // Creates the folder and locks it, whatever it holds.
    const Path& claim();
    void insert(Run run, std::size_t deviceIndex);
    // True while the command has been cut short with nothing measured, and the folder has a report to lose.
    bool keepsEarlierReport() const;
    void save();

    const Options& options_;
    std::function<std::string(const Run&)> describe_;
    std::time_t started_ = std::time(nullptr);
    std::recursive_mutex mutex_;
    boost::interprocess::file_lock lock_;
    PictureFiles pictures_;
    Report report_;
    // Empty until the folder has been opened.
    std::optional<bool> hasEarlierReport_;
    // For each run in the report, the index of its device among those that were chosen.
    std::vector<std::size_t> deviceIndices_;
};

// If the folder cannot be created, it throws an InputError that suggests another --out.
void createFolder(const Path& folder);

}  // namespace drawbench
