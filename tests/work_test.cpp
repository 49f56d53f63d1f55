#include "inspect/captures.h"
#include "plan/work_plans.h"
#include "tests/support/workspace.h"

namespace drawbench {
namespace {

constexpr std::uint64_t kPixels = std::uint64_t{64} * 64;

class Work : public Workspace {
protected:
    // Returns the setting that gives the wall a fragment shader with this body.
    std::string fragment(const std::string& body) const {
        write("count.frag",
              "#version 450\n#include \"drawbench.glsl\"\nlayout(location = 0) in vec2 uv;\n"
              "layout(location = 0) out vec4 color;\nvoid main() {\n" +
                  body + "\n}\n");
        return wall("shader=count.frag");
    }

    std::string hook(const std::string& body) const {
        write("hook.glsl", "void dbVertex(inout DbVertex vertex) {\n" + body + "\n}\n");
        return wall("vertex_hook=hook.glsl");
    }

    static Tally workOf(const Inspection& inspection, WorkStage stage, const std::string& material = "wall/default") {
        return inspection.work.value_or(ExecutedWork()).at(material).at(stage, 0);
    }
};

// The left half of the wall takes 3 turns, and the right half 5.
constexpr const char* kLoop = R"(
    int turns = uv.x < 0.5 ? 3 : 5;      // A comparison and a choice: 2.
    vec4 sum = vec4(0.0);
    for (int i = 0; i < turns; ++i)      // 2 a turn, and 1 for the comparison that ends it.
        sum += dbAlbedo(uv);             // 4 a turn, and a sample.
    color = sum * 0.2;                   // 4.
)";
constexpr Tally kLoopWork{kPixels, kPixels / 2 * ((7 + 6 * 3) + (7 + 6 * 5)), kPixels / 2 * (3 + 5)};

// Two of the wall's four vertices take 2 turns, and the other two 7.
constexpr const char* kHookLoop = R"(
    int turns = vertex.uv.x < 0.5 ? 2 : 7;           // 2.
    for (int i = 0; i < turns; ++i)                  // 2 a turn, and 1.
        vertex.position.z *= vertex.uv.y;            // 1 a turn.
)";
constexpr std::uint64_t kHookOperations = std::uint64_t{2} * ((3 + 3 * 2) + (3 + 3 * 7));

TEST_F(Work, LoopsAndBranchesCountAsTheyRunOnEveryPath) {
    const auto paths = inspectAll(kWall, {kAllPaths, fragment(kLoop)});
    for (const Inspection& path : paths) EXPECT_EQ(workOf(path, WorkStage::Fragment), kLoopWork);
}

TEST_F(Work, VertexShadersAndHooksCountOnceForEachVertexOnEveryPath) {
    // The projection is 16 multiply-adds. An instance's transform is 9 more and 3 additions, unless it is merged, and a
    // packed one needs a negation and the length of a pair too.
    const std::array<std::uint64_t, 4> ofVertex{16 + 12, 16 + 12, 16, 16 + 12 + 3};
    const std::vector<std::string> stacked{kAllPaths, "layers.wall.count=3", "layers.wall.placement.spacing=0"};
    const auto plain = inspectAll(kWall, stacked);
    std::vector settings = stacked;
    settings.push_back(hook(kHookLoop));
    const auto hooked = inspectAll(kWall, settings);
    for (std::size_t path = 0; path < ofVertex.size(); ++path) {
        EXPECT_EQ(workOf(plain[path], WorkStage::Vertex), (Tally{12, 12 * ofVertex[path]})) << path;
        EXPECT_EQ(workOf(hooked[path], WorkStage::Vertex), (Tally{12, 12 * ofVertex[path] + 3 * kHookOperations}))
            << path;
    }
}

TEST_F(Work, ADiscardEndsTheCountAndEachKindOfOperationHasItsSize) {
    const std::string body = R"(
        if (uv.x < 0.25) discard;                            // 1.
        vec4 turned = dbFrame.camera.views[0].clipFromWorld * uv.xyxy;   // 16.
        float along = dot(turned.xyz, uv.yxy);               // 3.
        color = vec4(sin(turned.xy), length(turned), along); // 2 and 4.
    )";
    for (const Inspection& path : inspectAll(kWall, {kAllPaths, fragment(body)}))
        EXPECT_EQ(workOf(path, WorkStage::Fragment), (Tally{kPixels, kPixels + kPixels * 3 / 4 * (16 + 3 + 2 + 4)}));
}

TEST_F(Work, BothEyesEveryPassAndMsaaAreCounted) {
    const auto variants =
        inspectAll(kWall, {fragment(kLoop), hook(kHookLoop), "path=merged", "target.eye_distance=0", R"(variants={
        "two-pass": {"target.stereo": "two-pass"}, "multiview": {"target.stereo": "multiview"},
        "shadows": {"shadows": {"size": 64}}, "fxaa": {"target.fxaa": true}, "msaa": {"target.msaa": 4}})"});
    const Tally ofWall{4, std::uint64_t{4} * 16 + kHookOperations};
    for (const Inspection& stereo : std::span(variants).first(2)) {
        EXPECT_EQ(workOf(stereo, WorkStage::Fragment), kLoopWork * 2);
        EXPECT_EQ(workOf(stereo, WorkStage::Vertex), ofWall * 2);
    }
    EXPECT_EQ(workOf(variants[2], WorkStage::Vertex, "wall/default (shadow)"), ofWall);
    EXPECT_EQ(workOf(variants[4], WorkStage::Vertex), ofWall);
    // With MSAA, both triangles shade the pixels on the wall's diagonal.
    EXPECT_EQ(workOf(variants[4], WorkStage::Fragment).invocations, kPixels + 64);
    // FXAA takes five samples for each pixel, and four more in the darker column where the wall's halves meet.
    const Tally post = workOf(variants[3], WorkStage::Fragment, kPostWork);
    EXPECT_EQ(post.invocations, kPixels);
    EXPECT_EQ(post.samples, 5 * kPixels + std::uint64_t{4} * 64);
}

TEST_F(Work, AFragmentCountsUnlessAnEarlierQueueHidesIt) {
    const auto variants = inspectAll(
        kWall, {fragment(kLoop), R"(layers.front={"mesh": "quad", "placement": {"center": [0, 0, 0.1]}})", R"(variants={
        "same queue": {}, "later queue": {"layers.wall.material.alpha": "clip"}, "after a pre-pass": {"layers.front.material.prepass": true}})"});
    EXPECT_EQ(workOf(variants[0], WorkStage::Fragment), kLoopWork);
    EXPECT_EQ(workOf(variants[1], WorkStage::Fragment), Tally{});
    EXPECT_EQ(workOf(variants[2], WorkStage::Fragment), Tally{});
}

TEST_F(Work, CountingLeavesThePictureUnchanged) {
    const Gpu gpu = testGpu();
    const PreparedScenario scenario(parse(kWall, {kAllPaths, fragment(std::string(kLoop) + "if (uv.y < 0.3) discard;"),
                                                  hook(kHookLoop), "target.fxaa=true"}),
                                    gpu.info);
    Worker worker(gpu);
    const auto pictureFrom = [&](const Plan& plan) {
        worker.load(0, plan);
        return pictureOf(worker.capture({}));
    };
    for (std::size_t path = 0; path < 4; ++path) {
        const Picture timed = pictureFrom(scenario.planned(path)->plan);
        ASSERT_NE(timed.at(10, 50), timed.at(50, 50));
        Plan counting = planFragmentWork(*scenario.planned(path), scenario.library()).plan;
        EXPECT_EQ(pictureFrom(counting), timed);
        // The instrumented shader alone gives the same colours too, once it is allowed to write them.
        std::erase_if(counting.buckets, [](const BucketPlan& bucket) { return !bucket.tally; });
        counting.buckets.at(0).state.blend = Blend::Off;
        EXPECT_EQ(pictureFrom(counting), timed);
    }
}

TEST_F(Work, ACountGoesPastThirtyTwoBits) {
    const Gpu gpu = testGpu();
    const std::string body = R"(mat4 power = mat4(uv.x);
        for (int i = 0; i < 20000; ++i) power *= dbFrame.camera.views[0].clipFromWorld;   // 2 and 64 a turn, and 1.
        color = power[0];)";
    const PreparedScenario scenario(parse(kWall, {fragment(body), "path=merged"}), gpu.info);
    Plan counting = planFragmentWork(*scenario.planned(0), scenario.library()).plan;
    std::erase_if(counting.buckets, [](const BucketPlan& bucket) { return !bucket.tally; });
    Worker worker(gpu);
    worker.load(0, counting);
    EXPECT_EQ(worker.capture({}).tallies.at(0).operations, kPixels * (20000 * 66 + 1));
}

TEST_F(Work, CullingIsCountedAndEverythingRepeatsWhateverOrderTheGpuChooses) {
    const std::string field = R"({"target": {"width": 96, "height": 64}, "measure": {"quality": false},
        "camera": {"position": [0, 3, 30], "look_at": [0, 0, 0]},
        "layers": {"glass": {"mesh": "cube", "count": 3000, "tint": 1, "placement": {"pattern": "scatter", "size": [40, 40]}, "material": {"alpha": "blend", "color": "#ffffff80"}},
                   "wall": {"mesh": "cube", "placement": {"center": [9, 0, 15], "scale": 9}}},
        "variants": {"sorted": {}, "unsorted": {"indirect.sort": false}, "occlusion": {"culling.occlusion": true},
                     "two passes": {"indirect.passes": 2}, "on the CPU": {"path": "instanced"}}})";
    const auto first = inspectAll(field);
    const auto culling = [&](std::size_t variant) {
        return totalOf(first[variant].work.value_or(ExecutedWork()), WorkStage::Compute, 0).operations;
    };
    EXPECT_GT(culling(1), 3000U);
    EXPECT_GT(culling(0), culling(1));
    EXPECT_GT(culling(3), culling(0));
    EXPECT_EQ(culling(4), 0U);
    for (int repeat = 0; repeat < 2; ++repeat) {
        const auto again = inspectAll(field);
        for (std::size_t variant = 0; variant < first.size(); ++variant) {
            EXPECT_TRUE(again[variant].work == first[variant].work) << variant;
            EXPECT_TRUE(*again[variant].pictures[0] == *first[variant].pictures[0]) << variant;
        }
    }
}

TEST_F(Work, TheLeastCapablePhoneCountsTheSameAndOneWithoutAtomicsSaysSo) {
    const std::vector<std::string> settings{fragment(kLoop), hook(kHookLoop)};
    {
        const Phone phone;
        const Inspection counted = inspectOne(kWall, settings);
        EXPECT_EQ(workOf(counted, WorkStage::Fragment), kLoopWork);
        EXPECT_EQ(workOf(counted, WorkStage::Vertex).invocations, 4U);
        EXPECT_GT(workOf(counted, WorkStage::Compute, kCullingWork).operations, 0U);
    }
    const Phone phone("no-atomics");
    EXPECT_THAT(run(kWall, 4, {"budgets.executed_ops=1e9"})["problems"].dump(), HasSubstr("no atomics"));
}

TEST_F(Work, TheReportShowsItAndBudgetsLimitIt) {
    const Json reported = run(kWall, 1, {fragment(kLoop), "path=merged", "budgets.executed_samples=16383"});
    const Json& variant = reported["variants"][0];
    EXPECT_EQ(variant["metrics"]["fragment_ops"]["value"], kLoopWork.operations);
    EXPECT_EQ(variant["metrics"]["executed_ops"]["value"], kLoopWork.operations + std::uint64_t{4} * 16);
    EXPECT_EQ(variant["work"]["wall/default"]["fragment"][0]["samples"], 16384);
    EXPECT_THAT(reported["problems"].dump(), HasSubstr("executed_samples is 16,384, which is 1 over"));
    EXPECT_THAT(drawbench({"report", "out", "--format", "markdown"}).out, HasSubstr("exact counts, and not times"));
    const Json hooked = run(kWall, 0, {fragment(kLoop), "path=merged", hook(kHookLoop)})["variants"][0];
    EXPECT_GT(hooked["metrics"]["vertex_instructions"]["value"], variant["metrics"]["vertex_instructions"]["value"]);
}

}  // namespace

}  // namespace drawbench
