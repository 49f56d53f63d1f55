#include "inspect/captures.h"
#include "inspect/frame_choice.h"
#include "tests/support/workspace.h"

namespace drawbench {
namespace {

using WholePath = Workspace;

// The camera passes a village of 400 houses, which is in view for about a fifth of the path.
constexpr const char* kFlight =
    R"({"target": {"width": 160, "height": 90}, "path": "per-draw", "measure": {"quality": false},
    "camera": {"keyframes": [{"frame": 0, "position": [0, 2, 10], "look_at": [0, 1, 0]}, {"frame": 240, "position": [400, 2, 10], "look_at": [400, 1, 0]}], "far": 40},
    "layers": {"ground": {"mesh": {"generate": "ground", "size": 900}}, "village": {"mesh": "cube", "count": 400, "placement": {"spacing": 1.1, "center": [100, 0, -10]}}}})";

TEST_F(WholePath, ABudgetLimitsTheWorstFrameWhereverItLiesAndNamesIt) {
    for (const auto& [x, frame] : {std::pair{100, 60}, {50, 30}}) {
        const Json reported =
            run(kFlight, 1, {"budgets.draw_calls=150", fmt::format("layers.village.placement.center=[{}, 0, -10]", x)});
        EXPECT_THAT(reported["problems"].dump(), HasSubstr(fmt::format("draw_calls is 401 at frame {}", frame)));
        EXPECT_EQ(reported["variants"][0]["metrics"]["draw_calls"]["frames_counted"], 241);
    }
}

TEST_F(WholePath, MeanAsksForTheMeanAndAFragmentBudgetFindsTheBusyStretch) {
    const std::string moved = "layers.village.placement.center=[50, 0, -10]";
    const Json metrics = run(kFlight, 0, {moved, R"(budgets={"draw_calls.mean": 150})"})["variants"][0]["metrics"];
    EXPECT_THAT(metrics["fragments"].value("worst_frame", 0.0), DoubleNear(30, 6));
    const double between = (metrics["fragments"].value("value", 0.0) + metrics["fragments"].value("worst", 0.0)) / 2;
    run(kFlight, 1, {moved, fmt::format("budgets.fragments={}", between)});
    run(kFlight, 1, {moved, R"(budgets={"draw_calls.mean": 20})"});
    EXPECT_THAT(errorOf(kFlight, {R"(budgets={"gpu_ms.mean": 1})"}), HasSubstr("unknown statistic"));
}

TEST_F(WholePath, CountsWithoutDrawingAreThoseOfDrawingEveryFrame) {
    const std::vector<std::string> settings{
        R"(camera.keyframes=[{"frame": 0, "position": [60, 2, 10], "look_at": [60, 1, 0]},
 {"frame": 39, "position": [141, 2, 10], "look_at": [141, 1, 0]}])",
        R"(layers.village.lods={"far": {"distance": 20.3, "mesh": "quad"}})", R"(shadows={"size": 64})",
        "merged.cell_size=5", kAllPaths};
    const auto paths = inspectAll(kFlight, settings);
    const Gpu gpu = testGpu();
    const PreparedScenario scenario(parse(kFlight, settings), gpu.info);
    Worker worker(gpu);
    for (std::size_t path = 0; path < paths.size(); ++path) {
        worker.load(0, scenario.planned(path)->plan);
        const Inspection& counted = paths[path];
        ASSERT_EQ(counted.triangles.frames.size(), 40U);
        EXPECT_GT(counted.triangles.worst().value, 1.5 * counted.triangles[0]);
        for (uint frame = 0; frame < 40; ++frame) {
            const FrameCounts drawn = worker.capture({0, frame}).counts;
            EXPECT_THAT((std::array{counted.drawCalls[frame], counted.triangles[frame], counted.visibleInstances[frame],
                                    counted.uploadBytes[frame]}),
                        ElementsAre(drawn.drawCalls, drawn.triangles, drawn.visibleInstances, drawn.uploadBytes))
                << "path " << path << ", frame " << frame;
        }
    }
}

TEST(FrameChoice, HasEachLayersBusiestStretchAndWeighsFramesByWhatTheyShow) {
    PathSurvey survey{.pathLength = 100,
                      .layerOfModel = {"ground", "hut", "level", "level"},
                      .triangles = std::vector<double>(100, 1)};
    survey.inView.models.assign(4, std::vector<InView>(100));
    for (uint frame = 0; frame < 100; ++frame) {
        survey.frames.push_back(frame);
        survey.inView.models[0][frame] = {1, 1};
        if (frame >= 10 && frame <= 14) survey.inView.models[1][frame] = {1, 0.01F};
        if (frame >= 50 && frame < 60) survey.inView.models[2][frame] = {9, 0.5F};
        if (frame == 90) survey.inView.models[3][frame] = {1, 0.001F};
    }
    survey.triangles[33] = 2;
    const PathCount chosen = chooseCheckedFrames(survey);
    EXPECT_THAT(chosen.numbers(), ElementsAre(0, 10, 12, 14, 25, 33, 50, 54, 58, 75, 90));
    EXPECT_DOUBLE_EQ(chosen.frames[1].weight, 5 / 3.0);
    EXPECT_DOUBLE_EQ(chosen.frames[6].weight, 10 / 3.0);
    EXPECT_EQ(chosen.frames[0].weight, (100 - 5 - 10 - 1) / 4.0);
}

TEST_F(WholePath, PathsMustMatchBesideBlendingAndWhereverALayerIsSeen) {
    // Each path draws these coplanar, tinted walls in its own order. They are far from the evenly spread frames.
    const Json reported = run(
        kFlight, 1,
        {R"(sweep.path=["per-draw", "merged"])",
         R"(layers.village={"mesh": "quad", "count": 40, "tint": 1, "placement": {"pattern": "scatter", "size": [9, 1e-9], "yaw": 0, "scale": 3, "center": [50, 1, 4]}})",
         R"(layers.glass={"mesh": "quad", "placement": {"center": [0, 1, 0]}, "material": {"alpha": "blend"}})"});
    EXPECT_THAT(reported["problems"].dump(), testing::ContainsRegex("differ from per-draw at frame [23][0-9]"));
}

}  // namespace

}  // namespace drawbench
