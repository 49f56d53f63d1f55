// Changes that a gate with no GPU must not pass, and runs in which nothing was measured.
#include "judge/gate.h"
#include "results/report_file.h"
#include "tests/support/gate_fixture.h"

namespace drawbench {
namespace {

class BlindSpots : public GateJob {
protected:
    // Runs the scenario into "base", and with the settings into "new".
    void runBoth(const std::string& scenario, const std::vector<std::string>& settings) const {
        write("scene.json", scenario);
        runInto("base");
        runInto("new", settings);
    }

    void editReport(const std::string& name, const std::function<void(drawbench::Run&)>& edit) const {
        Report report = loadReport(folder / name);
        edit(report.runs.at(0));
        write(name + "/report.json", formatReportJson(report));
    }
};

constexpr const char* kGlass =
    R"({"target": {"width": 320, "height": 180}, "camera": {"position": [0, 2, 10], "look_at": [0, 1, 0]},
    "layers": {"crates": {"mesh": "cube", "count": 9, "material": {"color": "#aa7733"}},
               "glass": {"mesh": "quad", "count": 2, "placement": {"center": [5, 1, 0]}, "material": {"alpha": "blend", "color": "#ffffff40"}}}})";

constexpr const char* kVillage = R"({"target": {"width": 320, "height": 180},
    "camera": {"keyframes": [{"frame": 0, "position": [0, 2, 10], "look_at": [0, 1, 0]}, {"frame": 240, "position": [100, 2, 10], "look_at": [100, 1, 0]}], "far": 40},
    "layers": {"start": {"mesh": "cube", "count": 4}, "village": {"mesh": "cube", "count": 400, "placement": {"center": [70, 0, -10]}, "material": {"color": "#aa7733"}}}})";

constexpr const char* kLookingAway =
    R"({"target": {"width": 64, "height": 32}, "camera": {"position": [0, 0, 10], "look_at": [0, 0, 20]},
    "layers": {"q": {"mesh": "cube", "count": 9}}})";

TEST_F(BlindSpots, ABlendedLayerExemptsNothingEvenUnsorted) {
    runBoth(kGlass, {"layers.crates.count=0"});
    EXPECT_THAT(compare(1, {"base", "new"}), HasSubstr("the layer crates has vanished"));
    compare(0, {"base", "new", "--accept", "pictures"});
    runInto("unsorted", {"indirect.sort=false"});
    runInto("tinted", {"indirect.sort=false", "layers.glass.material.color=#ff000040"});
    EXPECT_THAT(compare(1, {"unsorted", "tinted"}), HasSubstr("pixels have changed"));
}

TEST_F(BlindSpots, AVillageFarAlongThePathCannotVanishChangeOrMove) {
    runBoth(kVillage, {"layers.village.count=0"});
    EXPECT_THAT(compare(1, {"base", "new"}), HasSubstr("the layer village has vanished"));
    runInto("green", {"layers.village.material.color=#33aa77"});
    EXPECT_THAT(compare(1, {"base", "green"}), testing::ContainsRegex("at frame [1-9][0-9]+, .* pixels have changed"));
    const std::string shed = R"(layers.shed={"mesh": "cube", "placement": {"center": [%, 2, 8]}})";
    const auto shedAt = [&](const char* x) { return std::string(shed).replace(shed.find('%'), 1, x); };
    runInto("here", {shedAt("12")});
    runInto("there", {shedAt("38")});
    EXPECT_THAT(compare(1, {"here", "there"}), HasSubstr("--accept pictures"));
}

TEST_F(BlindSpots, ALayerThatOnlyOneRunsFramesShowIsNoPass) {
    write("scene.json", kVillage);
    for (const char* name : {"base", "new"})
        runInto(name, {R"(layers.shed={"mesh": "cube", "placement": {"center": [12, 2, 8]}})"});
    editReport("new", [](drawbench::Run& run) {
        for (std::uint32_t& frame : run.variants[0].picture.checkedFrames) frame += frame > 0 && frame < 60 ? 1000 : 0;
    });
    EXPECT_THAT(compare(1, {"base", "new"}), HasSubstr("the layer shed is in view along another stretch"));
}

TEST_F(BlindSpots, OneHouseOfALongStreetCannotGoOrTurnBetweenTheCheckedFrames) {
    write("scene.json", kVillage);
    const auto runStreet = [&](const std::string& name, const std::string& rowOfTwelve, bool reversed = false) {
        std::string rows;
        for (int x = 0; x < 100; x += 4)
            rows.insert(reversed ? 0 : rows.size(), x == 12 ? rowOfTwelve : fmt::format("{},2,7,0\n", x));
        write("street.csv", "x,y,z,yaw\n" + rows);
        runInto(name, {R"(layers={"street": {"mesh": "cube", "placement": {"file": "street.csv"}}})"});
    };
    runStreet("base", "12,2,7,0\n");
    runStreet("reversed", "12,2,7,0\n", true);
    runStreet("gone", "");
    runStreet("turned", "12,2,7,45\n");
    compare(0, {"base", "reversed"});
    for (const char* name : {"gone", "turned"})
        EXPECT_THAT(compare(1, {"base", name}),
                    HasSubstr("layer street have moved, come or gone where no checked frame"));
}

TEST_F(BlindSpots, ALayerThatNoCheckedFrameShowsIsNamedAndCannotVanish) {
    const std::string buried =
        R"(layers.pond={"mesh": "quad", "placement": {"center": [70, 2, -20]}, "material": {"alpha": "blend"}})";
    const std::string wall = R"(layers.wall={"mesh": "quad", "placement": {"center": [50, 0, 0], "scale": 300}})";
    EXPECT_THAT(run(kVillage, 0, {buried, wall})["variants"][0]["notes"].dump(),
                HasSubstr("the layer pond is hidden in every checked frame"));
    runInto("gone", {wall});
    EXPECT_THAT(compare(1, {"out", "gone"}), HasSubstr("the layer pond has vanished"));
}

TEST_F(BlindSpots, AHouseThatAWallHidesWhereItIsNearestIsStillSeen) {
    write("scene.json", kVillage);
    const std::vector<std::string> street{
        R"(layers.house={"mesh": "cube", "placement": {"center": [12, 2, 0]}})",
        R"(layers.wall={"mesh": "quad", "placement": {"center": [12, 2, 6], "scale": 2.5}})"};
    runInto("base", street);
    runInto("painted", {street[0], street[1], "layers.house.material.color=#ff00ff"});
    compare(1, {"base", "painted"});
    runInto("gone", {street[1]});
    EXPECT_THAT(compare(1, {"base", "gone"}), HasSubstr("the layer house has vanished"));
}

TEST_F(BlindSpots, ALongerLoopFailsThoughThePictureIsTheSame) {
    write("loop.frag", R"(#version 450
        #include "drawbench.glsl"
        layout(location = 0) in vec2 uv;
        layout(location = 0) out vec4 color;
        void main() { vec4 c = vec4(0); for (int i = 0; i < TAPS; i++) c += dbAlbedo(uv + float(i) * 1e-7); color = c / float(TAPS); })");
    runBoth(R"({"target": {"width": 320, "height": 180}, "camera": {"position": [0, 2, 10], "look_at": [0, 1, 0]},
        "layers": {"g": {"mesh": {"generate": "ground"}, "material": {"shader": "loop.frag", "defines": {"TAPS": 2}}}}})",
            {"layers.g.material.defines.TAPS=200"});
    const std::string findings = compare(1, {"base", "new", "--gate", "none"});
    EXPECT_THAT(findings, HasSubstr("fragment_ops of g/ground grew"));
    EXPECT_THAT(findings, testing::Not(HasSubstr("pictures")));
}

TEST_F(BlindSpots, ACostlierHookFailsInALayerTooSmallToMoveTheTotal) {
    write("hook.glsl",
          "void dbVertex(inout DbVertex v) { for (int i = 0; i < TURNS; ++i) v.position.x += sin(v.position.y) * 1e-9; "
          "}");
    write("scene.json", kVillage);
    const std::string flag =
        R"(layers.flag={"mesh": "quad", "placement": {"center": [70, 3, 0]}, "material": {"vertex_hook": "hook.glsl", "defines": {"TURNS": 2}}})";
    runInto("base", {flag});
    runInto("new", {flag, "layers.flag.material.defines.TURNS=8"});
    EXPECT_THAT(compare(1, {"base", "new"}), testing::AllOf(HasSubstr("vertex_ops of flag/default grew"),
                                                            testing::Not(HasSubstr("vertex_ops grew"))));
    for (const char* metric : {"vertex_ops", "executed_ops"}) compare(0, {"base", "new", "--accept", metric});
    const std::string renamed = "layers.banner" + flag.substr(flag.find('='));
    runInto("renamed", {renamed});
    compare(0, {"base", "renamed"});
    runInto("both", {renamed, "layers.banner.material.defines.TURNS=8"});
    EXPECT_THAT(compare(1, {"base", "both"}), HasSubstr("vertex_ops of banner/default grew"));
}

TEST_F(BlindSpots, ASmallObjectCannotChangeItsColourWithinTheShareForRounding) {
    write("scene.json", kGlass);
    const std::string lamp = R"(layers.lamp={"mesh": "quad", "placement": {"center": [0, 4, 0], "scale": 0.3}})";
    runInto("base", {lamp});
    runInto("new", {lamp, "layers.lamp.material.color=#ff0000"});
    EXPECT_THAT(compare(1, {"base", "new"}), testing::ContainsRegex("0.0[0-9]+% of its pixels"));
}

TEST_F(BlindSpots, AfterAChangeOfDriverPicturesAndMemoryAreJudgedWithRoomForRounding) {
    runBoth(kGlass, {"layers.crates.material.color=#7733aa"});
    write("large.png", Picture(1024, 1024, Rgba(255)));
    runInto("same");
    runInto("heavy", {"layers.crates.material.texture=large.png"});
    // Another driver's rounding: the picture is a few steps brighter, and its edges have moved by a pixel.
    editReport("base", [&](drawbench::Run& run) {
        run.device.driver = "an older one";
        CheckedPicture& checked = run.variants[0].picture.checked.at(0);
        const Picture drawn = readPng("base/" + checked.file);
        write("base/other.png", paint(drawn.width, drawn.height, [&](int x, int y) {
                  return Rgba(min(glm::ivec4(drawn.clamped(x + y % 2, y)) + 4, 255));
              }));
        checked = {"other.png", "other"};
    });
    compare(0, {"base", "same"});
    EXPECT_THAT(compare(1, {"base", "new"}), HasSubstr("more than a driver's rounding"));
    EXPECT_THAT(compare(1, {"base", "heavy"}), HasSubstr("gpu_memory_mb grew"));
}

TEST_F(BlindSpots, OnAnotherDeviceOnlyTheIndirectPathMayNeedMoreDraws) {
    for (const auto& [path, code] : {std::pair{"indirect", 0}, {"instanced", 1}}) {
        write("scene.json", kGlass);
        for (const char* name : {"base", "new"}) runInto(name, {std::string("path=") + path});
        editReport("base", [](drawbench::Run& run) {
            run.device.name = "another GPU";
            run.device.type = DeviceType::Discrete;
            run.variants[0].metrics[MetricId::DrawCalls].value = 1;
        });
        EXPECT_THAT(compare(code, {"base", "new"}), HasSubstr("draw_calls")) << path;
    }
}

TEST_F(BlindSpots, ASoftwareTimeThatGrowsSeveralfoldFailsUnlessTheYardstickDidToo) {
    write("scene.json", kGlass);
    runInto("base");
    const auto codeWith = [&](double frameMs, double yardstickMs) {
        const auto timed = [&](double ms, double ofYardstick) {
            Report report = loadReport(folder / "base");
            VariantResult& variant = report.runs[0].variants[0];
            for (const auto& [timing, value] :
                 {std::pair{Timing::Frame, ms}, {Timing::Gpu, ms}, {Timing::GpuYardstick, ofYardstick}}) {
                variant.metrics[metricOf(timing)].value = value;
                variant.samples[timing].launches.assign(5, value);
            }
            return report;
        };
        Report after = timed(frameMs, yardstickMs);
        applyGate(timed(10, 1), after, {});
        return exitCodeOf(after);
    };
    EXPECT_EQ(codeWith(20, 1), ExitCode::Done);
    EXPECT_EQ(codeWith(40, 1), ExitCode::CheckFailed);
    EXPECT_EQ(codeWith(40, 4), ExitCode::Done);
}

TEST_F(BlindSpots, ABaselineWithoutExecutedWorkCannotPassAChangedScenario) {
    runBoth(kGlass, {"instanced.batch_size=7"});
    editReport("base", [](drawbench::Run& run) { run.variants[0].work.reset(); });
    EXPECT_THAT(compare(4, {"base", "new"}), HasSubstr("no count of executed work"));
    compare(0, {"base", "base"});
}

TEST_F(BlindSpots, AnEmptyFrameIsNoPass) {
    EXPECT_THAT(run(kLookingAway, 4, {"budgets.triangles=10"})["problems"].dump(),
                HasSubstr("its frames show nothing"));
    compare(4, {"out", "out", "--accept", "pictures", "--accept", "default"});
    EXPECT_EQ(drawbench({"run", "scene.json", "--against", "scene.json", "--time", "0.01"}).code, 4);
    for (const char* search : {"tune", "capacity"}) {
        const Outcome outcome = drawbench({search, "scene.json"});
        EXPECT_EQ(outcome.code, 2);
        EXPECT_THAT(outcome.err, HasSubstr("show nothing"));
    }
    runInto("seen", {"camera.look_at=[0, 0, 0]"});
    compare(1, {"seen", "out"});
    runInto("mixed", {R"(variants={"away": {}, "towards": {"camera.look_at": [0, 0, 0]}})"});
    compare(4, {"mixed", "mixed"});
    compare(0, {"mixed", "mixed", "--accept", "away"});
}

TEST_F(BlindSpots, OneFrameThatTurnsEmptyFailsUntilAccepted) {
    runBoth(kVillage, {R"(layers.start.placement.center=[20, 0, 0])"});
    EXPECT_THAT(compare(1, {"base", "new"}), HasSubstr("frame 0 has turned empty"));
}

TEST_F(BlindSpots, NoVariantRunIsNoPass) {
    const Phone phone;
    const std::string lacked = "layers.wall.material.anisotropy=4";
    write("white.png", Picture(1, 1, Rgba(255)));
    run(kWall, 4, {lacked, wall("texture=white.png"), "budgets.triangles=10"});
    EXPECT_THAT(compare(4, {"out", "out"}), HasSubstr("no variant ran"));
    for (const auto& [search, code] : {std::pair{"tune", 3}, {"capacity", 4}})
        EXPECT_EQ(drawbench({search, "scene.json", "--set", lacked, "--set", wall("texture=white.png")}).code, code)
            << search;
}

TEST_F(BlindSpots, KeysThatContradictEachOtherAreBadInput) {
    const std::string nothingRuns =
        R"({"culling": {"mode": "none", "occlusion": true}, "layers": {"c": {"mesh": "cube", "count": 4}}})";
    write("scene.json", nothingRuns);
    for (const char* command : {"check", "run", "tune", "capacity"}) {
        const Outcome outcome = drawbench({command, "scene.json"});
        EXPECT_EQ(outcome.code, 2) << command;
        EXPECT_THAT(outcome.err,
                    HasSubstr("no device can run these keys together: occlusion culling needs a culling.mode"));
    }
    // This device's lack of foveation does not hide the contradiction.
    EXPECT_EQ(drawbench({"run", "scene.json", "--set", "culling.mode=cells", "--set", "target.foveation=1"}).code, 2);
    EXPECT_THAT(errorOf(nothingRuns, {R"(variants={"fine": {"culling.mode": "flat"}, "bad": {}})"}),
                HasSubstr("variant bad: no device"));
    EXPECT_THAT(errorOf(nothingRuns, {"culling.mode=flat", "path=merged"}), HasSubstr("needs the indirect path"));
    EXPECT_THAT(errorOf(nothingRuns, {"culling.occlusion=false", "indirect.streaming_mb=1"}),
                HasSubstr("streaming needs"));
    // A sweep's other combinations, and the paths that can, are still measured.
    EXPECT_EQ(errorOf(nothingRuns, {R"(sweep.culling.mode=["none", "flat"])"}), "no error");
    EXPECT_EQ(errorOf(nothingRuns, {"culling.mode=flat", R"(variants={"gpu": {}, "cpu": {"path": "merged"}})"}),
              "no error");
}

}  // namespace

}  // namespace drawbench
