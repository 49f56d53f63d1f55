#include "measure/schedule.h"

#include <algorithm>
#include <numbers>
#include <numeric>

#include "plan/camera.h"

namespace drawbench {
namespace {

// Long enough to outweigh a switch of variant, and short enough that drift hits all variants alike.
constexpr double kBlockMs = 15;
// On a slow device, more frames than one make better use of the lead-in.
constexpr double kWorthwhileFrames = 4;
constexpr double kMostFrames = 256;
// Of a visit's two blocks together.
constexpr double kLeadInFrames = 3;
constexpr double kWarmUpShare = 0.15;
constexpr double kLeastWarmUpMs = 50;
constexpr double kMostWarmUpMs = 250;

std::vector<uint> framesFor(const Pace& pace, double visitMs) {
    const double affordable = (visitMs / pace.frameMs - kLeadInFrames) / 2;
    const double wanted = std::min({std::max(kBlockMs / pace.frameMs, kWorthwhileFrames), affordable, kMostFrames});
    std::vector<uint> frames = pace.frames;
    while (pace.repeats && static_cast<double>(frames.size() + pace.frames.size()) <= wanted)
        frames.insert(frames.end(), pace.frames.begin(), pace.frames.end());
    return frames;
}

std::vector<uint> shuffled(std::size_t count, uint seed) {
    std::vector<uint> order(count);
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::sort(order, {}, [&](uint slot) { return hashBits(hashBits(seed + 1) + slot); });
    return order;
}

}  // namespace

Schedule scheduleLaunch(const std::vector<Pace>& slots, double budgetMs, bool hasTimestamps, uint launchNumber) {
    Schedule schedule;
    const auto add = [&](Block block, int round) {
        schedule.blocks.push_back(std::move(block));
        schedule.rounds.push_back(round);
    };
    std::vector<std::vector<uint>> frames;
    double sweepMs = 0;
    for (uint slot = 0; slot < slots.size(); ++slot) {
        frames.push_back(framesFor(slots[slot], budgetMs / (2.0 * static_cast<double>(slots.size()))));
        sweepMs += (2.0 * static_cast<double>(frames.back().size()) + kLeadInFrames) * slots[slot].frameMs;
        add({slot, Phase::Prime, {0}}, -1);
    }
    const auto sweep = [&](std::vector<uint> order, bool reversed, int round) {
        if (reversed) std::ranges::reverse(order);
        for (const uint slot : order) {
            add({slot, Phase::Throughput, frames[slot]}, round);
            if (hasTimestamps) add({slot, Phase::Gpu, frames[slot]}, round);
        }
    };

    const auto warmUps = static_cast<int>(std::round(std::min(kMostWarmUpMs, budgetMs * kWarmUpShare) / sweepMs));
    for (int warmUp = 0; warmUp < warmUps; ++warmUp) sweep(shuffled(slots.size(), launchNumber), false, -1);
    if (warmUps == 0 && slots[0].ramps)
        add({0, Phase::Throughput,
             std::vector(static_cast<std::size_t>(std::min(kLeastWarmUpMs / slots[0].frameMs, 2 * kMostFrames)) + 1,
                         0U)},
            -1);
    const auto rounds = static_cast<int>(std::round(budgetMs / sweepMs - warmUps)) / 2;
    if (rounds <= 0) sweep(shuffled(slots.size(), launchNumber / 2), launchNumber % 2 == 1, 0);
    for (int round = 0; round < rounds; ++round) {
        const std::vector<uint> order = shuffled(slots.size(), hashBits(launchNumber) + static_cast<uint>(round));
        sweep(order, false, round);
        sweep(order, true, round);
    }
    return schedule;
}

std::vector<uint> timedFrames(const Plan& plan, const DeviceInfo& device, bool consecutive, std::size_t launch) {
    const std::size_t length = plan.frames.size();
    if (!consecutive) return spreadFrames(length, device.isSoftware() ? kCheckedFrames : 16);
    std::vector<uint> frames(device.isSoftware() ? 32 : 64);
    // Steps of the golden ratio cover the path evenly, however many launches there are.
    const double place = std::fmod(static_cast<double>(launch) * std::numbers::phi, 1);
    const auto first =
        static_cast<std::size_t>(place * static_cast<double>(length - std::min(length, frames.size() + 1)));
    for (std::size_t index = 0; index < frames.size(); ++index)
        frames[index] = static_cast<uint>((first + index + 1) % length);
    return frames;
}

}  // namespace drawbench
