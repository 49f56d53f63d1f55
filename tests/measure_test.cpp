// The measuring logic against a device whose times are scripted, on a clock of its own.
#include <deque>
#include <random>

#include "base/error.h"
#include "measure/measurement.h"
#include "measure/packing.h"
#include "measure/schedule.h"
#include "measure/settling.h"
#include "tests/support/workspace.h"

namespace drawbench {
namespace {

// A plan's batch size says which variant it is.
struct FakeDevice {
    std::vector<double> frameMs;
    double frameNoise = 0;
    double launchNoise = 0;
    double slowdownPerSecond = 0;
    // What the GPU's clock reports for a millisecond.
    double tickScale = 1;
    uint mostLoaded = 1000;
    std::function<bool(uint variant)> crashes = [](uint) { return false; };
    std::function<bool()> throttled = [] { return false; };
    // Multiplies every time, given the launch's number and how long it has kept the GPU busy.
    std::function<double(int launch, double busyMs)> slowness = [](int, double) { return 1; };
    // Each variant's time at the clock that it gets alone, where a governor takes 100 ms to move the clock.
    std::vector<double> aloneMs;
    std::size_t trackLength = 1;
    std::function<double(uint frame)> weightOf = [](uint) { return 1; };
    bool hasHistory = false;
    std::vector<std::vector<uint>> loadOrders;
    std::set<uint> framesTimed;
    std::mt19937 random{std::mt19937::default_seed};  // NOLINT(bugprone-random-generator-seed): tests must repeat.
    double seconds = 0;
    int launches = 0;

    double noise(double size) { return std::exp(size * std::normal_distribution()(random)); }
};

class FakeLink final : public WorkerLink {
public:
    explicit FakeLink(FakeDevice& device) : device_(device) {
        device.seconds += 0.1;
        ++device.launches;
        device.loadOrders.emplace_back();
    }

    void send(const Request& request) override {
        if (const auto* load = std::get_if<Load>(&request)) {
            if (load->slot >= device_.mostLoaded) throw DeviceError("out of GPU memory");
            slots_[load->slot] = {load->plan.options.batchSize, device_.noise(device_.launchNoise)};
            device_.loadOrders.back().push_back(load->plan.options.batchSize);
            answer_ = Loaded{};
        } else if (std::holds_alternative<LoadYardsticks>(request)) {
            answer_ = Loaded{};
        } else if (const auto* run = std::get_if<RunBlocks>(&request)) {
            blocks_.assign(run->blocks.begin(), run->blocks.end());
        } else if (std::holds_alternative<ReadConditions>(request)) {
            answer_ = Conditions{.thermalStatus = device_.throttled() ? 2 : 0};
        } else {
            answer_ = Devices{{DeviceInfo{}}};
        }
    }

    Reply receive() override {
        if (blocks_.empty()) return answer_;
        const Block block = blocks_.front();
        blocks_.pop_front();
        if (std::exchange(lastSlot_, block.slot) != block.slot) slotSinceMs_ = busyMs_;
        BlockSamples samples;
        for (const uint frame : block.frames) {
            device_.framesTimed.insert(frame);
            const double ms = workIn(block.slot) * device_.weightOf(frame) * device_.noise(device_.frameNoise) *
                              device_.slowness(device_.launches, busyMs_) *
                              (1 + device_.slowdownPerSecond * device_.seconds) * (device_.throttled() ? 1.3 : 1);
            device_.seconds += ms / 1000;
            busyMs_ += ms;
            if (block.phase == Phase::Throughput) samples.cpuMs.push_back(static_cast<float>(ms / 10));
            if (block.phase == Phase::Throughput) samples.frameMs.push_back(static_cast<float>(ms));
            if (block.phase == Phase::Gpu) samples.gpuMs.push_back(static_cast<float>(ms * device_.tickScale));
            samples.clocks.waitingMs = samples.clocks.wallMs += ms;
            samples.clocks.gpuBusyMs = samples.clocks.gpuSpanMs += ms * device_.tickScale;
        }
        return samples;
    }

private:
    double workIn(uint slot) const {
        if (!slots_.contains(slot)) return 0.5;
        const auto [variant, offset] = slots_.at(slot);
        if (device_.crashes(variant)) throw DeviceError("scripted crash");
        const bool ownClock = !device_.aloneMs.empty() && busyMs_ - slotSinceMs_ > 200;
        return (ownClock ? device_.aloneMs : device_.frameMs)[variant] * offset;
    }

    double busyMs_ = 0;
    double slotSinceMs_ = 0;
    uint lastSlot_ = 0;
    FakeDevice& device_;
    std::map<uint, std::pair<uint, double>> slots_;
    std::deque<Block> blocks_;
    Reply answer_;
};

struct Trial {
    explicit Trial(FakeDevice& device, double seconds = 20) : plans(device.frameMs.size()) {
        std::vector<SubjectPair> pairs;
        for (uint variant = 0; variant < plans.size(); ++variant) {
            plans[variant] = {.options = {.batchSize = variant, .keepsLists = device.hasHistory},
                              .frames = std::vector<CameraFrame>(device.trackLength)};
            subjects.push_back({&plans[variant], 1, device.frameMs[variant]});
            if (variant > 0) pairs.emplace_back(variant, 0);
        }
        const Gpu gpu{{.capabilities = {.memoryBytes = 1000,
                                        .timestampBits = 64,
                                        .governorMs = device.aloneMs.empty() ? 0.0F : 100.0F}},
                      [&] { return std::make_unique<FakeLink>(device); }};
        const auto settleOnVerdicts = [&] {
            const bool settled = haveVerdicts(subjects, pairs, 0.01);
            for (Subject& subject : subjects) subject.settled = settled;
        };
        effort = measure(gpu, subjects, pairs,
                         {seconds, [&] { return device.seconds; }, [](double) {}, 60,
                          [&](double waited) { device.seconds += waited; }, settleOnVerdicts})
                     .effort;
    }

    Estimate ratio(std::size_t variant) const {
        return compareTimes(subjects[variant].samples, subjects[0].samples, Timing::Gpu, 0.01)
            .value_or(Ratio{})
            .estimate;
    }
    Estimate time(std::size_t variant, Timing timing = Timing::Gpu) const {
        return estimateTime(subjects[variant].samples, timing).value_or(Estimate{});
    }
    Verdict verdict(std::size_t variant) const { return judge(ratio(variant), 0.01); }

    std::vector<Plan> plans;
    std::vector<Subject> subjects;
    Effort effort;
};

TEST(Measuring, ClearVerdictsStopAtFiveLaunches) {
    FakeDevice device{.frameMs = {2, 8, 1, 2}, .frameNoise = 0.005};
    const Trial trial(device);
    EXPECT_TRUE(trial.effort.settled);
    EXPECT_EQ(device.launches, 5);
    EXPECT_EQ(trial.verdict(1), Verdict::Slower);
    EXPECT_EQ(trial.verdict(2), Verdict::Faster);
    EXPECT_EQ(trial.verdict(3), Verdict::Same);
    EXPECT_THAT(trial.ratio(1).value, DoubleNear(4, 0.02));
    EXPECT_THAT(estimateTime(trial.subjects[1].samples, Timing::Frame).value_or(Estimate{}).value, DoubleNear(8, 0.04));
}

TEST(Measuring, AnUnclearVerdictSpendsTheTimeAndNoMore) {
    FakeDevice device{.frameMs = {2, 2.02}, .launchNoise = 0.05};
    const Trial trial(device, 10);
    EXPECT_FALSE(trial.effort.settled);
    EXPECT_EQ(trial.verdict(1), Verdict::Inconclusive);
    EXPECT_THAT(device.seconds, testing::AllOf(testing::Gt(9), testing::Le(10.1)));
}

TEST(Measuring, ASlowDeviceStillGetsFiveLaunches) {
    FakeDevice device{.frameMs = {500, 900}};
    EXPECT_EQ(Trial(device, 1).verdict(1), Verdict::Slower);
    EXPECT_EQ(device.launches, 5);
}

TEST(Measuring, DriftCancelsInRatios) {
    FakeDevice device{.frameMs = {2, 3}, .slowdownPerSecond = 0.2};
    EXPECT_THAT(Trial(device).ratio(1).value, DoubleNear(1.5, 0.003));
}

TEST(Measuring, EqualVariantsAreSeldomCalledDifferent) {
    FakeDevice device{.frameMs = {5, 5}, .frameNoise = 0.05, .launchNoise = 0.03};
    int falseAlarms = 0;
    for (int repeat = 0; repeat < 200; ++repeat) {
        const Verdict verdict = Trial(device, 3).verdict(1);
        falseAlarms += verdict == Verdict::Faster || verdict == Verdict::Slower ? 1 : 0;
    }
    EXPECT_LE(falseAlarms, 10);
}

TEST(Measuring, AVariantThatCrashesFailsAlone) {
    FakeDevice device{.frameMs = {2, 3, 4}, .crashes = [](uint variant) { return variant == 1; }};
    const Trial trial(device);
    EXPECT_EQ(trial.subjects[1].failure.value_or(Failure{}).message, "scripted crash");
    EXPECT_FALSE(trial.subjects[0].failure);
    EXPECT_EQ(trial.verdict(2), Verdict::Slower);
}

TEST(Measuring, VariantsThatDoNotLoadTogetherAreMeasuredInSmallerSets) {
    FakeDevice device{.frameMs = {2, 3, 4, 5, 6}, .mostLoaded = 3};
    const Trial trial(device);
    for (std::size_t variant = 1; variant < 5; ++variant)
        EXPECT_THAT(trial.ratio(variant).value, DoubleNear(device.frameMs[variant] / 2, 1e-6));
}

TEST(Measuring, OneCrashIsForgivenAndLeavesWholeRounds) {
    int blocks = 0;
    FakeDevice device{.frameMs = {2, 3}};
    device.crashes = [&](uint) { return device.seconds > 2 && ++blocks == 1; };
    const Trial trial(device);
    EXPECT_FALSE(trial.subjects[0].failure || trial.subjects[1].failure);
    const auto roundsOf = [&](std::size_t variant) {
        return trial.subjects[variant].samples.at(0).interleaved.series.at(Timing::Gpu).rounds.size();
    };
    EXPECT_EQ(roundsOf(0), roundsOf(1));
}

TEST(Measuring, ThrottledRoundsAreDroppedAndCountedAndTheDeviceCools) {
    FakeDevice device{.frameMs = {2, 3}};
    device.throttled = [&] { return device.seconds > 2.5 && device.seconds < 30; };
    const Trial trial(device);
    EXPECT_GT(trial.effort.droppedRounds, 0U);
    EXPECT_EQ(trial.effort.throttledRounds, 0U);
    EXPECT_THAT(trial.effort.coolingSeconds, DoubleNear(27, 1.5));
    EXPECT_THAT(frameValues(trial.subjects[0].samples, Timing::Frame), testing::Each(2));
    EXPECT_EQ(trial.subjects[0].samples.size(), 5U);
}

TEST(Measuring, ADeviceThatNeverCoolsIsMeasuredHotAndSaidToBe) {
    FakeDevice device{.frameMs = {2, 3}, .throttled = [] { return true; }};
    const Trial trial(device);
    EXPECT_EQ(trial.effort.coolingSeconds, 60);
    EXPECT_GT(trial.effort.throttledRounds, 0U);
    EXPECT_THAT(trial.ratio(1).value, DoubleNear(1.5, 1e-6));
}

TEST(Measuring, TimestampsAreCheckedAgainstTheFence) {
    for (const double scale : {1.0, 52.083, 1 / 52.083}) {
        FakeDevice device{.frameMs = {2}, .tickScale = scale};
        EXPECT_EQ(timestampFault(Trial(device).subjects[0].samples).has_value(), scale != 1) << scale;
    }
}

TEST(Measuring, AClockThatRampsForASecondIsWaitedForInEveryLaunch) {
    const std::array<std::function<double(int, double)>, 2> ramps{
        [](int, double busyMs) { return 1 + 2.5 * std::max(0.0, 1 - busyMs / 1000); },
        [](int, double busyMs) { return busyMs < 1000 ? 3.5 : 1; }};
    for (const auto& ramp : ramps) {
        FakeDevice device{.frameMs = {0.125}, .slowness = ramp};
        const Trial trial(device, 2);
        EXPECT_THAT(launchValues(trial.subjects[0].samples, Timing::Gpu),
                    testing::AllOf(testing::SizeIs(5), testing::Each(0.125)));
        EXPECT_EQ(trial.effort.coldLaunches, 0U);
    }
}

TEST(Measuring, ALaunchInWhichTheClockStillRoseIsTakenAgainWithMorePatience) {
    FakeDevice device{.frameMs = {0.125}, .slowness = [](int, double busyMs) { return busyMs < 2000 ? 3.5 : 1; }};
    const Trial trial(device, 32);
    EXPECT_THAT(frameValues(trial.subjects[0].samples, Timing::Gpu), testing::Each(0.125));
    EXPECT_EQ(device.launches, 6);
}

TEST(Measuring, AHeavyPartOfThePathIsInEveryLaunchAndNotTrimmedAsABadOne) {
    for (const bool hasHistory : {false, true}) {
        FakeDevice device{.frameMs = {1},
                          .trackLength = 800,
                          .weightOf = [](uint frame) { return frame >= 600 ? 9 : 1; },
                          .hasHistory = hasHistory};
        EXPECT_THAT(Trial(device, 1).time(0).value, DoubleNear(3, 0.1)) << hasHistory;
    }
}

TEST(Measuring, AGpuThatNeverStopsGettingFasterIsSaidToBeCold) {
    FakeDevice device{.frameMs = {1}};
    device.slowness = [&](int, double) { return std::exp(-device.seconds / 20); };
    EXPECT_GT(Trial(device, 2).effort.coldLaunches, 0U);
}

TEST(Measuring, OneLaunchThreeTimesAsSlowMovesNeitherValueNorInterval) {
    FakeDevice device{
        .frameMs = {2, 2.16}, .launchNoise = 0.001, .slowness = [](int launch, double) { return launch == 2 ? 3 : 1; }};
    Trial trial(device, 1);
    ASSERT_EQ(device.launches, 5);
    EXPECT_THAT(trial.time(0).value, DoubleNear(2, 0.01));
    EXPECT_THAT(trial.time(0).interval.value_or(Interval{}).high, DoubleNear(2, 0.02));

    // The same, when it slows only one of the two.
    for (double& round : trial.subjects[1].samples.at(3).interleaved.series.at(Timing::Gpu).rounds) round *= 3;
    EXPECT_THAT(trial.ratio(1).value, DoubleNear(1.08, 0.005));
    EXPECT_EQ(trial.verdict(1), Verdict::Slower);
}

TEST(Measuring, CpuTimeInYardsticksStaysWhenTheMachineHalvesItsSpeed) {
    for (const double slowness : {1.0, 2.0}) {
        FakeDevice device{.frameMs = {2}, .slowness = [=](int, double) { return slowness; }};
        const Trial trial(device, 1);
        EXPECT_THAT(trial.time(0, Timing::CpuYardstick).value, DoubleNear(0.05 * slowness, 1e-6));
        EXPECT_THAT(trial.time(0, Timing::GpuYardstick).value, DoubleNear(0.5 * slowness, 1e-6));
        EXPECT_THAT(estimateCpuYardsticks(trial.subjects[0].samples).value_or(Estimate{}).value, DoubleNear(4, 1e-6));
    }
}

TEST(Measuring, UnderASlowGovernorRatiosShareAClockAndTimesHaveTheirOwn) {
    FakeDevice device{.frameMs = {2, 8}, .aloneMs = {5, 7}};
    const Trial trial(device);
    EXPECT_THAT(trial.ratio(1).value, DoubleNear(4, 1e-6));
    EXPECT_THAT(trial.time(0).value, DoubleNear(5, 1e-6));
    EXPECT_THAT(trial.time(1, Timing::Frame).value, DoubleNear(7, 1e-6));
}

TEST(Measuring, LaunchesLoadInAnotherOrderAndTimeOtherViewpoints) {
    FakeDevice device{.frameMs = std::vector(8, 1.0), .trackLength = 600};
    const Trial trial(device, 1);
    ASSERT_EQ(device.launches, 5);
    EXPECT_EQ(device.framesTimed.size(), 5U * 16);
    // A rotation would keep nearly every variant just after the same neighbour.
    std::set<std::pair<uint, uint>> neighbours;
    for (const std::vector<uint>& order : device.loadOrders) {
        for (std::size_t place = 1; place < order.size(); ++place) neighbours.emplace(order[place - 1], order[place]);
    }
    EXPECT_GT(neighbours.size(), 20U);
}

TEST(Schedule, ARoundIsAShuffledOrderAndItsReverse) {
    const Schedule schedule = scheduleLaunch(std::vector(5, Pace{1, {0, 60}}), {2000, false, 3});
    std::map<int, std::vector<uint>> rounds;
    for (std::size_t block = 0; block < schedule.blocks.size(); ++block)
        rounds[schedule.rounds[block]].push_back(schedule.blocks[block].slot);
    EXPECT_GE(rounds.at(-1).size(), 5U);
    EXPECT_TRUE(std::equal(rounds.at(0).begin(), rounds.at(0).end(), rounds.at(0).rbegin()));
    EXPECT_THAT(rounds.at(0), testing::UnorderedElementsAre(0, 0, 1, 1, 2, 2, 3, 3, 4, 4));
    EXPECT_NE(rounds.at(0), rounds.at(1));
    EXPECT_EQ(std::ranges::count(schedule.blocks.back().frames, 60),
              std::ranges::count(schedule.blocks.back().frames, 0));
}

TEST(Launches, HoldTheBaselineAndWhatFitsBesideIt) {
    const Plan plan;
    const std::vector<Subject> subjects{{&plan, 10}, {&plan, 50}, {&plan, 50}, {&plan, 30}, {&plan, 95}, {}};
    EXPECT_THAT(packLaunches(subjects, {{1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}}, 100),
                ElementsAre(ElementsAre(0, 1, 3), ElementsAre(0, 2), ElementsAre(4)));
}

}  // namespace
}  // namespace drawbench
