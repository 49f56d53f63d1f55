// The options that every measuring command shares.
#pragma once

#include "measure/measurement.h"

namespace drawbench {

double secondsNow();
void sleepSeconds(double seconds);

// What a run must know before it may stop early. Budgets and claims must be decided in every case.
enum class Goal {
    // Every comparison has a verdict, and the times that the GPU limits are known closely enough for `compare`.
    Verdicts,
    // The same, and every time is known to within the scenario's margin. That often takes all of --time.
    Gate,
    // Only the budgets and the claim are decided, which is all that `reproduce` needs.
    Claims,
};

struct RunOptions {
    double seconds = 0;
    // Gets the name of the current activity, and the share of it that is done.
    std::function<void(std::string_view, double)> onProgress = [](std::string_view, double) {};
    double coolDownSeconds = 0;
    // How long --sustain draws each variant, after they have been compared.
    uint sustainSeconds = 0;
    bool diagnoses = false;
    Goal goal = Goal::Verdicts;
    // Tests replace these two.
    std::function<double()> clock = secondsNow;
    std::function<void(double)> wait = sleepSeconds;

    MeasureOptions forMeasuring() const;
};

}  // namespace drawbench
