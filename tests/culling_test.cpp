#include <fmt/core.h>

#include "stats/difference.h"
#include "tests/support/workspace.h"

namespace drawbench {
namespace {

using Culling = Workspace;

// More cells than one pass takes, two meshes and two LODs.
constexpr const char* kField = R"({
    "target": {"width": 192, "height": 108},
    "camera": {"position": [0.3, 3, 20], "look_at": [0, 1, 0], "far": 60, "orbit": 360},
    "measure": {"quality": false},
    "layers": {
        "cubes": {"mesh": "cube", "count": 60000, "lods": {"far": {"distance": 30, "mesh": "quad"}}},
        "signs": {"mesh": "quad", "count": 400, "placement": {"center": [0.5, 2, 0.7], "spacing": 5}}
    }
})";

TEST_F(Culling, EveryIndirectKeySelectsWhatTheCpuDoes) {
    const auto variants = inspectAll(kField, {R"(variants={
        "cpu": {"path": "instanced"}, "plain": {}, "flat": {"culling.mode": "flat"},
        "32": {"indirect.workgroup_size": 32}, "256": {"indirect.workgroup_size": 256},
        "two": {"indirect.passes": 2}, "ballot": {"indirect.subgroups": true},
        "matrix": {"instance_format": "matrix"}, "single": {"indirect.multi_draw": false},
        "streamed": {"indirect.streaming_mb": 0.5},
        "buffer": {"instance_fetch": "buffer"}, "interleaved": {"position_stream": false}})"});
    expectSamePictures(variants);
    for (const Inspection& variant : variants) EXPECT_EQ(variant.triangles.mean(), variants[0].triangles.mean());
    EXPECT_EQ(variants[1].drawCalls.mean(), 1);
    EXPECT_EQ(variants[8].drawCalls.mean(), 3);
    EXPECT_LT(variants[9].loaded.gpuMemoryBytes, variants[1].loaded.gpuMemoryBytes - 400'000);
}

TEST_F(Culling, HalfInstancesTakeEightBytesAndAreTheSameOnEveryPath) {
    const auto halves = inspectAll(kField, {"instance_format=half", R"(sweep.path=["instanced", "indirect"])"});
    expectSamePictures(halves);
    EXPECT_THAT(static_cast<double>(inspectOne(kField).loaded.gpuMemoryBytes - halves[1].loaded.gpuMemoryBytes),
                DoubleNear(60400 * 8, 20000));
}

TEST_F(Culling, HalfInstancesKeepTheirTintAndTheirPhaseInTheWind) {
    for (const float size : {5.0F, 300.0F, 50'000.0F}) {
        const Recipe recipe{.pattern = Pattern::Scatter, .count = 2000, .size = vec2(size), .center = {7, 1.99F, -3}};
        const auto noises = [&](bool rounded) {
            const InstanceStore store(recipe, unlimitedRules({0, 0, 0, 1}), rounded);
            std::multiset<std::array<float, 3>> all;
            for (std::size_t index = 0; index < store.size(); ++index)
                all.insert(std::bit_cast<std::array<float, 3>>(
                    instanceNoise(originOf(transformAt(store.instances(), index)))));
            return all;
        };
        EXPECT_TRUE(noises(true) == noises(false)) << size;
    }
    const auto variants = inspectAll(
        kField, {"layers.cubes.count=400", "layers.cubes.tint=1", "layers.cubes.placement.center=[0.01, 0, 0.01]",
                 R"(sweep.instance_format=["packed", "half"])"});
    EXPECT_LT(shareDiffering(*variants[0].pictures[0], *variants[1].pictures[0]), 0.01);
}

TEST_F(Culling, AStreamingBudgetThatIsTooSmallIsRefusedWithTheSize) {
    EXPECT_THAT([&] { inspectOne(kField, {"indirect.streaming_mb=0.02"}); },
                testing::ThrowsMessage<Unsupported>(testing::ContainsRegex("need 1[0-9][0-9] kB, over its 1[0-9] kB")));
}

TEST_F(Culling, CullingOnlyAfterTheCameraHasMovedDropsNothing) {
    const Gpu gpu = testGpu();
    const PreparedScenario scenario(parse(kField, {"layers.cubes.lods=null", "camera.orbit=40", "camera.frames=20",
                                                   R"(shadows={"size": 256, "distance": 10})",
                                                   R"(sweep.recull=[{}, {"distance": 2, "angle": 5}])"}),
                                    gpu.info);
    Worker worker(gpu);
    for (const uint slot : {0U, 1U}) worker.load(slot, scenario.planned(slot)->plan);
    std::set<std::uint64_t> counts;
    for (uint frame = 0; frame < 20; ++frame) {
        const Captured lazy = worker.capture({1, frame});
        EXPECT_EQ(lazy.pixels, worker.capture({0, frame}).pixels) << frame;
        counts.insert(lazy.counts.visibleInstances);
    }
    EXPECT_THAT(counts.size(), testing::AllOf(testing::Gt(2U), testing::Le(10U)));
}

TEST_F(Culling, AWallHidesWhatIsBehindIt) {
    const auto variants = inspectAll(kWall, {R"(layers={"wall": {"mesh": "quad", "placement": {"scale": 3}},
                           "behind": {"mesh": "cube", "count": 100,
                                      "placement": {"center": [0, 0, -6], "scale": 0.2, "spacing": 0.4}}})",
                                             "sweep.culling.occlusion=[false, true]"});
    expectSamePictures(variants);
    EXPECT_EQ(variants[0].visibleInstances.mean(), 101);
    EXPECT_EQ(variants[1].visibleInstances.mean(), 1);
}

TEST_F(Culling, OcclusionThatHidesWhatIsInSightFailsTheVariant) {
    // Stands for a driver that builds a wrong pyramid: the occluder is drawn, and the rest of the frame loses the wall.
    Gpu gpu = testGpu();
    struct HidesAll final : WorkerLink {
        explicit HidesAll(std::unique_ptr<WorkerLink> link) : real(std::move(link)) {}
        void send(const Request& request) override {
            if (const auto* load = std::get_if<Load>(&request))
                occludes = load->plan.groups[0].testsOcclusion && load->plan.target.width == 64;
            real->send(request);
        }
        Reply receive() override {
            Reply reply = real->receive();
            if (auto* captured = std::get_if<Captured>(&reply); captured != nullptr && occludes)
                captured->pixelsCovered = 0;
            return reply;
        }
        std::unique_ptr<WorkerLink> real;
        bool occludes = false;
    };
    gpu.connect = [connect = gpu.connect] { return std::make_unique<HidesAll>(connect()); };
    const Inspections all =
        inspect(gpu, PreparedScenario(parse(kWall, {"culling.occlusion=true"}), gpu.info), [](double) {});
    EXPECT_THAT(std::get<Failure>(all.variants[0]).message, HasSubstr("covers 0 pixels, and without it 4096"));
}

TEST_F(Culling, TwentyMillionInstancesFitAPhonesLimitsInUnderTwentyBytesEach) {
    const Phone phone;
    const auto variants =
        inspectAll(kField, {"layers.cubes.count=20000000", R"(sweep.path=["indirect", "instanced"])"});
    expectSamePictures(variants);
    EXPECT_EQ(variants[0].visibleInstances.mean(), variants[1].visibleInstances.mean());
    EXPECT_LT(variants[0].loaded.gpuMemoryBytes, 20'000'000U * 20);
}

// From a seed alone, so that a failure can be replayed.
class RandomScene {
public:
    explicit RandomScene(uint seed) : state_(seed) {}

    Json build() {
        Json scene{{"target",
                    {{"width", 64 + pick(100)},
                     {"height", 64 + pick(60)},
                     {"msaa", chance(3) ? 4 : 1},
                     {"stereo", chance(4) ? Json("two-pass") : Json(false)}}},
                   {"camera",
                    {{"position", {between(-20, 20), between(0.3, 6), between(8, 25)}},
                     {"look_at", {between(-5, 5), between(0, 3), 0}},
                     {"fov", between(30, 110)},
                     {"far", between(20, 90)},
                     {"orbit", between(-360, 360)}}},
                   {"measure", {{"quality", false}}},
                   {"instance_format", std::array{"matrix", "packed", "half"}.at(pick(3))},
                   {"indirect",
                    {{"workgroup_size", 32 << pick(3)},
                     {"passes", 1 + pick(2)},
                     {"subgroups", chance(2)},
                     {"multi_draw", chance(2)}}},
                   {"variants",
                    {{"none", {{"culling.mode", "none"}}},
                     {"flat", {{"culling.mode", "flat"}}},
                     {"cells", Json::object()},
                     {"occlusion", {{"culling.occlusion", true}}}}}};
        scene["layers"]["walls"] = layer({{"generate", "rock"}}, 5 + pick(30), 7);
        scene["layers"]["small"] = layer("cube", 1 + pick(chance(3) ? 40000 : 2000), 0.3);
        scene["layers"]["plants"] = layer({{"generate", "grass"}}, pick(400), 2);
        if (chance(2))
            scene["layers"]["plants"]["wind"] = {{"amplitude", between(0, 2)},
                                                 {"stage", chance(2) ? "vertex" : "instance"}};
        if (chance(3)) scene["layers"]["plants"]["bend"] = {{"radius", 20}, {"strength", between(0, 2)}};
        if (chance(2)) scene["layers"]["small"]["lods"]["far"] = {{"distance", between(5, 30)}, {"mesh", "quad"}};
        if (chance(3)) scene["shadows"] = {{"size", 128}};
        return scene;
    }

private:
    uint pick(uint count) { return hashBits(++state_) % count; }
    bool chance(uint oneIn) { return pick(oneIn) == 0; }
    double between(double low, double high) { return low + (high - low) * pick(10000) / 10000; }

    Json layer(const Json& mesh, uint count, double scale) {
        return {{"mesh", mesh},
                {"count", count},
                {"material", {{"compression", "none"}}},
                {"placement",
                 {{"pattern", "scatter"},
                  {"size", {between(20, 120), between(20, 120)}},
                  {"seed", pick(1000)},
                  {"scale", {scale / 2, scale}}}}};
    }

    uint state_;
};

class AnyScene : public Workspace, public testing::WithParamInterface<uint> {};

TEST_P(AnyScene, LooksTheSameWhateverIsCulled) {
    const std::string scene = RandomScene(hashBits(GetParam())).build().dump();
    SCOPED_TRACE(scene);
    const auto variants = inspectAll(scene);
    expectSamePictures(variants);
    EXPECT_EQ(variants[2].visibleInstances.mean(), variants[1].visibleInstances.mean());
    EXPECT_LE(variants[3].visibleInstances.mean(), variants[2].visibleInstances.mean());
}

TEST_P(AnyScene, HasTheSameCountsOnEveryPath) {
    Json scene = RandomScene(hashBits(GetParam() + 100)).build();
    scene["variants"] =
        Json::parse(R"({"indirect": {}, "instanced": {"path": "instanced"}, "per-draw": {"path": "per-draw"},
        "mixed": {"layers.plants.lods.bare.path": "instanced"}, "mixed-back": {"path": "per-draw", "layers.plants.lods.bare.path": "indirect"}})");
    // The validation layer would take minutes over more draws.
    Json& count = scene["layers"]["small"]["count"];
    count = std::min(count.get<int>(), 5000);
    // Thinning can leave this LOD with nothing to draw.
    scene["layers"]["plants"]["lods"]["bare"] = {{"distance", 5 + GetParam()},
                                                 {"material", {{"thin", GetParam() % 3 / 2.0}}}};
    SCOPED_TRACE(scene.dump());
    const auto variants = inspectAll(scene.dump());
    for (const Inspection& variant : variants) {
        EXPECT_EQ(variant.visibleInstances.mean(), variants[0].visibleInstances.mean());
        EXPECT_EQ(variant.triangles.mean(), variants[0].triangles.mean());
    }
}

INSTANTIATE_TEST_SUITE_P(Culling, AnyScene, testing::Range(1U, 13U));

}  // namespace
}  // namespace drawbench
