#include "worker/system/affinity.h"

#include <fstream>
#include <map>
#include <string>
#include <vector>

#ifdef __linux__
#include <sched.h>
#endif

namespace drawbench {

void keepToFastCores() {
#ifdef __linux__
    std::map<long, std::vector<int>> byClock;
    for (int core = 0; core < 64; ++core) {
        std::ifstream file("/sys/devices/system/cpu/cpu" + std::to_string(core) + "/cpufreq/cpuinfo_max_freq");
        if (long kilohertz = 0; file >> kilohertz) byClock[kilohertz].push_back(core);
    }
    // The fastest may be parked, or closed to the shell.
    for (auto cluster = byClock.rbegin(); cluster != byClock.rend(); ++cluster) {
        cpu_set_t cores{};
        for (const int core : cluster->second) CPU_SET(core, &cores);
        if (sched_setaffinity(0, sizeof cores, &cores) == 0) return;
    }
#endif
}

}  // namespace drawbench
