#include "measure/schedule.h"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "plan/camera.h"

namespace drawbench {
namespace {

// A block is long enough to outweigh a switch of variant, and short enough that drift hits all variants alike.
constexpr double kBlockMs = 15;
constexpr double kCpuYardstickBlockMs = 5;
// Timestamps hardly vary, so the GPU's yardstick needs few frames.
constexpr std::size_t kGpuYardstickFrames = 3;
// Each block starts with untimed frames, so even on a slow device a block should time a few.
constexpr double kWorthwhileFrames = 4;
constexpr double kMostFrames = 256;
// A launch times this many frames of a moving camera's path on a GPU, or this many stretches of consecutive frames.
constexpr std::size_t kTimedFrames = 16;
constexpr std::size_t kTimedStretches = 8;
constexpr std::size_t kStretchFrames = 8;
constexpr double kMostFramesInARow = 20'000;
// The untimed frames at the start of a visit's two blocks, together.
constexpr double kLeadInFrames = kFramesInFlight + 1;
// The first sweeps fill the driver's pools, and are not kept.
constexpr double kUnmeasuredShare = 0.15;
constexpr double kMostUnmeasuredMs = 250;
// A governor may need several of its periods to reach the clock that it keeps.
constexpr double kGovernorSteps = 3;

std::vector<uint> repeatedUpTo(const Pace& pace, double count) {
    std::vector<uint> frames = pace.frames;
    while (!pace.consecutive && static_cast<double>(frames.size() + pace.frames.size()) <= count)
        frames.insert(frames.end(), pace.frames.begin(), pace.frames.end());
    return frames;
}

// A visit has a block for throughput, and one for timestamps where the device has them. The CPU's yardstick has only
// the first, and the GPU's only the second.
struct Visit {
    uint slot;
    std::vector<uint> frames;
    double frameMs;
    bool consecutive = false;

    double lengthMs() const {
        const std::size_t stretches = consecutive ? frames.size() / kStretchFrames : 1;
        return (2.0 * static_cast<double>(frames.size()) + kLeadInFrames * static_cast<double>(stretches)) * frameMs;
    }
};

std::vector<Visit> visitsOfASweep(const std::vector<Pace>& slots, const LaunchShape& launch) {
    const double visitMs = launch.budgetMs / (2.0 * static_cast<double>(slots.size()));
    std::vector<Visit> visits;
    for (const Pace& pace : slots) {
        const double affordable = (visitMs / pace.frameMs - kLeadInFrames) / 2;
        const double wanted = std::min({std::max(kBlockMs / pace.frameMs, kWorthwhileFrames), affordable, kMostFrames});
        visits.push_back(
            {static_cast<uint>(visits.size()), repeatedUpTo(pace, wanted), pace.frameMs, pace.consecutive});
    }
    if (launch.yardstickMs == 0) return visits;
    // Visit::lengthMs() counts two blocks, and a yardstick has one.
    const double halfMs = launch.yardstickMs / 2;
    visits.push_back({kCpuYardstickSlot, framesLasting({launch.yardstickMs, {0}}, kCpuYardstickBlockMs), halfMs});
    if (launch.hasTimestamps) visits.push_back({kGpuYardstickSlot, std::vector<uint>(kGpuYardstickFrames), halfMs});
    return visits;
}

}  // namespace

std::vector<Block> blocksOf(const Block& whole, bool consecutive) {
    if (!consecutive) return {whole};
    std::vector<Block> blocks;
    for (std::size_t index = 0; index < whole.frames.size(); ++index) {
        if (index % kStretchFrames == 0) blocks.push_back({whole.slot, whole.phase});
        blocks.back().frames.push_back(whole.frames[index]);
    }
    return blocks;
}

std::vector<uint> framesLasting(const Pace& pace, double ms) {
    std::vector<uint> frames(static_cast<std::size_t>(std::clamp(ms / pace.frameMs, 1.0, kMostFramesInARow)));
    for (std::size_t index = 0; index < frames.size(); ++index) frames[index] = pace.frames[index % pace.frames.size()];
    return frames;
}

std::vector<uint> shuffled(std::size_t count, uint seed) {
    std::vector<uint> order(count);
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::sort(order, {}, [&](uint slot) { return hashBits(hashBits(seed + 1) + slot); });
    return order;
}

Schedule scheduleLaunch(const std::vector<Pace>& slots, const LaunchShape& launch) {
    Schedule schedule;
    const auto add = [&](const Block& whole, int round, bool consecutive = false) {
        std::ranges::move(blocksOf(whole, consecutive), std::back_inserter(schedule.blocks));
        schedule.rounds.resize(schedule.blocks.size(), round);
    };
    const auto addVisit = [&](const Visit& visit, int round) {
        if (visit.slot != kGpuYardstickSlot)
            add({visit.slot, Phase::Throughput, visit.frames}, round, visit.consecutive);
        if (launch.hasTimestamps && visit.slot != kCpuYardstickSlot)
            add({visit.slot, Phase::Gpu, visit.frames}, round, visit.consecutive);
    };
    const std::vector<Visit> visits = visitsOfASweep(slots, launch);
    const auto sweep = [&](uint seed, bool reversed, int round) {
        std::vector<uint> order = shuffled(visits.size(), seed);
        if (reversed) std::ranges::reverse(order);
        for (const uint index : order) addVisit(visits[index], round);
    };
    double sweepMs = 0;
    for (const Visit& visit : visits) {
        sweepMs += visit.lengthMs();
        add({visit.slot, Phase::Prime, {0}}, kUnmeasured);
    }

    const double budgetMs = launch.budgetMs;
    const auto unmeasured =
        static_cast<int>(std::round(std::min(kMostUnmeasuredMs, budgetMs * kUnmeasuredShare) / sweepMs));
    for (int count = 0; count < unmeasured; ++count) sweep(launch.number, false, kUnmeasured);
    const auto rounds = static_cast<int>(std::round(budgetMs / sweepMs - unmeasured)) / 2;
    if (rounds <= 0) sweep(launch.number / 2, launch.number % 2 == 1, 0);
    for (int round = 0; round < rounds; ++round) {
        for (const bool reversed : {false, true})
            sweep(hashBits(launch.number) + static_cast<uint>(round), reversed, round);
    }
    if (launch.governorMs == 0) return schedule;

    for (const uint slot : shuffled(slots.size(), launch.number)) {
        const Pace& pace = slots[slot];
        add({slot, Phase::Throughput, framesLasting(pace, launch.governorMs * kGovernorSteps)}, kUnmeasured);
        addVisit({slot, repeatedUpTo(pace, std::min(launch.governorMs / pace.frameMs, kMostFramesInARow)), pace.frameMs,
                  pace.consecutive},
                 kAlone);
    }
    return schedule;
}

std::vector<uint> timedFrames(const Plan& plan, const DeviceInfo& device, bool consecutive, std::size_t launch) {
    const std::size_t length = plan.frames.size();
    // Steps of the golden ratio cover the path evenly, however many launches there are.
    const double place = std::fmod(static_cast<double>(launch) * std::numbers::phi, 1);
    if (!consecutive) return spreadFrames(length, device.isSoftware() ? kSpreadFrames : kTimedFrames, place);
    std::vector<uint> frames;
    const std::size_t starts = length - std::min(length - 1, kStretchFrames);
    for (const uint first : spreadFrames(starts, device.isSoftware() ? kSpreadFrames : kTimedStretches, place)) {
        for (std::size_t index = 1; index <= kStretchFrames; ++index)
            frames.push_back(static_cast<uint>((first + index) % length));
    }
    return frames;
}

}  // namespace drawbench
