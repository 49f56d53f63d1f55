#include "worker/system/affinity.h"

#include <atomic>
#include <fstream>
#include <map>
#include <string>

#ifdef __linux__
#include <sched.h>
#endif

namespace drawbench {
namespace {

// Sets of cores are masks of this many bits.
constexpr unsigned kMostCores = 64;

// The cores that keepToFastCores() did not choose; 0 until it has run.
std::atomic<std::uint64_t> otherCores = 0;

std::uint64_t currentCores() {
    std::uint64_t mask = 0;
#ifdef __linux__
    cpu_set_t cores{};
    sched_getaffinity(0, sizeof cores, &cores);
    for (unsigned core = 0; core < kMostCores; ++core) mask |= CPU_ISSET(core, &cores) ? 1ULL << core : 0;
#endif
    return mask;
}

bool moveTo([[maybe_unused]] std::uint64_t mask) {
#ifdef __linux__
    cpu_set_t cores{};
    for (unsigned core = 0; core < kMostCores; ++core) {
        if ((mask >> core & 1U) != 0) CPU_SET(core, &cores);
    }
    return sched_setaffinity(0, sizeof cores, &cores) == 0;
#else
    return false;
#endif
}

}  // namespace

void keepToFastCores(const std::filesystem::path& sysfs) {
    std::map<long, std::uint64_t, std::greater<>> fastestFirst;
    for (unsigned core = 0; core < kMostCores; ++core) {
        std::ifstream file(sysfs / ("devices/system/cpu/cpu" + std::to_string(core)) / "cpufreq/cpuinfo_max_freq");
        if (long kilohertz = 0; file >> kilohertz) fastestFirst[kilohertz] |= 1ULL << core;
    }
    const std::uint64_t all = currentCores();
    // Fall back to slower clusters, since the fastest may be parked or closed to the shell user.
    for (const auto& [kilohertz, cluster] : fastestFirst) {
        if (!moveTo(cluster)) continue;
        otherCores = all & ~cluster;
        return;
    }
}

OffDrawingCores::OffDrawingCores() : before_(otherCores != 0 ? currentCores() : 0) {
    if (before_ != 0) moveTo(otherCores);
}

OffDrawingCores::~OffDrawingCores() {
    if (before_ != 0) moveTo(before_);
}

}  // namespace drawbench
