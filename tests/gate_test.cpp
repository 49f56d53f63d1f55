#include "judge/gate.h"
#include "base/text.h"
#include "results/report_file.h"
#include "tests/support/gate_fixture.h"
#include "tests/support/scripted_gpu.h"
#include "workflows/run/run.h"

namespace drawbench {
namespace {

constexpr const char* kGatedCubes =
    R"({"target": {"width": 64, "height": 64}, "path": "per-draw", "measure": {"quality": false},
    "camera": {"position": [0, 9, 9], "look_at": [0, 0, 0]},
    "layers": {"cubes": {"mesh": "cube", "count": 9}}, "variants": {"one": {}, "other": {"path": "indirect"}}})";

constexpr const char* kThirdVariant = R"(variants.third={"path": "merged"})";

class Gate : public GateJob {
protected:
    Gate() { write("scene.json", kGatedCubes); }

    void runShard(const std::string& shard) const {
        ASSERT_EQ(drawbench({"run", "scene.json", "--time", "0.01", "--out", shard, "--set", kThirdVariant, "--shard",
                             shard + "/3"})
                      .code,
                  0);
    }
};

TEST_F(Gate, AnUnchangedRerunPassesAndADoubledDrawCountFails) {
    runInto("base");
    runInto("same");
    runInto("doubled", {"layers.cubes.material.prepass=true"});
    EXPECT_THAT(compare(0, {"base", "same/report.json"}), HasSubstr("software renderer are not judged"));
    EXPECT_THAT(compare(1, {"base", "doubled"}), testing::AllOf(HasSubstr("one: draw_calls grew from 9 to 18"),
                                                                HasSubstr("layers.cubes.material from null")));
    EXPECT_THAT(compare(0, {"doubled", "base"}), HasSubstr("better"));
}

TEST_F(Gate, AChangedPictureOrAVanishedVariantFailsUntilAccepted) {
    runInto("base");
    runInto("red", {"layers.cubes.material.color=#ff0000", "variants.other=null"});
    EXPECT_THAT(compare(1, {"base", "red"}),
                testing::AllOf(HasSubstr("pixels have changed"), HasSubstr("other: it has vanished")));
    compare(1, {"base", "red", "--accept", "pictures"});
    compare(0, {"base", "red", "--accept", "pictures", "--accept", "other"});
    write("lone/report.json", readFile(folder / "base/report.json"));
    compare(4, {"lone", "red", "--accept", "other"});
}

TEST_F(Gate, AgainstComparesTwoCheckoutsAndNamesTheFileThatChanged) {
    for (const std::string checkout : {"old", "new"}) {
        write(checkout + "/scene.json", kGatedCubes);
        write(checkout + "/look.png", Picture(2, 2, Rgba(255)));
    }
    const std::vector<std::string> command{
        "run",    "new/scene.json", "--against", "old/scene.json",
        "--time", "0.01",           "--set",     "layers.cubes.material.texture=look.png"};
    const Outcome same = drawbench(command);
    EXPECT_EQ(same.code, 0);
    EXPECT_THAT(same.out, HasSubstr("No regression"));
    // A renamed file and reordered keys are no change, so no time is judged.
    write("renamed/scene.json", nlohmann::json::parse(kGatedCubes).dump());
    for (const std::string checkout : {"old", "renamed"}) {
        Json scenario = Json::parse(readFile(folder / checkout / "scene.json"));
        scenario["layers"]["cubes"]["material"]["texture"] = "./" + checkout + ".png";
        write(checkout + "/textured.json", scenario.dump());
        write(fmt::format("{0}/{0}.png", checkout), Picture(2, 2, Rgba(255)));
    }
    const Outcome renamed =
        drawbench({"run", "renamed/textured.json", "--against", "old/textured.json", "--time", "0.01", "--json"});
    EXPECT_EQ(renamed.code, 0);
    EXPECT_FALSE(Json::parse(renamed.out)["runs"][0]["variants"][0].contains("against"));
    write("new/look.png", Picture(2, 2, Rgba(0, 0, 0, 255)));
    const Outcome changed = drawbench(command);
    EXPECT_EQ(changed.code, 1);
    EXPECT_THAT(changed.out, HasSubstr("the file look.png"));
}

TEST_F(Gate, ShardsJoinIntoTheWholeRun) {
    for (const char* shard : {"1", "2", "3"}) runShard(shard);
    EXPECT_EQ(loadReport(folder / "2").runs[0].variants.size(), 2U);
    EXPECT_TRUE(loadReport(folder / "3").runs.empty());
    EXPECT_THAT(drawbench({"report", "1", "3", "--format", "junit"}).out, HasSubstr("a shard is missing"));
    ASSERT_EQ(drawbench({"report", "1", "2", "3", "--format", "json", "--out", "all/report.json"}).code, 0);
    // Shards that were joined already can be joined to the rest, which withdraws the problem.
    ASSERT_EQ(drawbench({"report", "1", "--format", "json", "--out", "part/report.json"}).code, 0);
    EXPECT_EQ(exitCodeOf(loadReport(folder / "part")), ExitCode::Undecided);
    EXPECT_THAT(drawbench({"report", "2", "part", "--format", "junit"}).out,
                HasSubstr(R"(tests="3" failures="0" errors="0")"));
    runInto("whole", {kThirdVariant});
    compare(0, {"whole", "all"});
    const Report all = loadReport(folder / "all");
    EXPECT_EQ(all.runs.at(0).comparisons.size(), 2U);
    EXPECT_EQ(readPng("all/" + all.runs[0].findVariant("third")->picture.file).width, 64);
}

Report reportWith(const std::vector<double>& launches, const std::string& driver = "1") {
    const VariantResult variant{.name = "a",
                                .metrics = {{MetricId::GpuMs, {launches[0]}}},
                                .picture = {.hash = "0"},
                                .samples = {{Timing::Gpu, {launches}}}};
    return {.runs = {{.name = "s",
                      .scenario = std::make_shared<const Json>(Json::object()),
                      .device = {"GPU", DeviceType::Discrete, driver},
                      .variants = {variant}}}};
}

ExitCode gateOn(const Report& before, Report after, const GateOptions& options = {}) {
    applyGate(before, after, options);
    return exitCodeOf(after);
}

TEST(SavedTimes, AreJudgedBeyondTheDriftOnOneDeviceAndDriver) {
    const Report base = reportWith({10, 10.1, 9.9, 10, 10});
    EXPECT_EQ(gateOn(base, reportWith({10.3, 10.2, 10.3, 10.3, 10.2})), ExitCode::Done);
    EXPECT_EQ(gateOn(base, reportWith({11, 11.1, 10.9, 11, 11})), ExitCode::CheckFailed);
    EXPECT_EQ(gateOn(base, reportWith({9, 12, 10, 11, 13})), ExitCode::Undecided);
    EXPECT_EQ(gateOn(base, reportWith({20, 20})), ExitCode::Undecided);
    EXPECT_EQ(gateOn(base, reportWith({20, 20, 20, 20, 20}, "2")), ExitCode::Done);
    Report failed = base;
    failed.runs[0].variants[0].status = Status::Failed;
    EXPECT_EQ(gateOn(base, failed), ExitCode::CheckFailed);
    EXPECT_EQ(gateOn(failed, base), ExitCode::Undecided);
}

TEST(SavedTimes, NoWorseNeedsNoCorrectionHoweverManyTimesAreJudged) {
    Report base = reportWith({9.8, 9.9, 10, 10.1, 10.2});
    std::vector<VariantResult>& variants = base.runs[0].variants;
    variants.resize(51, VariantResult(variants[0]));
    for (std::size_t copy = 0; copy < variants.size(); ++copy) variants[copy].name = std::to_string(copy);
    EXPECT_EQ(gateOn(base, base), ExitCode::Done);
}

TEST_F(Gate, AMachineThatChangesItsSpeedBetweenRunsIsNoRegressionAndHidesNone) {
    const auto runOn = [&](double slowness, double work) {
        const Gpu gpu = scriptedGpu([=](const Plan&, BlockSamples& samples) { setFrameMs(samples, work * slowness); },
                                    [=](BlockSamples& samples) { setFrameMs(samples, slowness); });
        PictureFiles files;
        return Report{.runs = {runScenario(gpu, PreparedScenario(parse(kWall), gpu.info), {.seconds = 0.01}, files)}};
    };
    const Report base = runOn(1, 2);
    Report halved = runOn(2, 2);
    EXPECT_EQ(gateOn(base, halved), ExitCode::Undecided);
    applyGate(base, halved, {});
    const Json gate = jsonOfRun(halved.runs[0])["gate"];
    EXPECT_EQ(gate["rows"][1]["metric"], "gpu_ms");
    EXPECT_EQ(gate["rows"][1]["ratio"]["value"], 1);
    EXPECT_THAT(gate["problems"].dump(),
                HasSubstr("the GPU's speed moved, as its yardstick took 1 ms before and 2 ms after"));

    EXPECT_EQ(gateOn(base, runOn(0.5, 3)), ExitCode::Undecided);
    EXPECT_EQ(gateOn(base, runOn(2, 6)), ExitCode::CheckFailed);
    EXPECT_EQ(gateOn(base, runOn(1.03, 2)), ExitCode::Done);
    EXPECT_EQ(gateOn(base, runOn(0.97, 2 / 0.97)), ExitCode::Done);

    Report released = base;
    released.runs[0].variants[0].metrics.erase(MetricId::YardstickCpuMs);
    EXPECT_EQ(gateOn(released, runOn(1, 4)), ExitCode::Undecided);
}

TEST_F(Gate, TimeBuysLaunchesUntilTheTimesAreKnownWellEnoughForIt) {
    double seconds = 0;
    int launches = 0;
    // Both variants move together from launch to launch, so their ratio is clear at once.
    Gpu gpu = scriptedGpu([&](const Plan& plan, BlockSamples& samples) {
        const double ms = (plan.groups[0].path == PathKind::Merged ? 4 : 2) * (1 + 0.01 * (launches % 5));
        setFrameMs(samples, ms);
        std::ranges::fill(samples.cpuMs, ms);
        std::ranges::fill(samples.gpuMs, plan.groups[0].path == PathKind::Merged ? 1 : 0.5);
        seconds += ms * static_cast<double>(samples.frameMs.size()) / 1000;
    });
    gpu.connect = [&, connect = gpu.connect] {
        ++launches;
        return connect();
    };
    const PreparedScenario scenario(parse(kWall, {R"(sweep.path=["instanced", "merged"])"}), gpu.info);
    const auto launchesFor = [&](Goal goal) {
        PictureFiles files;
        return runScenario(gpu, scenario, {.seconds = 40, .goal = goal, .clock = [&] { return seconds; }}, files)
            .effort.launches;
    };
    EXPECT_EQ(launchesFor(Goal::Verdicts), 5U);
    EXPECT_EQ(launchesFor(Goal::Gate), 20U);
}

TEST_F(Gate, InterleavedTimesCatchThreePercent) {
    const Gpu gpu = scriptedGpu(
        [](const Plan& plan, BlockSamples& samples) { setFrameMs(samples, plan.options.batchSize == 7 ? 2.06 : 2); });
    const auto codeWith = [&](const std::string& setting) {
        PictureFiles files;
        const auto runs = runAgainst(gpu, PreparedScenario(parse(kWall), gpu.info),
                                     PreparedScenario(parse(kWall, {setting}), gpu.info), {Timing::Gpu}, 0.01,
                                     {.seconds = 0.1}, files);
        return gateOn({.runs = {runs.before}}, {.runs = {runs.after}}, {.margin = 0.01, .interleaved = true});
    };
    EXPECT_EQ(codeWith("instanced.batch_size=7"), ExitCode::CheckFailed);
    EXPECT_EQ(codeWith("instanced.batch_size=8"), ExitCode::Done);
}

}  // namespace
}  // namespace drawbench
