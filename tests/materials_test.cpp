#include <fmt/core.h>

#include "stats/difference.h"
#include "tests/support/workspace.h"

namespace drawbench {
namespace {

constexpr double kPixels = 64 * 64;
constexpr const char* kFromBehind = "camera.position=[0, 0, -0.5]";

class Materials : public Workspace {
protected:
    Materials() {
        write("half.png", paint(64, 64, [](int x, int) { return Rgba(255, 255, 255, x < 32 ? 255 : 0); }));
    }

    // Quads that each fill the view, nearest first.
    std::string stack(int count) const {
        std::string table = "x,y,z,scale\n";
        for (int quad = 0; quad < count; ++quad) table += fmt::format("0,0,{},{}\n", -0.5 * quad, 2 * (quad + 1));
        write("stack.csv", table);
        return "layers.wall.placement.file=stack.csv";
    }
};

TEST_F(Materials, EightStackedQuadsGiveOverdrawEight) {
    const auto paths = inspectAll(kWall, {stack(8), kAllPaths});
    for (const Inspection& path : paths) {
        EXPECT_EQ(path.fragments.mean(), 8 * kPixels);
        EXPECT_EQ(path.coveredPixels.mean(), kPixels);
    }
    // Sorted near to far, only the first passes the depth test.
    EXPECT_EQ(paths[0].fragmentsPassed.mean(), kPixels);
}

TEST_F(Materials, AHalfTransparentCardDiscardsHalf) {
    for (const Inspection& path : inspectAll(kWall, {wall("texture=half.png"), wall("alpha=clip"), kAllPaths})) {
        EXPECT_EQ(path.fragments.mean(), kPixels);
        EXPECT_EQ(path.fragmentsUndiscarded.mean(), kPixels / 2);
        EXPECT_EQ(path.fragmentsPassed.mean(), kPixels / 2);
        EXPECT_EQ(path.leafCoverage.value_or(PathCount()).mean(), 0.5);
        EXPECT_TRUE(isNear(colorAt(path, 10), {255, 255, 255}));
        EXPECT_TRUE(isNear(colorAt(path, 50), {0, 0, 0}));
    }
}

TEST_F(Materials, AQuadFromBehindIsInvisibleWithFrontAndLitWithBoth) {
    const auto sides = inspectAll(kWall, {kFromBehind, wall("shader=simple"), "environment.sun_direction=[0, 0, -1]",
                                          R"(sweep.layers.wall.material.sides=["front", "both", "two-pass"])"});
    EXPECT_TRUE(sides[0].empty);
    EXPECT_TRUE(isNear(colorAt(sides[1]), {255, 255, 255}));
    EXPECT_TRUE(isNear(colorAt(sides[2]), {255, 255, 255}));
    EXPECT_EQ(sides[1].drawCalls.mean(), 1);
    EXPECT_EQ(sides[2].drawCalls.mean(), 2);
}

TEST_F(Materials, TheFiveBackFaceModes) {
    // The sun shines on the front, at a cosine of 0.6. Half-Lambert gives 0.2 flipped, 0.8 kept, and 0.75 for the sky.
    for (const char* rate : {"lighting=pixel", "lighting=vertex"}) {
        const auto modes = inspectAll(
            kWall, {kFromBehind, wall("shader=simple"), wall("sides=both"), wall(rate),
                    "environment.sun_direction=[0.8, 0, 0.6]",
                    R"(sweep.layers.wall.material.back_faces=["flip", "view", "abs", "keep", "hemisphere"])"});
        const std::array light{0.2F, 0.2F, 0.8F, 0.8F, 0.75F};
        for (std::size_t mode = 0; mode < light.size(); ++mode)
            EXPECT_TRUE(isNear(colorAt(modes[mode]), glm::ivec3(srgbFromLinear(light[mode])))) << mode;
    }
}

TEST_F(Materials, BlendingIsSortedBackToFrontAcrossLayers) {
    const std::string behind = R"(layers.behind={"mesh": "quad", "placement": {"center": [0, 0, -1], "scale": 9},
                                                 "material": {"shader": "unlit", "alpha": "blend", "color": [0, 1, 0, 0.5]}})";
    const Inspection sorted =
        inspectOne(kWall, {"path=per-draw", wall("alpha=blend"), wall("color=[1, 0, 0, 0.5]"), behind});
    EXPECT_TRUE(isNear(colorAt(sorted), {srgbFromLinear(0.5), srgbFromLinear(0.25), 0}));
    EXPECT_EQ(sorted.fragmentsPassed.mean(), 2 * kPixels);
}

TEST_F(Materials, InstancedSortsBlendedInstancesAsPerDrawDoes) {
    expectSamePictures(inspectAll(kWall, {stack(5), wall("alpha=blend"), wall("color=[1, 1, 1, 0.5]"),
                                          "layers.wall.tint=1", R"(sweep.path=["per-draw", "instanced"])"}));
}

TEST_F(Materials, APathThatCannotSortSaysSo) {
    const PreparedScenario scenario(parse(kWall, {wall("alpha=blend"), kAllPaths}), idealDevice());
    EXPECT_TRUE(scenario.planned(1)->notes.empty());
    EXPECT_THAT(scenario.planned(2)->notes, ElementsAre(HasSubstr("cannot sort")));
    EXPECT_TRUE(scenario.planned(3)->notes.empty());
    const PreparedScenario unsorted(parse(kWall, {wall("alpha=blend"), "indirect.sort=false"}), idealDevice());
    EXPECT_THAT(unsorted.planned(0)->notes, ElementsAre(HasSubstr("indirect.sort is false")));
}

TEST_F(Materials, DepthWritesPrepassAndStencilChangeWhatPasses) {
    const auto variants = inspectAll(
        kWall, {stack(4), "path=per-draw", wall("texture=half.png"), wall("alpha=clip"), R"(variants={"plain": {},
        "unwritten": {"layers.wall.material.depth_write": false},
        "prepass": {"layers.wall.material.prepass": true},
        "once": {"layers.wall.material.depth_write": false, "layers.wall.material.stencil": "once"}})"});
    expectSamePictures(variants);
    EXPECT_EQ(variants[0].fragmentsPassed.mean(), kPixels / 2);
    EXPECT_EQ(variants[1].fragmentsPassed.mean(), 4 * kPixels / 2);
    EXPECT_EQ(variants[2].fragmentsPassed.mean(), 2 * kPixels / 2);
    EXPECT_EQ(variants[2].drawCalls.mean(), 8);
    EXPECT_EQ(variants[3].fragmentsPassed.mean(), kPixels / 2);
}

TEST_F(Materials, OrderBiasAndAStencilMaskDecideBetweenSurfacesInOnePlane) {
    const auto variants =
        inspectAll(kWall, {R"(layers.red={"mesh": "quad", "material": {"shader": "unlit", "color": [1, 0, 0]}})",
                           R"(variants={"last wins": {},
        "order": {"layers.wall.material.order": 1},
        "bias": {"layers.wall.material.depth_bias": 8},
        "mask": {"layers.wall.material.stencil": "mark", "layers.red.material.stencil": "skip"}})"});
    EXPECT_TRUE(isNear(colorAt(variants[0]), {255, 0, 0}));
    for (std::size_t index = 1; index < variants.size(); ++index)
        EXPECT_TRUE(isNear(colorAt(variants[index]), {255, 255, 255})) << index;
}

int partialPixels(const Inspection& inspection) {
    return static_cast<int>(std::ranges::count_if(inspection.pictures[0]->values,
                                                  [](Rgba pixel) { return pixel.r > 20 && pixel.r < 235; }));
}

TEST_F(Materials, MsaaLeavesAClippedEdgeHardAndCoverageOrFxaaSoftensIt) {
    write("slope.png", paint(256, 256, [](int x, int y) {
              return Rgba(255, 255, 255, std::clamp(128 + 3 * (x - 100) - y, 0, 255));
          }));
    const auto variants =
        inspectAll(kWall, {wall("texture=slope.png"), wall("alpha=clip"), R"(variants={"msaa": {"target.msaa": 4},
        "coverage": {"target.msaa": 4, "layers.wall.material.alpha": "coverage"}, "fxaa": {"target.fxaa": true}})"});
    EXPECT_EQ(partialPixels(variants[0]), 0);
    EXPECT_GT(partialPixels(variants[1]), 32);
    EXPECT_GT(partialPixels(variants[2]), 32);
    EXPECT_LT(partialPixels(variants[2]), 4 * 64);
}

TEST_F(Materials, FogMixesByDistance) {
    const Inspection foggy = inspectOne(kWall, {R"(environment.fog={"start": 0, "end": 200, "color": [0, 0, 1]})",
                                                "camera.position=[0, 0, 100]", "camera.far=200", "camera.fov=1"});
    EXPECT_TRUE(isNear(colorAt(foggy), {srgbFromLinear(0.5), srgbFromLinear(0.5), 255}));
}

TEST_F(Materials, PbrFollowsItsNormalMapAndReflectsTheSky) {
    write("up.png", Picture(4, 4, {128, 218, 218, 255}));
    write("right.png", Picture(4, 4, {218, 128, 218, 255}));
    const auto variants =
        inspectAll(kWall, {wall("shader=pbr"), wall("roughness=1"), wall("color=[0.5, 0.5, 0.5]"), R"(variants={
        "towards": {"layers.wall.material.normal_texture": "up.png", "environment.sun_direction": [0, 1, 1]},
        "across": {"layers.wall.material.normal_texture": "up.png", "environment.sun_direction": [0, -1, 1]},
        "right": {"layers.wall.material.normal_texture": "right.png", "environment.sun_direction": [1, 0, 1]},
        "mirror": {"layers.wall.material": {"shader": "pbr", "metallic": 1, "roughness": 0}, "environment.sky": [0, 0, 0.5], "environment.sun_color": [0, 0, 0]}})"});
    EXPECT_TRUE(isNear(colorAt(variants[0]), glm::ivec3(srgbFromLinear(0.51F)), 3));
    EXPECT_TRUE(isNear(colorAt(variants[1]), {0, 0, 0}, 25));
    EXPECT_TRUE(isNear(colorAt(variants[2]), colorAt(variants[0])));
    EXPECT_TRUE(isNear(colorAt(variants[3], 32, 4), {0, 0, srgbFromLinear(0.48F)}, 6));
}

TEST_F(Materials, TrimmingACardLeavesItsPictureUnchanged) {
    write("islands.png", paint(128, 128, [](int x, int y) {
              const bool inside = distance(vec2(x, y), vec2(30, 30)) < 22 || distance(vec2(x, y), vec2(95, 100)) < 25 ||
                                  distance(vec2(x, y), vec2(110, 12)) < 7;
              return Rgba(2 * x, 2 * y, 90, inside ? 255 : 0);
          }));
    for (const char* alpha : {"alpha=clip", "alpha=blend"}) {
        const auto cards = inspectAll(kWall, {"target.width=256", "target.height=256", wall("texture=islands.png"),
                                              wall(alpha), "sweep.layers.wall.material.trim=[false, true]"});
        EXPECT_EQ(shareDiffering(*cards[0].pictures[0], *cards[1].pictures[0]), 0) << alpha;
        EXPECT_LT(cards[1].fragments.mean(), 0.4 * cards[0].fragments.mean()) << alpha;
    }
}

TEST_F(Materials, TrimmingAndThinningATree) {
    const auto trees = inspectAll(R"({"target": {"width": 400, "height": 400}, "measure": {"quality": false},
        "layers": {"tree": {"mesh": {"generate": "tree", "leaves": 100}}},
        "variants": {"whole": {}, "trimmed": {"layers.tree.material.trim": true}, "thinned": {"layers.tree.material.thin": 0.25}}})");
    expectSamePictures({trees[0], trees[1]});
    EXPECT_LT(trees[1].fragments.mean(), 0.7 * trees[0].fragments.mean());
    EXPECT_EQ(trees[0].triangles.mean() - trees[2].triangles.mean(), 25 * 2);
}

TEST_F(Materials, ABillboardShowsWhatTheMeshDoesFromEachSide) {
    for (const char* yaw : {"0", "90", "225"}) {
        const auto trees = inspectAll(R"({"target": {"width": 96, "height": 96}, "measure": {"quality": false},
            "camera": {"position": [30, 3.5, 30], "look_at": [0, 3.5, 0], "fov": 12},
            "layers": {"tree": {"mesh": {"generate": "tree", "leaves": 20}, "material": {"shader": "unlit"}}},
            "variants": {"mesh": {}, "billboard": {"layers.tree.lods.far": {"distance": 1, "billboard": true}}}})",
                                      {std::string("layers.tree.placement.yaw=") + yaw});
        const auto silhouette = [](const Inspection& tree) {
            return mapGrid(*tree.pictures[0], [](Rgba pixel) { return Rgba(pixel.b < 150 ? 255 : 0); });
        };
        EXPECT_EQ(trees[1].triangles.mean(), 2);
        EXPECT_LT(shareDiffering(silhouette(trees[0]), silhouette(trees[1])),
                  0.35 * shareDiffering(silhouette(trees[0]), Picture(96, 96)))
            << yaw;
    }
}

}  // namespace
}  // namespace drawbench
