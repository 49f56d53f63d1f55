#include <fmt/core.h>

#include <csignal>

#include "base/text.h"
#include "inspect/views.h"
#include "judge/budgets.h"
#include "tests/support/gltf_builder.h"
#include "tests/support/workspace.h"

namespace drawbench {
namespace {

using Cli = Workspace;

std::size_t columnsOf(const std::string& line) {
    return static_cast<std::size_t>(
        std::ranges::count_if(line, [](unsigned char byte) { return (byte & 0xc0U) != 0x80; }));
}

TEST_F(Cli, TheCubesGiveFourRowsWithMatchingPictures) {
    const Outcome outcome = drawbench({"run", "cubes", "--time", "0.01", "--gpu", testGpu().info.name});
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    for (const char* row : {"\nper-draw +10,000 [^\n]*baseline\n", "\ninstanced +10 [^\n]*matches\n",
                            "\nmerged +1 [^\n]*matches\n", "\nindirect +1 [^\n]*matches\n",
                            "\nindirect +10,000 of 10,000 +120,000 ", "is fastest at", "software timings"}) {
        EXPECT_THAT(outcome.out, testing::ContainsRegex(row));
    }
    for (const std::string& line : split(outcome.out, '\n')) EXPECT_LE(columnsOf(line), 100U) << line;
    EXPECT_EQ((outcome.out + outcome.err).find_first_of("\r\x1b"), std::string::npos);
    EXPECT_TRUE(exists(std::filesystem::directory_iterator(folder / "results")->path() / "report.json"));
}

TEST_F(Cli, TheReportHasTheDocumentedShape) {
    write("leaf.png", Picture(2, 2, Rgba(255)));
    const Json report = run(
        kWall, 0,
        {wall("texture=leaf.png"), "per_draw.engine_cost_us=500", "measure.quality=true",
         R"(variants={"white": {}, "grey": {"layers.wall.material.color": [0.5, 0.5, 0.5], "target.scale": 0.5}})"});
    EXPECT_EQ(Json::parse(readFile(folder / "out/report.json"))["runs"][0], report);
    EXPECT_EQ(report["scenario"]["name"], "scene");
    EXPECT_THAT(keysOf(report["content"]), ElementsAre("leaf.png"));
    const Json& white = report["variants"][0];
    EXPECT_EQ(white["axes"], Json({{"variants", "white"}}));
    const Json& metrics = white["metrics"];
    for (const char* time : {"cpu_ms", "gpu_ms", "cull_ms", "frame_ms", "fps"}) {
        EXPECT_THAT(keysOf(metrics[time]), ElementsAre("value", "low", "high", "p95", "p99", "source"));
        EXPECT_LE(metrics[time]["low"], metrics[time]["value"]);
        EXPECT_LE(metrics[time]["value"], metrics[time]["high"]);
    }
    EXPECT_EQ(metrics["draw_calls"], Json({{"value", 1}, {"source", "count"}}));
    EXPECT_THAT(metrics["projected_cpu_ms"].value("value", 0.0) - metrics["cpu_ms"].value("value", 0.0),
                DoubleNear(0.5, 1e-4));
    EXPECT_THAT(metrics["projected_cpu_ms"].value("source", ""), HasSubstr("projection"));
    EXPECT_EQ(white["samples"]["gpu_ms"]["launches"].size(), 5U);
    EXPECT_EQ(readPng("out/" + white["picture"].value("file", "")).at(9, 9), Rgba(255));

    const Json& comparison = report["comparisons"][0];
    EXPECT_EQ(comparison["baseline"], "white");
    EXPECT_THAT(keysOf(comparison["metrics"]["gpu_ms"]), ElementsAre("ratio", "low", "high", "verdict"));
    EXPECT_EQ(comparison["metrics"]["pixels_differing"]["value"], 1);
    EXPECT_GT(comparison["metrics"]["flip"]["value"], 0.3);
    EXPECT_LT(metrics["flip_reference"]["value"], 0.01);
    EXPECT_GT(report["variants"][1]["metrics"]["flip_reference"]["value"], 0.3);
}

TEST_F(Cli, PicturesThatDifferGiveExitCodeOneAndADifferenceImage) {
    // The hook moves the quad into view from beyond its stated reach, so culling drops it.
    write("hook.glsl", "void dbVertex(inout DbVertex vertex) { vertex.position.x -= 5.5; }");
    const Json report = run(kWall, 1,
                            {wall("vertex_hook=hook.glsl"), "layers.wall.placement.center=[5, 0, 0]",
                             R"(sweep.culling.mode=["none", "cells"])"});
    const Json& picture = report["variants"][1]["picture"];
    EXPECT_EQ(picture["matches"], false);
    const Picture difference = readPng("out/" + picture.value("difference", ""));
    EXPECT_EQ(difference.at(8, 8), Rgba(255, 0, 0, 255));
    EXPECT_EQ(difference.at(56, 8), Rgba(0, 0, 0, 255));
    EXPECT_THAT(report["problems"][0].value("message", ""), HasSubstr("50.00% of its pixels differ from none"));
}

TEST_F(Cli, AVariantThatChangesNothingIsPointedOut) {
    EXPECT_THAT(run(kWall, 0, {"sweep." + wall("metallic=[0, 1]")})["notes"].dump(),
                HasSubstr("metallic=1 draws exactly what metallic=0 does"));
}

TEST_F(Cli, AFrameThatShowsNothingIsReported) {
    const Json report = run(kWall, 0, {"camera.look_at=[0, 0, 9]"});
    EXPECT_EQ(report["variants"][0]["picture"]["empty"], true);
    EXPECT_EQ(report["summary"], "The frames show nothing, so there is no winner.");
}

TEST_F(Cli, ABudgetNamesTheVariantTheMetricAndTheExcess) {
    const Json report = run(kWall, 1, {R"(budgets={"triangles": 1.5, "overdraw": 1})"});
    EXPECT_EQ(report["problems"],
              Json::parse(
                  R"([{"exit_code": 1, "message": "default: triangles is 2, which is 0.500 over its budget of 1.5",
                 "variant": "default"}])"));
}

TEST(Budgets, FpsLeavesTheCompositorItsShareOfTheThroughputAndKeepsItsInterval) {
    VariantResult variant;
    variant.metrics[MetricId::Fps] = {1000 / 12.0};
    variant.metrics[MetricId::FrameMs] = {.value = 12, .interval = Interval{11.5, 12.5}};
    // A tiler's latency is longer than its frames are apart.
    variant.metrics[MetricId::GpuMs] = {.value = 20, .interval = Interval{19, 21}};
    const auto problemFor = [&](double limit) {
        return checkBudget({MetricId::Fps, Statistic::Value, limit}, variant, {.compositorShare = 0.21F}, {})
            .value_or(Problem{});
    };
    EXPECT_FALSE(checkBudget({MetricId::Fps, Statistic::Value, 72}, variant, {}, {}));
    EXPECT_THAT(problemFor(72).text, HasSubstr("fps is 65.8"));
    EXPECT_THAT(problemFor(65).text, HasSubstr("it lies between 63.2 and 68.7"));
    EXPECT_EQ(problemFor(60).code, ExitCode::Done);
}

TEST(Budgets, ALimitInsideTheIntervalIsUndecided) {
    VariantResult variant;
    variant.metrics[MetricId::GpuMs] = {.value = 10, .interval = Interval{9, 11}};
    const auto codeFor = [&](double limit) {
        return checkBudget({MetricId::GpuMs, Statistic::Value, limit}, variant, {}, {}).value_or(Problem{}).code;
    };
    EXPECT_THAT((std::array{codeFor(8), codeFor(10.5), codeFor(12)}),
                ElementsAre(ExitCode::CheckFailed, ExitCode::Undecided, ExitCode::Done));
}

TEST_F(Cli, EveryCommandHasHelpWithAnExample) {
    for (const char* command : {"run", "reproduce", "tune", "capacity", "compare", "report", "render", "export",
                                "check", "devices", "clean", "init", "keys"})
        EXPECT_THAT(drawbench({command, "--help"}).out, HasSubstr(std::string("Example: drawbench ") + command));
    EXPECT_THAT(drawbench({"--version"}).out, testing::MatchesRegex("drawbench [0-9.]+\n"));
}

TEST_F(Cli, BadUsageAndInputGiveExitCodeTwo) {
    write("forest.json", R"({"layers": {"trees": {"mesh": "cube", "material": {"cutof": 0.5}}}})");
    const Outcome outcome = drawbench({"run", "forest.json"});
    EXPECT_EQ(outcome.code, 2);
    EXPECT_EQ(outcome.err, "forest.json: layers.trees.material.cutof: unknown key; did you mean \"cutoff\"?\n");
    const std::vector<std::vector<std::string>> mistakes{{},
                                                         {"run"},
                                                         {"run", "cubs"},
                                                         {"run", "cubes", "--time", "0"},
                                                         {"run", "cubes", "--gpu", "no such"},
                                                         {"run", "cubes", "--out", "forest.json/out"},
                                                         {"render", "cubes", "--out", "a.png", "--variant", "merge"},
                                                         {"render", "cubes", "--out", "a.png", "--frame", "1"},
                                                         {"check", "cubes", "forest.json"}};
    for (const auto& arguments : mistakes) EXPECT_EQ(drawbench(arguments).code, 2) << join(arguments, " ");
    EXPECT_FALSE(exists(folder / "results"));
}

TEST_F(Cli, WithNoDriverItSaysWhatToInstallAndCheckStillWorks) {
    const ScopedVariable drivers("VK_ICD_FILENAMES", (folder / "none.json").string());
    const Outcome outcome = drawbench({"run", "cubes"});
    EXPECT_EQ(outcome.code, 3);
    EXPECT_THAT(outcome.err, HasSubstr("apt install libvulkan1 mesa-vulkan-drivers"));
    EXPECT_THAT(drawbench({"check", "cubes"}).out, testing::ContainsRegex("merged +10,000 +120,000"));
}

TEST_F(Cli, ControlCLeavesAValidReportMarkedPartial) {
    write("scene.json", kWall);
    const Started job = start({"run", "scene.json", "scene.json", "--time", "0.01", "--sustain", "3", "--out", "out"});
    ASSERT_TRUE(eventually([&] { return exists(folder / "out/report.json"); }));
    kill(job.processId, SIGINT);
    EXPECT_EQ(job.outcome().code, 3);
    const Json runs = Json::parse(readFile(folder / "out/report.json"))["runs"];
    EXPECT_EQ(runs[0]["variants"][0]["status"], "ok");
    EXPECT_EQ(runs[1]["measurement"]["partial"], true);
}

TEST_F(Cli, DevicesListsWhatEachCanMeasure) {
    EXPECT_THAT(drawbench({"devices"}).out, testing::AllOf(HasSubstr(testGpu().info.name), HasSubstr("gpu_ms")));
    EXPECT_EQ(Json::parse(drawbench({"devices", "--json"}).out)[0]["index"], 0);
}

TEST_F(Cli, NamesStayTextInFileNames) {
    const Json variants = run(kWall, 0, {"variants={\"../a b\": {}, \"../A B\": {}, \"樹\": {}}"})["variants"];
    for (const int index : {0, 1})
        EXPECT_THAT(variants[index]["picture"].value("file", ""),
                    testing::MatchesRegex("scene-___a_b-[0-9a-f]{8}\\.png"));
    EXPECT_EQ(variants[2]["name"], "樹");
}

TEST_F(Cli, EveryViewRenders) {
    write("scene.json", kWall);
    write("half.png", paint(256, 256, [](int x, int) { return Rgba(255, 255, 255, x < 128 ? 255 : 0); }));
    std::map<std::string, Picture> views;
    for (const auto& [view, shown] : namedViews()) {
        const Outcome outcome = drawbench({"render", "scene.json", "--validate", "--view", view, "--out", "view.png",
                                           "--set", wall("texture=half.png"), "--set", wall("alpha=clip")});
        ASSERT_EQ(outcome.code, 0) << outcome.err;
        views[view] = readPng("view.png");
    }
    const auto colorOf = [&](const char* view, int x = 8) { return glm::ivec3(views[view].at(x, 8)); };
    EXPECT_TRUE(isNear(colorOf("shaded"), {255, 255, 255}));
    EXPECT_TRUE(isNear(colorOf("reference"), {255, 255, 255}));
    EXPECT_TRUE(isNear(colorOf("normals"), {128, 128, 255}, 2));
    // The palette: blue for one layer, LOD 0 and the nearest band, cyan for level 2, and red for what is clipped.
    EXPECT_TRUE(isNear(colorOf("overdraw", 56), {0, 0, 209}));
    EXPECT_TRUE(isNear(colorOf("lod"), {0, 0, 209}));
    EXPECT_TRUE(isNear(colorOf("distance"), {0, 0, 209}));
    EXPECT_TRUE(isNear(colorOf("mip"), {0, 204, 255}));
    EXPECT_TRUE(isNear(colorOf("alpha", 56), {209, 0, 0}));
    EXPECT_NE(colorOf("instance"), colorOf("instance", 56));
}

TEST_F(Cli, InitWritesAScenarioThatRunsAsItIsAndNeverOverwrites) {
    GltfBuilder oak;
    Json leaves = oak.square();
    leaves["material"] = oak.add("materials", {{"name", "leaf"}, {"alphaMode", "MASK"}, {"doubleSided", true}});
    oak.add("meshes", {{"primitives", {leaves}}});
    oak.add("nodes", {{"mesh", 0}, {"scale", {4, 6, 4}}, {"translation", {0, 3, 0}}});
    write("art/oak.glb", oak.glb());
    write("leaf.frag", "#version 450\nlayout(location = 0) out vec4 color;\nvoid main() { color = vec4(1, 0, 0, 1); }");
    ASSERT_EQ(drawbench({"init", "art/oak.glb", "leaf.frag"}).code, 0);
    const Json report = run(readFile(folder / "scenario.json"));
    EXPECT_EQ(report["scenario"]["camera"]["position"][1], 1.7);
    EXPECT_EQ(report["variants"][1]["name"], "leaf");
    EXPECT_GT(report["variants"][1]["metrics"]["leaf_coverage"]["value"], 0.05);
    EXPECT_THAT(report["variants"][0]["notes"].dump(), HasSubstr("scaled down for this software renderer to 25%"));
    EXPECT_EQ(drawbench({"init"}).code, 2);
}

}  // namespace
}  // namespace drawbench
