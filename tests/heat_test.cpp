#include <csignal>

#include "tests/support/scripted_gpu.h"
#include "tests/support/workspace.h"
#include "worker/system/dumpsys.h"
#include "workflows/run/run.h"
#include "workflows/run/sustain.h"

namespace drawbench {
namespace {

class Heat : public Workspace {
protected:
    // Two variants of 2 and 3 ms, on a device that `alter` may slow by the factor that it returns.
    drawbench::Run runWith(const std::function<double(bool second, BlockSamples&)>& alter) {
        const Gpu gpu = scriptedGpu(
            [&](const Plan& plan, BlockSamples& samples) {
                const bool second = plan.groups[0].path == PathKind::Merged;
                const double ms = (second ? 3 : 2) * alter(second, samples);
                setFrameMs(samples, ms);
                seconds += ms * static_cast<double>(samples.frameMs.size() + samples.gpuMs.size()) / 1000;
            },
            [&](BlockSamples& samples) { setFrameMs(samples, alter(false, samples)); });
        PictureFiles files;
        return runScenario(gpu, PreparedScenario(parse(kWall, {R"(sweep.path=["instanced", "merged"])"}), gpu.info),
                           {.seconds = 20, .clock = [&] { return seconds; }}, files);
    }

    double seconds = 0;
};

TEST_F(Heat, ADeviceThatSlowsMidRunGivesTheRightRatioAndIsFlagged) {
    const auto run = runWith([&](bool, BlockSamples&) { return seconds > 4 ? 1.3 : 1; });
    const Ratio& ratio = run.comparisons.at(0).times.at(Timing::Frame);
    EXPECT_THAT(ratio.estimate.value, DoubleNear(1.5, 0.001));
    EXPECT_EQ(ratio.verdict, Verdict::Slower);
    EXPECT_THAT(run.notes, testing::Contains(HasSubstr("drifted by +30%")));
    EXPECT_THAT(
        run.notes,
        testing::Contains(HasSubstr("The GPU's speed moved during the run: its yardstick took from 1 to 1.30 ms")));
    EXPECT_THAT(run.notes, testing::Contains(HasSubstr("does not tell its GPU clock")));
}

TEST_F(Heat, ARatioIsWidenedByTheGapBetweenClocksAndThenJudged) {
    const auto runAt = [&](float megahertz) {
        return runWith([=](bool second, BlockSamples& samples) {
            samples.gpuClockMhz = second ? megahertz : 525;
            return 1;
        });
    };
    const Ratio near = runAt(500).comparisons.at(0).times.at(Timing::Gpu);
    EXPECT_EQ(near.verdict, Verdict::Slower);
    EXPECT_THAT(near.estimate.interval.value_or(Interval{}).low, DoubleNear(1.5 / 1.05, 1e-6));

    const auto run = runAt(350);
    EXPECT_EQ(run.comparisons.at(0).times.at(Timing::Gpu).verdict, Verdict::Inconclusive);
    EXPECT_THAT(run.comparisons[0].times.at(Timing::Gpu).reason, HasSubstr("350 MHz for one and 525"));
    EXPECT_EQ(run.comparisons[0].times.at(Timing::Cpu).verdict, Verdict::Slower);
    EXPECT_THAT(run.summary, HasSubstr("not clearly ahead"));
    EXPECT_THAT(run.notes, testing::Not(testing::Contains(HasSubstr("does not tell its GPU clock"))));
}

TEST(Dumpsys, CurrentValuesAreReadAndStaleOnesAreNot) {
    Conditions now;
    readThermalService(
        "IsStatusOverride: false\nThermal Status: 1\nCached temperatures:\n\tTemperature{mValue=51.0, mType=1, "
        "mName=gpu0, mStatus=0}\n"
        "HAL Ready: true\nCurrent temperatures from HAL:\n\tTemperature{mValue=44.25, mType=1, mName=gpu 0, "
        "mStatus=0}\n"
        "\tTemperature{mValue=-3, mType=1, mName=gpu1, mStatus=0}\n\tTemperature{mValue=70, mType=0, mName=cpu, "
        "mStatus=0}\n"
        "Current cooling devices from HAL:\n\tCoolingDevice{mValue=99, mType=1, mName=cpu0}\n",
        now);
    readBatteryService(
        "Current Battery Service state:\n  Capacity level: 3\n  level: 100\n  scale: 200\n  temperature: 314\n", now);
    EXPECT_TRUE(now.throttled());
    EXPECT_EQ(now.temperatureC, 44.25F);
    EXPECT_EQ(now.batteryPercent, 50);
    EXPECT_EQ(now.batteryC, 31.4F);

    Conditions unknown;
    readThermalService("Can't find service: thermalservice\n", unknown);
    readBatteryService("  (UPDATES STOPPED)\n  level: 5\n", unknown);
    EXPECT_FALSE(unknown.thermalStatus || unknown.temperatureC || unknown.batteryPercent);
}

TEST(Sustaining, SecondsAreSummedAndTheWorstFramesKept) {
    Sustained run{.overBudget = 0};
    for (const float worst : {12.0F, 30.0F, 5.0F, 20.0F})
        addSecond(run, {{{0, 1, 2}, {static_cast<uint>(worst), 1, worst, 1}}}, 11);
    EXPECT_EQ(run.frames, 8U);
    EXPECT_EQ(run.missed, 4U);
    EXPECT_EQ(run.overBudget, 3U);
    EXPECT_EQ(run.seconds[1].meanMs, 16);
    ASSERT_EQ(run.worst.size(), 3U);
    EXPECT_EQ(run.worst[0].cameraFrame, 30U);
    EXPECT_EQ(run.worst[1].second, 3U);
}

TEST_F(Heat, ASustainedRunNeverOutrunsTheDisplayAndKeepsItsWorstPictures) {
    write("scene.json", kWall);
    const Outcome outcome = drawbench({"run", "scene.json", "--json", "--validate", "--time", "0.01", "--sustain", "2",
                                       "--set", "target.refresh_hz=10", "--out", "out"});
    const Json paced = Json::parse(outcome.out)["runs"][0]["variants"][0]["sustained"];
    EXPECT_EQ(paced["seconds"].size(), 2U);
    EXPECT_LE(paced.value("frames", 99) + paced.value("missed", 99), 20);
    EXPECT_EQ(readPng("out/" + paced["worst"][0].value("file", "")).at(9, 9), Rgba(255));
}

}  // namespace
}  // namespace drawbench
