#pragma once

#include <ctime>

#include "cli/device_jobs.h"
#include "report/picture_files.h"

namespace drawbench {

// Where a command's results go: --out, or a new folder under results/. Thread-safe.
class ReportFolder {
public:
    explicit ReportFolder(const Options& options);

    // Creates the folder and tries writing to it, so that this fails now and not after minutes of measuring.
    const Path& open();

    PictureFiles& pictures() { return pictures_; }

    // Prints the run and saves all so far. Runs are kept in the order of their devices.
    void add(Run run, std::size_t devicePlace);

    // A device that failed gets a run that says so.
    ExitCode finish(const std::vector<DeviceFailure>& failures);

private:
    void insert(Run run, std::size_t devicePlace);

    const Options& options_;
    std::time_t started_ = std::time(nullptr);
    std::recursive_mutex mutex_;
    Path folder_;
    PictureFiles pictures_;
    Report report_;
    std::vector<std::size_t> places_;
};

void createFolder(const Path& folder);

}  // namespace drawbench
