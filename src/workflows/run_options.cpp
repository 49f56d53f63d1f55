#include "workflows/run_options.h"

#include <chrono>
#include <thread>

namespace drawbench {

double secondsNow() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

void sleepSeconds(double seconds) {
    std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
}

MeasureOptions RunOptions::forMeasuring() const {
    return {seconds, clock, [report = onProgress](double share) { report("measuring", share); }, coolDownSeconds, wait};
}

}  // namespace drawbench
