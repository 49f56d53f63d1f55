#pragma once

#include <boost/interprocess/sync/file_lock.hpp>
#include <ctime>

#include "cli/device_jobs.h"
#include "report/picture_files.h"
#include "report/stored.h"

namespace drawbench {

// Where a command's results go: --out, or a new folder under results/. Thread-safe.
class ReportFolder {
public:
    // `describe` gives the text that is printed for a run.
    ReportFolder(const Options& options, std::function<std::string(Field)> describe);

    // Creates the folder and locks it, so that this fails now and not after minutes of measuring.
    const Path& open();
    PictureFiles& pictures() { return pictures_; }

    // Prints the runs and saves all so far. Runs are kept in the order of their devices.
    void add(const std::vector<Json>& runs, std::size_t devicePlace);

    // A device that failed gets a run that says so.
    const StoredReport& finish(const std::vector<DeviceFailure>& failures);

private:
    void insert(const Json& run, std::size_t devicePlace);
    void save();

    const Options& options_;
    std::function<std::string(Field)> describe_;
    std::time_t started_ = std::time(nullptr);
    std::recursive_mutex mutex_;
    boost::interprocess::file_lock lock_;
    PictureFiles pictures_;
    StoredReport report_;
    std::vector<std::size_t> places_;
};

void createFolder(const Path& folder);

}  // namespace drawbench
