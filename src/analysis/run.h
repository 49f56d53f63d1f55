#pragma once

#include "analysis/prepared.h"
#include "devices/worker.h"
#include "report/picture_files.h"
#include "report/report.h"

namespace drawbench {

double secondsNow();
void sleepSeconds(double seconds);

struct RunOptions {
    double seconds = 0;
    // Gets what is being done, and the share of that which is.
    std::function<void(std::string_view, double)> onProgress = [](std::string_view, double) {};
    double coolDownSeconds = 0;
    // For each variant, after the comparison.
    uint sustainSeconds = 0;
    std::function<double()> clock = secondsNow;
    std::function<void(double)> wait = sleepSeconds;
};

// Inspects, times and judges every variant. A variant that fails is a result, and not an exception; so is being
// Stopped.
Run runScenario(const Gpu& gpu, const PreparedScenario& scenario, const RunOptions& options, PictureFiles& files);

}  // namespace drawbench
