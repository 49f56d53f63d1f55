#include "base/error.h"
#include "devices/process_link.h"
#include "tests/support/workspace.h"

namespace drawbench {
namespace {

using ImitationPhone = Workspace;

constexpr const char* kScene = R"({
  "target": {"width": 256, "height": 160},
  "camera": {"position": [0, 6, 30], "look_at": [0, 0, 0]},
  "layers": {
    "cubes": {"mesh": "cube", "count": 1500},
    "bushes": {"mesh": {"generate": "bush"}, "count": 9, "placement": {"center": [0, 2, 20]}, "material": {"compression": "none"}}
  },
  "sweep": {"path": ["per-draw", "instanced", "merged", "indirect"]}
})";

TEST_F(ImitationPhone, GivesTheSamePicturesAndCounts) {
    const std::vector<std::string> settings{"target.stereo=true", "target.msaa=4", "per_draw.constants=resident"};
    std::vector<Inspection> all = inspectAll(kScene, settings);
    const Phone phone;
    EXPECT_EQ(testGpu().info.vulkanVersion, "1.1.106");
    std::ranges::copy(inspectAll(kScene, settings), std::back_inserter(all));
    expectSamePictures(all);
    for (std::size_t path = 0; path < 4; ++path) EXPECT_EQ(all[path].triangles.mean(), all[path + 4].triangles.mean());
}

TEST_F(ImitationPhone, ValidationEnforcesItsLimits) {
    const Phone phone;
    Plan plan = PreparedScenario(parse(kWall), idealDevice()).planned(0)->plan;
    plan.target.width = 5000;
    EXPECT_THAT([&] { Worker(testGpu()).load(0, plan); }, testing::ThrowsMessage<DeviceError>(HasSubstr("VUID")));
}

TEST_F(ImitationPhone, TicksBecomeMillisecondsAcrossTheWrap) {
    const Phone phone("stepped-clock");
    const Gpu gpu = testGpu();
    Worker worker(gpu);
    worker.load(0, PreparedScenario(parse(kWall), gpu.info).planned(0)->plan);
    BlockSamples samples;
    worker.run({{0, Phase::Gpu, {0, 0, 0}}}, [&](std::size_t, const BlockSamples& block) { samples = block; });
    EXPECT_THAT(samples.gpuMs, testing::AllOf(testing::SizeIs(3), testing::Each(testing::FloatNear(2, 1e-4F))));
    EXPECT_THAT(samples.cullMs, testing::AllOf(testing::SizeIs(3), testing::Each(testing::FloatNear(1, 1e-4F))));
}

TEST_F(ImitationPhone, ItsRealClockPassesTheCheckAgainstTheFence) {
    const Phone phone;
    const Json report = run(kScene);
    for (const Json& variant : report["variants"])
        EXPECT_EQ(variant["metrics"]["gpu_ms"].value("source", ""), "timestamps") << variant["metrics"]["gpu_ms"];
}

TEST_F(ImitationPhone, WithNoClockGpuTimeIsNullWithAReasonAndItsBudgetUndecided) {
    const Phone phone("no-clock");
    const Json metrics = run(kWall, 4, {"budgets.gpu_ms=10"})["variants"][0]["metrics"];
    EXPECT_EQ(metrics["gpu_ms"], Json({{"value", nullptr}, {"reason", "this device has no timestamps"}}));
    EXPECT_TRUE(metrics["frame_ms"]["value"].is_number());
}

TEST_F(ImitationPhone, WhatItLacksIsSkippedWithTheReason) {
    const Phone phone;
    const Json variants = run(
        kScene, 0,
        {"sweep=null", "measure.quality=false",
         R"(variants={"fine": {}, "large": {"target.width": 5000}, "sharp": {"layers.bushes.material.anisotropy": 4},
        "foveated": {"target.foveation": 2}, "huge": {"path": "merged", "layers.cubes.count": 100000000}})"})
        ["variants"];
    EXPECT_EQ(variants[0]["status"], "ok");
    const std::array reasons{"limit of 4096", "anisotropy", "density map", "needs 91"};
    for (std::size_t index = 0; index < reasons.size(); ++index) {
        EXPECT_EQ(variants[index + 1]["status"], "skipped");
        EXPECT_THAT(variants[index + 1].value("reason", ""), HasSubstr(reasons[index]));
    }
}

TEST_F(ImitationPhone, FoveationIsValidVulkanWhereItIsOffered) {
    const Phone phone("foveation");
    for (const Inspection& variant :
         inspectAll(kWall, {"target.foveation=3",
                            R"(sweep={"target.stereo": [false, "multiview", "two-pass"], "target.msaa": [1, 4]})"})) {
        EXPECT_TRUE(isNear(colorAt(variant), {255, 255, 255}));
    }
}

TEST_F(ImitationPhone, ADriverCrashCostsOneVariant) {
    const Phone phone("crash");
    const Json report = run(kScene, 3);
    EXPECT_EQ(report["variants"][2]["status"], "ok");
    EXPECT_EQ(report["variants"][3]["status"], "failed");
    EXPECT_THAT(report["variants"][3].value("reason", ""), HasSubstr("crashed"));
    EXPECT_EQ(report["comparisons"].size(), 2U);
}

TEST_F(ImitationPhone, ADriverThatDropsWorkFailsEvenWhenOnlyOnePathRuns) {
    // A real device's new memory need not be zeros. This has glibc fill lavapipe's with another byte.
    const ScopedVariable dirtyMemory("MALLOC_PERTURB_", "65");
    const auto reasonFor = [&](const char* quirk, const std::string& path,
                               const std::string& setting = "culling.occlusion=false") {
        const Phone phone(quirk);
        const Json report =
            run(R"({"target": {"width": 64, "height": 64}, "layers": {"cubes": {"mesh": "cube", "count": 10}}})", 3,
                {"path=" + path, setting});
        EXPECT_EQ(report["summary"], "No variant ran.");
        return report["variants"][0].value("reason", "");
    };
    for (const char* path : {"per-draw", "instanced", "merged"})
        EXPECT_THAT(reasonFor("no-work", path), HasSubstr("10 meshes were counted as drawn and")) << path;
    for (const char* setting : {"culling.occlusion=false", "culling.occlusion=true", "culling.mode=none"})
        EXPECT_THAT(reasonFor("no-work", "indirect", setting), HasSubstr("kept 0 instances of cubes/")) << setting;
    EXPECT_THAT(reasonFor("no-indirect", "indirect"),
                HasSubstr("10 meshes were counted as drawn and 0 reached the picture"));
    EXPECT_THAT(reasonFor("lossy", "per-draw"), HasSubstr("10 meshes were counted as drawn and 9 reached the picture"));
}

TEST_F(ImitationPhone, LayersPastAHalfsRangeAreCountedOrSaidNotToBe) {
    const std::vector<std::string> pile{R"(target={"width": 8, "height": 8})", "layers.wall.count=3000",
                                        "layers.wall.placement.spacing=0", "budgets.overdraw=2500"};
    EXPECT_EQ(run(kWall, 1, pile)["variants"][0]["metrics"]["overdraw"]["value"], 3000);
    const Phone phone;
    EXPECT_THAT(run(kWall, 4, pile)["variants"][0]["metrics"]["overdraw"].value("reason", ""),
                HasSubstr("more layers than this device can count"));
}

TEST_F(ImitationPhone, NoDebugFunctionIsCalledUnlessSomethingListens) {
    const Phone phone("no-debug-calls");
    write("scene.json", kWall);
    EXPECT_EQ(drawbench({"render", "scene.json", "--out", "wall.png"}).code, 0);
    EXPECT_EQ(drawbench({"render", "scene.json", "--out", "wall.png", "--validate"}).code, 3);
}

TEST(Workers, ASilentOneIsEnded) {
    EXPECT_THAT([] { spawnWorker("/bin/sleep", {"600"}, {std::chrono::milliseconds(50)}); },
                testing::ThrowsMessage<DeviceError>(HasSubstr("stopped answering")));
}

}  // namespace
}  // namespace drawbench
