#include <fmt/core.h>

#include <glm/gtc/matrix_transform.hpp>

#include "tests/support/workspace.h"

namespace drawbench {
namespace {

using Paths = Workspace;

constexpr const char* kCubes = R"({"target": {"width": 320, "height": 180}, "layers": {"cubes": {"mesh": "cube"}}})";

class Counts : public Workspace, public testing::WithParamInterface<int> {};

TEST_P(Counts, AreRightOnEveryPath) {
    const int count = GetParam();
    const auto paths = inspectAll(kCubes, {kAllPaths, fmt::format("layers.cubes.count={}", count)});
    const int any = std::min(count, 1);
    const std::array draws{count, (count + 1022) / 1023, any, any};
    for (std::size_t path = 0; path < paths.size(); ++path) {
        EXPECT_EQ(paths[path].drawCalls.mean(), draws.at(path)) << path;
        EXPECT_EQ(paths[path].visibleInstances.mean(), count) << path;
        EXPECT_EQ(paths[path].triangles.mean(), count * 12) << path;
        EXPECT_EQ(paths[path].empty, count == 0) << path;
    }
    if (count > 0) expectSamePictures(paths);
}

INSTANTIATE_TEST_SUITE_P(Paths, Counts, testing::Values(0, 1, 1023, 1024));

// Shares no code with the product: spheres against the frustum in view space, in double precision.
int countByBruteForce(const std::vector<glm::dvec3>& centres, glm::dvec3 eye, glm::dvec3 lookAt, double farDistance) {
    const double radius = std::sqrt(0.75);
    const double up = glm::radians(30.0);
    const double across = std::atan(std::tan(up) * 320 / 180);
    const glm::dmat4 viewFromWorld = glm::lookAt(eye, lookAt, {0, 1, 0});
    return static_cast<int>(std::ranges::count_if(centres, [&](glm::dvec3 centre) {
        const glm::dvec4 seen = viewFromWorld * glm::dvec4(centre, 1);
        const double depth = -seen.z;
        return std::abs(seen.x) * std::cos(across) - depth * std::sin(across) <= radius &&
               std::abs(seen.y) * std::cos(up) - depth * std::sin(up) <= radius && depth >= 0.1 - radius &&
               depth <= farDistance + radius;
    }));
}

TEST_F(Paths, CullingOnCpuAndGpuAgreesWithBruteForce) {
    std::vector<glm::dvec3> centres;
    for (int row = 0; row < 100; ++row) {
        for (int column = 0; column < 100; ++column) centres.emplace_back(2 * column - 99, 0, 2 * row - 99);
    }
    const int expected = countByBruteForce(centres, {3.3, 4.1, 20.7}, {-11, 0, -7}, 70);
    ASSERT_THAT(expected, testing::AllOf(testing::Gt(500), testing::Lt(2000)));
    const auto variants = inspectAll(
        kCubes,
        {"layers.cubes.count=10000", R"(camera={"position": [3.3, 4.1, 20.7], "look_at": [-11, 0, -7], "far": 70})",
         R"(sweep={"culling.mode": ["cells", "flat", "none"], "path": ["per-draw", "instanced", "indirect"]})"});
    for (std::size_t index = 0; index < variants.size(); ++index)
        EXPECT_EQ(variants[index].visibleInstances.mean(), index < 6 ? expected : 10000) << index;
    expectSamePictures(variants);
}

TEST_F(Paths, TheirKeysChangeTheWorkAndNotThePicture) {
    const auto variants = inspectAll(kCubes, {"layers.cubes.count=400", R"(variants={
        "pushed": {"path": "per-draw"},
        "resident": {"path": "per-draw", "per_draw.constants": "resident"},
        "batches": {"path": "instanced", "instanced.batch_size": 150, "instance_fetch": "attributes"},
        "cells": {"path": "merged", "merged.cell_size": 20},
        "attributes": {"instance_fetch": "attributes", "indirect.reuse_commands": false}})"});
    expectSamePictures(variants);
    EXPECT_EQ(variants[0].uploadBytes.mean() - variants[1].uploadBytes.mean(), 400 * 96);
    EXPECT_EQ(variants[2].uploadBytes.mean() - variants[1].uploadBytes.mean(), 400 * 48);
    EXPECT_EQ(variants[2].drawCalls.mean(), 3);
    EXPECT_EQ(variants[3].drawCalls.mean(), 4);
}

TEST_F(Paths, EachVariantIsChargedItsOwnMemory) {
    const auto paths = inspectAll(kCubes, {"layers.cubes.count=1000", kAllPaths});
    const auto extra = [&](std::size_t path) {
        return static_cast<double>(paths[path].loaded.gpuMemoryBytes - paths[0].loaded.gpuMemoryBytes);
    };
    EXPECT_THAT(extra(2), DoubleNear(1000 * (24 * 32 + 36 * 4), 2000));
    // The instances, and for each frame in flight a visible list and about a kilobyte of draws.
    EXPECT_THAT(extra(3), DoubleNear(1000 * 16 + kFramesInFlight * (1000 * 16 + 1000), 2000));
}

TEST_F(Paths, MatchWithTiltedStretchedAndMirroredRowsUnderAMovingCamera) {
    std::string table = "x,y,z,rx,ry,rz,sx,sy,sz\n";
    for (uint row = 0; row < 700; ++row) {
        table += fmt::format("{},0,{},{},{},{},{},1.5,0.7\n", row % 30 * 3, row / 30 * 3, hashBits(row) % 90, row * 7,
                             row % 40, row % 3 == 0 ? -1 : 1);
    }
    write("rows.csv", table);
    const auto paths =
        inspectAll(kCubes, {"layers.cubes.placement.file=rows.csv", kAllPaths,
                            R"(camera={"position": [40, 9, 50], "look_at": [45, 0, 30], "orbit": 360})"});
    expectSamePictures(paths);
    EXPECT_GE(paths[0].pictures.size(), 4U);
    EXPECT_LT(paths[0].visibleInstances.mean(), 600);
    EXPECT_EQ(paths[3].visibleInstances.mean(), paths[0].visibleInstances.mean());
}

constexpr const char* kWood = R"({
  "target": {"width": 320, "height": 240, "stereo": true},
  "camera": {"position": [0, 1.7, 16], "look_at": [0, 3, 0], "orbit": 90},
  "environment": {"fog": {"end": 90}},
  "layers": {
    "trees": {
      "mesh": {"generate": "tree", "leaves": 40}, "count": 300, "tint": 0.4, "cull_distance": 60,
      "placement": {"pattern": "scatter", "size": [110, 110], "scale": [0.7, 1.3]},
      "wind": {"amplitude": 0.4, "second": {"amplitude": 0.2}},
      "lods": {"middle": {"distance": 15, "simplify": 0.5, "material": {"sides": "front"}}, "far": {"distance": 30, "billboard": true}}
    },
    "ground": {"mesh": {"generate": "ground"}}
  }
})";

TEST_F(Paths, MatchWithClippingLodsWindAndStereo) {
    const auto variants = inspectAll(kWood, {kAllPaths});
    expectSamePictures(variants);
    EXPECT_EQ(variants[0].pictures[0]->width, 640);
    EXPECT_EQ(variants[3].triangles.mean(), variants[0].triangles.mean());
    EXPECT_EQ(variants[1].triangles.mean(), variants[0].triangles.mean());
}

TEST_F(Paths, ALodOrALayerCanTakeAnotherPath) {
    const auto variants = inspectAll(kWood, {"target.stereo=false", "indirect.multi_draw=false", R"(variants={"one": {},
        "mixed": {"layers.trees.path": "per-draw", "layers.trees.lods.far.path": "merged", "layers.trees.lods.middle.path": "instanced"},
        "unique": {"path": "instanced", "layers.trees.unique_materials": true}})"});
    expectSamePictures(variants);
    EXPECT_EQ(variants[0].drawCalls.mean(), 6);
    EXPECT_GT(variants[2].drawCalls.mean(), variants[2].visibleInstances.mean());
}

TEST_F(Paths, TwoPassStereoDrawsTwiceWhatMultiviewDrawsOnce) {
    const auto variants = inspectAll(kCubes, {"layers.cubes.count=9", "target.eye_distance=1", "target.msaa=4",
                                              "target.fxaa=true", R"(sweep.target.stereo=["multiview", "two-pass"])"});
    expectSamePictures(variants);
    EXPECT_EQ(variants[0].drawCalls.mean(), 1 + 2);
    EXPECT_EQ(variants[1].drawCalls.mean(), 2 + 2);
    EXPECT_EQ(variants[0].triangles.mean(), 2 * 9 * 12);
    EXPECT_EQ(variants[1].triangles.mean(), 2 * 9 * 12);
}

TEST_F(Paths, EachEyeSeesFromItsOwnSide) {
    const Inspection stereo = inspectOne(kWall, {"target.stereo=true", "target.eye_distance=0.5"});
    EXPECT_TRUE(isNear(colorAt(stereo, 15, 32), {0, 0, 0}));
    EXPECT_TRUE(isNear(colorAt(stereo, 16, 32), {255, 255, 255}));
    EXPECT_TRUE(isNear(colorAt(stereo, 64 + 47, 32), {255, 255, 255}));
    EXPECT_TRUE(isNear(colorAt(stereo, 64 + 48, 32), {0, 0, 0}));
}

TEST_F(Paths, LodsSwitchByDistanceOrScreenSize) {
    write("rows.csv", "x,y,z,scale\n0,0,-5,1\n2,0,-15,1\n-4,0,-15,2\n0,3,-40,1\n");
    const std::vector<std::string> scene{"layers.cubes.placement.file=rows.csv",
                                         R"(camera={"position": [0, 0, 0], "look_at": [0, 0, -1], "fov": 90})",
                                         kAllPaths};
    const auto expectTriangles = [&](std::vector<std::string> settings, int triangles) {
        settings.insert(settings.begin(), scene.begin(), scene.end());
        for (const Inspection& path : inspectAll(kCubes, settings)) EXPECT_EQ(path.triangles.mean(), triangles);
    };
    expectTriangles({R"(layers.cubes.lods.far={"distance": 10, "mesh": "quad"})", "layers.cubes.cull_distance=30"},
                    12 + 2 + 2);
    // A cube's sphere is 0.087 of the view's height at 10 m, and the large one's at 20 m.
    expectTriangles({R"(layers.cubes.lods.far={"screen_size": 0.087, "mesh": "quad"})"}, 12 + 2 + 12 + 2);
}

TEST_F(Paths, WindMovesTipsAndNotRootsAndBoundsAllowForIt) {
    // At frame 60 the sine is 1, so the top edge leans 0.25 m, which is 16 pixels.
    const std::string wind = R"(layers.wall.wind={"amplitude": 0.25, "frequency": 0, "speed": 1.5707963})";
    const Picture leaning = *inspectOne(kWall, {wind}).pictures[1];
    EXPECT_EQ(leaning.at(14, 0).r, 0);
    EXPECT_EQ(leaning.at(17, 0).r, 255);
    EXPECT_EQ(leaning.at(1, 63).r, 255);
    const Inspection blownIn =
        inspectOne(kWall, {wind, "layers.wall.wind.amplitude=2", "layers.wall.placement.center=[-2, 0, 0]"});
    EXPECT_EQ(blownIn.pictures[1]->at(32, 2).r, 255);
}

TEST_F(Paths, DrawCallsDoNotDependOnTheOrderOfTheLayers) {
    const auto drawsOf = [&](const char* layers) {
        return inspectOne(fmt::format(R"({{"target": {{"width": 32, "height": 32}}, "layers": {{{}}}}})", layers))
            .drawCalls.mean();
    };
    EXPECT_EQ(
        drawsOf(
            R"("a": {"mesh": "cube"}, "b": {"mesh": "quad"}, "red": {"mesh": "cube", "material": {"color": "#ff0000"}})"),
        2);
    EXPECT_EQ(
        drawsOf(
            R"("a": {"mesh": "cube"}, "red": {"mesh": "cube", "material": {"color": "#ff0000"}}, "b": {"mesh": "quad"})"),
        2);
}

}  // namespace
}  // namespace drawbench
