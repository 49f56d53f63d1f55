#include "base/error.h"
#include "base/field.h"
#include "base/text.h"
#include "judge/audit.h"
#include "tests/support/scripted_gpu.h"
#include "tests/support/workspace.h"
#include "workflows/capacity/capacity.h"
#include "workflows/tune/tune.h"

namespace drawbench {
namespace {

class Answers : public Workspace {
protected:
    // Its clock is the sum of the scripted times.
    Gpu gpuTaking(const std::function<double(const Plan&)>& frameMs) {
        return scriptedGpu([this, frameMs](const Plan& plan, BlockSamples& samples) {
            setFrameMs(samples, frameMs(plan));
            seconds += frameMs(plan) * static_cast<double>(samples.frameMs.size()) / 1000;
        });
    }

    Tuned tuneWall(const std::function<double(const Plan&)>& frameMs, const std::vector<std::string>& settings = {}) {
        const Gpu gpu = gpuTaking(frameMs);
        std::vector<std::string> all{
            "layers.wall.placement.scale=3",
            R"(tune={"built_in": false, "keys": {"path": ["instanced", "merged"], "instanced.batch_size": [5, 6], "layers.wall.material.color": ["#fefefe", "#800000"]}})"};
        all.insert(all.end(), settings.begin(), settings.end());
        return tune(gpu, PreparedScenario(parse(kWall, all), gpu.info), 0, {.mostFlip = 0.05}, options, files);
    }

    Json capacityOf(const Gpu& gpu, const PreparedScenario& scenario, double fps) {
        return jsonOfRun(findCapacity(gpu, scenario, {fps}, options, files));
    }

    double seconds = 0;
    RunOptions options{.seconds = 60, .clock = [this] { return seconds; }};
    PictureFiles files;
};

TEST_F(Answers, TuneFindsTheFastestWithinTheQualityLimit) {
    // A batch size pays only on its own path, and the darker colour pays most.
    const Tuned tuned = tuneWall([](const Plan& plan) {
        const PathKind path = plan.groups[0].path;
        const float green = plan.buckets[0].constants.material.color.g;
        return 8 * (path == PathKind::Instanced ? (plan.options.batchSize == 6 ? 0.25 : 0.5) : 1) *
               (path == PathKind::Merged ? 2 : 1) * (green < 1 ? (green > 0 ? 0.8 : 0.1) : 1);
    });
    EXPECT_EQ(jsonOfRun(tuned.run)["tuning"]["gain"], true);
    EXPECT_THAT(jsonOfRun(tuned.run)["tuning"]["speedup"].value("value", 0.0), DoubleNear(5, 1e-3));
    EXPECT_THAT(jsonOfRun(tuned.run)["tuning"]["unseen_speedup"].value("value", 0.0), DoubleNear(5, 1e-3));
    EXPECT_EQ(jsonOfRun(tuned.run)["tuning"]["steps"].size(), 3U);
    EXPECT_EQ(jsonOfRun(tuned.run)["tuning"]["steps"][0]["speedup"], 2);
    EXPECT_EQ(Field(*tuned.variant.written)["layers"]["wall"]["material"]["color"].text(), "#fefefe");
}

TEST_F(Answers, TuneClaimsNoGainThatIsNotThereOrShowsOnlyWhereItLooked) {
    EXPECT_THAT(tuneWall([](const Plan&) { return 4; }).run.summary, HasSubstr("Nothing was clearly faster"));
    const Tuned lucky = tuneWall([](const Plan& plan) {
        return plan.groups[0].path == PathKind::Merged && plan.frames[0].position.x == 0 ? 1 : 4;
    });
    EXPECT_EQ(jsonOfRun(lucky.run)["tuning"]["gain"], false);
    EXPECT_FALSE(lucky.variant.written->contains("path"));
}

TEST_F(Answers, AChangeThatFailsFromOtherViewpointsIsMadeMilder) {
    // The camera is 4 m from the wall at the searched viewpoints, and 6 m at the others.
    Json keyframes;
    for (int frame = 0; frame < 8; ++frame)
        keyframes.push_back({{"frame", frame}, {"position", {0, 0, frame % 2 == 0 ? 4 : 6}}, {"look_at", {0, 0, 0}}});
    const Tuned tuned = tuneWall(
        [](const Plan& plan) { return std::min(100.0F, plan.groups[0].rules.maxDistanceSquared) / 10; },
        {"camera=" + Json{{"keyframes", keyframes}}.dump(), R"(tune.keys={"layers.wall.cull_distance": [9, 7, 5]})"});
    EXPECT_EQ(jsonOfRun(tuned.run)["tuning"]["steps"].at(0)["set"], Json({{"layers.wall.cull_distance", 7}}));
}

TEST_F(Answers, TunedJsonRunsFromItsFolderAndItsMeshesExport) {
    write("art/half.png", paint(64, 64, [](int x, int) { return Rgba(255, 255, 255, x < 32 ? 255 : 0); }));
    write("art/scene.json", kWall);
    const Outcome outcome =
        drawbench({"tune", "art/scene.json", "--time", "3", "--out", "out/deep", "--set", wall("texture=half.png"),
                   "--set", wall("alpha=clip"), "--set", wall("trim=true")});
    ASSERT_EQ(outcome.code, 0) << outcome.err;
    ASSERT_EQ(drawbench({"export", "out/deep/tuned.json", "--out", "meshes"}).code, 0);
    const Inspection exported = inspectOne(kWall, {"layers.wall.mesh=meshes/wall-lod0.glb"});
    EXPECT_THAT(exported.fragments.mean(), DoubleNear(64 * 33, 64));
    EXPECT_EQ(exported.fragmentsPassed.mean(), 64 * 32);
}

TEST_F(Answers, CapacityIsTheLargestCountWithinTheBudget) {
    // 10 ms allows 4,500 instances, or with a fifth reserved 3,500.
    const Gpu gpu =
        gpuTaking([](const Plan& plan) { return 1 + static_cast<double>(countOf(plan.groups[0].placement)) / 500; });
    const PreparedScenario scenario(parse(kWall, {R"(layers.wall.placement={"pattern": "scatter", "size": [9, 9]})",
                                                  "sweep.target.compositor_share=[0, 0.2]"}),
                                    gpu.info);
    const Json found = capacityOf(gpu, scenario, 100)["capacity"]["variants"];
    EXPECT_THAT(found[0].value("count", 0.0), testing::AllOf(testing::Le(4500), testing::Gt(4500 / 1.06)));
    EXPECT_THAT(found[1].value("count", 0.0), testing::AllOf(testing::Le(3500), testing::Gt(3500 / 1.06)));
    EXPECT_EQ(found[0]["bound"], "GPU");
    EXPECT_EQ(found[0]["set"][1], "layers.wall.placement.size=[9,9]");
}

TEST_F(Answers, CapacityAndTheLimitRestOnThroughputAndNotOnLatency) {
    // Two stages of the GPU overlap, so a frame's latency is nearly twice the interval. The CPU is the slowest stage.
    const Gpu gpu = scriptedGpu([this](const Plan& plan, BlockSamples& samples) {
        const double ms = 1 + static_cast<double>(countOf(plan.groups[0].placement)) / 500;
        samples.cpuMs = samples.frameMs = std::vector(samples.frameMs.size(), static_cast<float>(ms));
        std::ranges::fill(samples.gpuMs, ms * 1.6);
        seconds += ms * static_cast<double>(samples.frameMs.size()) / 1000;
    });
    const Json found = capacityOf(gpu, PreparedScenario(parse(kWall), gpu.info), 100)["capacity"]["variants"][0];
    EXPECT_THAT(found.value("count", 0.0), testing::AllOf(testing::Le(4500), testing::Gt(4500 / 1.06)));
    EXPECT_EQ(found["bound"], "CPU");
}

TEST_F(Answers, AMaliThatLosesTheDeviceToVaryingsSaysSoAndBoundsCapacity) {
    // An unlit quad writes four positions of 16 bytes.
    Gpu gpu = gpuTaking([](const Plan& plan) {
        return countOf(plan.groups[0].placement) * 64 <= 64'000 ? 1 : throw DeviceError("the device was lost");
    });
    gpu.info.capabilities.maxVaryingBytes = 64'000;
    const Json run = capacityOf(gpu, PreparedScenario(parse(kWall, {"path=merged"}), gpu.info), 100);
    EXPECT_THAT(run["capacity"]["variants"][0].value("count", 0.0),
                testing::AllOf(testing::Le(1000), testing::Gt(940)));
    EXPECT_EQ(run["capacity"]["variants"][0]["bound"], "Mali's limit on varyings");
    EXPECT_EQ(run["problems"], Json::array());

    const PreparedScenario tooMany(parse(kWall, {"path=merged", "layers.wall.count=50000"}), gpu.info);
    EXPECT_THAT(
        runScenario(gpu, tooMany, options, files).variants[0].reason,
        HasSubstr("the device was lost; its vertex shaders write at least 3 MB of varyings in one render pass"));
}

TEST_F(Answers, CapacityCanBeBoundByMemoryOrBeNothing) {
    Gpu gpu = gpuTaking([](const Plan&) { return 1; });
    gpu.info.capabilities.memoryBytes = 1'000'000;
    const PreparedScenario scenario(parse(kWall, {"path=merged"}), gpu.info);
    EXPECT_EQ(capacityOf(gpu, scenario, 100)["capacity"]["variants"][0]["bound"], "memory");
    EXPECT_THAT(capacityOf(gpu, scenario, 2000).value("summary", ""), HasSubstr("No variant holds"));
}

TEST_F(Answers, CapacityKnowsExhaustedMemoryByItsKindAndNotByItsWords) {
    const auto boundBy = [&](const Failure& failure) {
        const Gpu gpu = gpuTaking([&](const Plan& plan) {
            if (countOf(plan.groups[0].placement) >= 100) throwFailure(failure);
            return 1;
        });
        return capacityOf(gpu, PreparedScenario(parse(kWall), gpu.info), 100)["capacity"]["variants"][0]["bound"];
    };
    EXPECT_EQ(boundBy({FailureKind::OutOfMemory, "no room"}), "memory");
    EXPECT_EQ(boundBy({FailureKind::TooLarge, "it needs 9 kB"}), "memory");
    EXPECT_EQ(boundBy({FailureKind::Fault, "cannot map memory"}), "a fault");
    EXPECT_EQ(boundBy({FailureKind::Unsupported, "no 16 MB pages"}), "no 16 MB pages");
}

TEST_F(Answers, CapacityReportsACrashAsAFailure) {
    const Gpu gpu = gpuTaking([](const Plan& plan) {
        return countOf(plan.groups[0].placement) < 100 ? 1 : throw DeviceError("scripted crash");
    });
    const Json run = capacityOf(gpu, PreparedScenario(parse(kWall), gpu.info), 100);
    EXPECT_EQ(run["capacity"]["variants"][0]["bound"], "a fault");
    EXPECT_EQ(run["problems"][0]["exit_code"], 3);
}

TEST_F(Answers, TheDiagnosisFollowsWhatEachExperimentSaves) {
    const Gpu gpu = scriptedGpu([](const Plan& plan, BlockSamples& samples) {
        const PathKind path = plan.groups[0].path;
        setFrameMs(samples, path == PathKind::Merged && plan.target.width == 4 ? 1 : 10);
        if (path != PathKind::PerDraw) return;
        std::ranges::fill(samples.cpuMs, 10);
        std::ranges::fill(samples.gpuMs, 2);
    });
    const auto run = runScenario(
        gpu, PreparedScenario(parse(kWall, {R"(sweep.path=["per-draw", "instanced", "merged"])"}), gpu.info),
        {.seconds = 0.1, .diagnoses = true}, files);
    const auto boundOf = [&](std::size_t variant) {
        return run.variants[variant].diagnosis.value_or(Diagnosis{}).bound;
    };
    EXPECT_THAT((std::array{boundOf(0), boundOf(1), boundOf(2)}),
                ElementsAre(Bottleneck::Cpu, Bottleneck::Vertex, Bottleneck::Fragment));
}

TEST_F(Answers, EachFindingOfTheAuditIsMendedByItsOwnSetting) {
    write("big.png", paint(2048, 8, [](int x, int) { return Rgba(255, 255, 255, x < 512 ? 255 : 0); }));
    const std::string forest =
        R"({"environment": {"ambient": 0}, "layers": {"trees": {"mesh": {"generate": "tree", "leaves": 60}, "count": 50, "unique_materials": true,
        "placement": {"spacing": 9}, "materials": {"leaf": {"shader": "pbr", "texture": "big.png"}}}}})";
    const auto audit = [&](const std::vector<std::string>& settings) {
        return drawbench::audit(PreparedScenario(parse(forest, settings), idealDevice()));
    };
    const std::vector<Finding> findings = audit({});
    ASSERT_EQ(findings.size(), 7U);
    // Three quarters, as a sample of points finds it.
    EXPECT_THAT(
        findings.back().text,
        testing::MatchesRegex("7[456]% of the cards' area in trees/leaf is transparent, and under 30% should be"));
    for (const Finding& finding : findings)
        EXPECT_EQ(std::ranges::count(audit({finding.fix}), finding.item, &Finding::item), 0) << finding.item;

    write("clear.png", Picture(4, 4, Rgba(0)));
    EXPECT_EQ(
        std::ranges::count(audit({"layers.trees.materials.leaf.texture=clear.png"}), "needless cards", &Finding::item),
        1);
    EXPECT_THAT(
        run(kWall, 0, {wall("alpha=blend"), "layers.wall.count=8", "layers.wall.placement.spacing=0"})["audit"][0]
            .value("text", ""),
        HasSubstr("overdraw is 8,"));
}

}  // namespace
}  // namespace drawbench
