#include <fmt/core.h>

#include "stats/difference.h"
#include "tests/support/workspace.h"

namespace drawbench {
namespace {

using Effects = Workspace;

// Seen from above. A roof that is out of view shades the floor's left half, from a sun at 45 degrees.
constexpr const char* kRoof = R"({
    "target": {"width": 64, "height": 64},
    "camera": {"position": [0, 0, 2], "look_at": [0, 0, 0], "fov": 90, "far": 20},
    "environment": {"sun_direction": [-1, 0, 1], "sun_color": [1, 1, 1], "ambient": 0},
    "shadows": {"size": 512, "distance": 4},
    "measure": {"quality": false},
    "layers": {
        "floor": {"mesh": "quad", "placement": {"scale": 6}},
        "roof": {"mesh": "quad", "placement": {"scale": 4, "center": [-12, 0, 10]}, "material": {"compression": "none"}}
    }
})";

TEST_F(Effects, ACasterOutOfViewShadesOnEveryPathUnlessItUsesTheCamerasList) {
    const auto paths = inspectAll(kRoof, {kAllPaths});
    expectSamePictures(paths);
    EXPECT_EQ(colorAt(paths[3], 28, 32).r, 0);
    EXPECT_GT(colorAt(paths[3], 36, 32).r, 200);
    for (const char* setting : {"shadows.list=camera", "layers.roof.cast_shadows=false"})
        EXPECT_GT(colorAt(inspectOne(kRoof, {setting}), 28, 32).r, 200) << setting;
}

TEST_F(Effects, LightFallsThroughTheHolesOfAClippedCaster) {
    write("half.png", paint(16, 16, [](int, int y) { return Rgba(255, 255, 255, y < 8 ? 255 : 0); }));
    const Inspection lit =
        inspectOne(kRoof, {"layers.roof.material.texture=half.png", "layers.roof.material.alpha=clip"});
    EXPECT_EQ(colorAt(lit, 16, 16).r, 0);
    EXPECT_GT(colorAt(lit, 16, 48).r, 200);
}

TEST_F(Effects, UsersShadersReadTheShadow) {
    write("lit.frag", R"(#version 450
        #include "drawbench.glsl"
        layout(location = 0) out vec4 color;
        void main() { color = vec4(dbShadow()); })");
    write("lit.hlsl", R"(#include "drawbench_urp.hlsl"
        half4 frag(Varyings input) : SV_Target {
            return GetMainLight(TransformWorldToShadowCoord(input.positionWS)).shadowAttenuation;
        })");
    for (const Inspection& variant :
         inspectAll(kRoof, {R"(sweep.layers.floor.material.shader=["lit.frag", "lit.hlsl"])"})) {
        EXPECT_EQ(colorAt(variant, 28, 32).r, 0);
        EXPECT_EQ(colorAt(variant, 36, 32).r, 255);
    }
}

constexpr const char* kMeadow = R"({
    "target": {"width": 160, "height": 120},
    "camera": {"position": [0, 1.5, 6], "look_at": [0, 0, 0]},
    "measure": {"quality": false},
    "layers": {"grass": {"mesh": {"generate": "grass", "leaves": 1}, "count": 1500, "tint": 0.9,
                         "placement": {"pattern": "scatter", "size": [8, 8]}}}
})";

TEST_F(Effects, SortingOnTheGpuBlendsAsTheCpuDoesAndClipsFewerFragments) {
    const auto blended = inspectAll(kMeadow, {"layers.grass.material.alpha=blend", R"(variants={
        "cpu": {"path": "instanced"}, "gpu": {}, "unsorted": {"indirect.sort": false}})"});
    expectSamePictures({blended[0], blended[1]});
    EXPECT_GT(shareDiffering(*blended[2].pictures[0], *blended[0].pictures[0]), 0.02);
    const auto clipped = inspectAll(
        kMeadow, {R"(variants={"cpu": {"path": "per-draw"}, "gpu": {"indirect.sort": true}, "unsorted": {}})"});
    expectSamePictures(clipped);
    EXPECT_THAT(clipped[1].fragmentsPassed.mean() / clipped[0].fragmentsPassed.mean(), DoubleNear(1, 0.02));
    EXPECT_LT(clipped[1].fragmentsPassed.mean(), clipped[2].fragmentsPassed.mean());
}

TEST_F(Effects, InstancesMoveAlikeOnThreePathsAndMergedSaysThatItCannot) {
    std::vector<std::string> settings{R"(layers.grass.wind={"stage": "instance", "amplitude": 0.3})",
                                      "layers.grass.bend.strength=0.5", "environment.walker=[[-3, 0, 3], [3, 0, 3]]",
                                      R"(sweep.path=["per-draw", "instanced", "indirect"])"};
    const auto paths = inspectAll(kMeadow, settings);
    expectSamePictures(paths);
    EXPECT_GT(shareDiffering(*paths[2].pictures[0], *paths[2].pictures[1]), 0.05);
    settings.back() = R"(sweep.path=["instanced", "merged"])";
    EXPECT_THAT([&] { inspectAll(kMeadow, settings); },
                testing::ThrowsMessage<Unsupported>(HasSubstr("fixed at load")));
}

TEST_F(Effects, ATrimmedBillboardLooksTheSameWithFewerFragments) {
    const auto variants = inspectAll(
        kMeadow,
        {R"(layers={"trees": {"mesh": {"generate": "tree", "size": 3}, "count": 3, "lods": {"far": {"distance": 1, "billboard": true}}}})",
         "sweep.layers.trees.material.trim=[false, true]"});
    expectSamePictures(variants);
    EXPECT_LT(variants[1].fragments.mean(), variants[0].fragments.mean() * 0.8);
}

TEST_F(Effects, APlantLeansAwayFromTheWalker) {
    // Halfway into the radius its top moves half the strength, which is 16 pixels.
    const Inspection bent =
        inspectOne(kWall, {R"(layers.wall.bend={"radius": 2, "strength": 0.5})", "environment.walker=[[-1, 0, 0]]"});
    EXPECT_EQ(colorAt(bent, 14, 0).r, 0);
    EXPECT_EQ(colorAt(bent, 17, 0).r, 255);
}

TEST_F(Effects, TheSeasonTurnsColoursAndEachInstanceShowsOneAtlasCell) {
    EXPECT_TRUE(isNear(colorAt(inspectOne(kWall, {wall("season=1"), wall("season_color=[1, 0, 0]")})), {255, 0, 0}));
    write("looks.png", paint(64, 4, [](int x, int) { return x < 32 ? Rgba(255, 0, 0, 255) : Rgba(0, 0, 255, 255); }));
    const std::vector looks{wall("texture=looks.png"), wall("atlas_cells=[2, 1]")};
    const Inspection one = inspectOne(kWall, looks);
    EXPECT_EQ(colorAt(one, 8, 32), colorAt(one, 56, 32));
    const auto many = inspectAll(kWall, {looks[0], looks[1], "layers.wall.count=100", "camera={}", kAllPaths});
    expectSamePictures(many);
    for (const Rgba look : {Rgba(255, 0, 0, 255), Rgba(0, 0, 255, 255)})
        EXPECT_GT(std::ranges::count(many[3].pictures[0]->values, look), 10);
}

}  // namespace
}  // namespace drawbench
