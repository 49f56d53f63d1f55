#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cstring>

#include "base/error.h"
#include "content/placement_table.h"
#include "plan/camera.h"
#include "tests/support/workspace.h"

namespace drawbench {
namespace {

using Placements = Workspace;

std::vector<vec3> originsOf(const Placement& placement) {
    const auto placed = expand(placement);
    std::vector<vec3> origins(countOf(placed->instances));
    for (std::size_t index = 0; index < origins.size(); ++index)
        origins[index] = originOf(transformAt(placed->instances, index));
    return origins;
}

Transform onlyRow(std::string_view text, bool leftHanded = false) {
    return parsePlacementTable(text, leftHanded).rows.at("").at(0);
}

std::string tableError(std::string_view text) {
    try {
        parsePlacementTable(text, false);
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

TEST(Placement, AGridIsSquareAndCentred) {
    EXPECT_THAT(originsOf(Recipe{.count = 4, .spacing = 2}),
                ElementsAre(vec3(-1, 0, -1), vec3(1, 0, -1), vec3(-1, 0, 1), vec3(1, 0, 1)));
    EXPECT_THAT(originsOf(Recipe{.count = 1, .center = {1, 2, 3}}), ElementsAre(vec3(1, 2, 3)));
}

// Format 1 freezes these bits, on every platform.
TEST(Placement, OneSeedAlwaysGivesTheSameBits) {
    const auto placed = expand(Recipe{.pattern = Pattern::Scatter,
                                      .count = 1000,
                                      .seed = 7,
                                      .size = {60, 40},
                                      .scaleRange = {0.5F, 2},
                                      .yawRange = {0, 360}});
    uint hash = 0;
    for (const PackedInstance& instance : std::get<0>(placed->instances)) {
        for (const uint word : std::bit_cast<std::array<uint, 4>>(instance)) hash = hashBits(hash ^ word);
    }
    EXPECT_EQ(hash, 1079805545U);
}

RC_GTEST_PROP(Placement, RecipesGiveTheirCountInsideTheirArea, ()) {
    const Recipe recipe{.pattern = *rc::gen::element(Pattern::Grid, Pattern::Scatter),
                        .count = *rc::gen::inRange(0U, 5000U),
                        .seed = *rc::gen::arbitrary<uint>(),
                        .size = vec2(*rc::gen::inRange(1, 500), *rc::gen::inRange(1, 500))};
    const std::vector<vec3> origins = originsOf(recipe);
    RC_ASSERT(origins.size() == recipe.count);
    const vec2 half = halfExtent(recipe);
    RC_ASSERT(std::ranges::all_of(
        origins, [&](vec3 origin) { return std::abs(origin.x) <= half.x && std::abs(origin.z) <= half.y; }));
    RC_ASSERT(std::ranges::all_of(expand(recipe)->runLengths,
                                  [](uint length) { return length > 0 && length <= kMaxCellInstances; }));
}

TEST(Placement, YawTurnsCounterClockwiseFromAbove) {
    const Transform packed =
        transformAt(expand(Recipe{.count = 1, .scaleRange = vec2(2), .yawRange = vec2(90)})->instances, 0);
    EXPECT_LT(distance(transformPoint(packed, {0, 1, 1}), vec3(2, 2, 0)), 1e-3);
    EXPECT_LT(distance(transformPoint(onlyRow("x,y,z,yaw,scale\n0,0,0,90,2"), {0, 1, 1}), vec3(2, 2, 0)), 1e-3);
}

TEST(Tables, AsSpreadsheetsSaveThem) {
    for (const char* text : {"x,y,z\n1.5,2,-3", "Z;Y;X\r\n\r\n-3;2;1,5\r\n;;\r\n",
                             "My trees\n\n\"x\", \"y\", \"z\", name\n1.5e0, +2, -3, \"a, \"\"b\"\"\"\n",
                             "Pos X (m)\tPos Y (m)\tPos Z (m)\r1,5\t2\t-3\r", "sep=;\nx;y;z;\n1.5;2;-3;"}) {
        EXPECT_EQ(originOf(onlyRow(text)), vec3(1.5, 2, -3)) << text;
    }
}

TEST(Tables, ASpreadsheetsErrorIsNotTakenForAComment) {
    EXPECT_EQ(parsePlacementTable("x,y,z\n# oaks, by the lake\n#1,2,3\n4,5,6", false).rows[""].size(), 1U);
    for (const std::string cell : {"#REF!", "#NAME?", "#N/A"})
        EXPECT_THAT([&] { parsePlacementTable("x,y,z\n" + cell + ",2,3", false); },
                    testing::ThrowsMessage<std::runtime_error>(HasSubstr("line 2, column x")));
}

TEST(Tables, QuotesProtectSeparatorsAndLineEndsAndLoseNoRow) {
    const auto rows = parsePlacementTable(
                          "\"Oak\" wood\nx,y,z,model\n1,2,3,\"a,\"\"b\"\"\"\n1,2,3,12\" pot\n1,2,3,\"c\r\nd\"\n", false)
                          .rows;
    EXPECT_THAT(rows, ElementsAre(testing::Key("12\" pot"), testing::Key("a,\"b\""), testing::Key("c\nd")));
    EXPECT_THAT(tableError("x,y,z,note\n1,2,3,\"a\nb\"\n1,two,3"), HasSubstr("line 4, column y"));
    EXPECT_EQ(tableError("x,y,z,note\n1,2,3,\"a\n4,5,6"), "line 2: a quote is never closed");
}

TEST(Tables, StrayQuotesAreTextAndMoveNoCell) {
    const auto rows = parsePlacementTable(
                          "x,y,z,model,note,scale\n# 6\" pots, \"b\" c\n0,0,0,\"Big\" oak,\"hi\",7\n"
                          "0,0,0,\"Big\" 6\" oak,,7\n0,0,0,6\" pot,\"two\nlines\",7\n0,0,0,c,\"a\" \"b\",7\n",
                          false)
                          .rows;
    EXPECT_THAT(rows, ElementsAre(testing::Key("\"Big\" 6\" oak"), testing::Key("\"Big\" oak"), testing::Key("6\" pot"),
                                  testing::Key("c")));
    for (const auto& [model, transforms] : rows) EXPECT_EQ(transforms.at(0).x.x, 7) << model;
}

TEST(Tables, QuaternionsAndUnitysSpace) {
    const Transform turned = onlyRow("x,y,z,qx,qy,qz,qw,sx,sy,sz\n1,0,0,0,0.70710678,0,0.70710678,1,2,3", true);
    EXPECT_LT(distance(transformPoint(turned, {0, 1, 1}), vec3(-4, 2, 0)), 1e-4);
    const Transform unity =
        onlyRow("x,y,z,rotation.x,rotation.y,rotation.z,rotation.w\n0,0,0,0,0.70710678,0,0.70710678");
    EXPECT_LT(distance(transformPoint(unity, {0, 0, 1}), vec3(1, 0, 0)), 1e-4);
}

TEST(Tables, MistakesNameTheLine) {
    EXPECT_EQ(tableError("x,y,z\n1,2,3\n1,two,3"), R"(line 3, column y: "two" is not a number; write it like -12.5)");
    EXPECT_THAT(tableError("x,y,z\n1,2"), HasSubstr("line 2, column z"));
    EXPECT_THAT(tableError("x,y,z\n1,5,2,5,3,5"), HasSubstr("with decimal commas, separate by ;"));
    EXPECT_THAT(tableError("x;y;z\n1,5;1.234;0"), HasSubstr("is ambiguous"));
    EXPECT_THAT(tableError("x,y,z\nnan,0,0"), HasSubstr("not a number"));
    EXPECT_THAT(tableError("1,2,3"), HasSubstr("no header"));
}

TEST_F(Placements, TheCameraIsSteppedByFrameNumber) {
    const auto track = [&](const char* camera) {
        return cameraTrack(parse(kWall, {camera}).variants[0].scenario, {}, {vec3(-1), vec3(1)}, false);
    };
    EXPECT_EQ(track("camera.fov=50").size(), 1U);
    const auto orbit = track(R"(camera={"position": [0, 1, 5], "look_at": [0, 0, 0], "orbit": 360, "frames": 8})");
    ASSERT_EQ(orbit.size(), 8U);
    EXPECT_LT(distance(vec3(orbit[2].cull.origin), vec3(5, 1, 0)), 1e-4);
    const auto path = track(R"(camera={"keyframes": [{"frame": 0, "position": [0, 0, 4], "look_at": [0, 0, 0]},
                                                     {"frame": 4, "position": [8, 0, 4], "look_at": [0, 0, 0]}]})");
    ASSERT_EQ(path.size(), 5U);
    EXPECT_EQ(vec3(path[1].cull.origin), vec3(2, 0, 4));
}

}  // namespace
}  // namespace drawbench
