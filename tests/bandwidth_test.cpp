#include "analysis/claims.h"
#include "analysis/run.h"
#include "report/json_format.h"
#include "tests/support/scripted_gpu.h"
#include "tests/support/workspace.h"

namespace drawbench {
namespace {

using Bandwidth = Workspace;

constexpr double kPixels = 64 * 64;

TEST_F(Bandwidth, WithNoCounterItIsNullAndTheModelIsLabelled) {
    const Json metrics = run(kWall, 4, {"budgets.bandwidth_mb=1"})["variants"][0]["metrics"];
    EXPECT_EQ(metrics["bandwidth_mb"], Json({{"value", nullptr}, {"reason", "this device has no memory counter"}}));
    EXPECT_EQ(metrics["traffic_mb"]["source"], "model");
    EXPECT_EQ(metrics["traffic_mb"]["parts"]["attachments"], kPixels * 4 / 1e6);
}

TEST_F(Bandwidth, TheModelMatchesScenesWorkedByHand) {
    write("white.png", Picture(8, 8, Rgba(255)));
    const auto variants = inspectAll(
        kWall, {"layers.wall.count=3", "layers.wall.placement.spacing=0", wall("texture=white.png"), R"(variants={
        "blended": {"path": "instanced", "layers.wall.material.alpha": "blend"},
        "clipped": {"layers.wall.material.alpha": "clip", "layers.wall.material.filter": "bilinear", "layers.wall.material.compression": "bc"},
        "merged": {"path": "merged", "target.fxaa": true}})"});
    const auto parts = [&](std::size_t variant) {
        const ModelledTraffic& bytes = variants[variant].traffic;
        return std::array{bytes.vertices,    bytes.instances, bytes.texels,
                          bytes.attachments, bytes.blending,  bytes.uploads};
    };
    // A quad is 4 vertices of 32 bytes and 6 indices. The camera is 496 bytes.
    EXPECT_THAT(parts(0), ElementsAre(3 * (128 + 12), 3 * 48, 3 * kPixels * 4 * 1.25, kPixels * 4, 3 * kPixels * 8,
                                      496 + 3 * 48));
    // Culling reads a cell and 3 instances and writes 3, which drawing reads. BC1 takes half a byte a texel.
    EXPECT_THAT(parts(1), ElementsAre(3 * (128 + 12), 32 + 9 * 16, 3 * kPixels * 0.5, kPixels * 4, 0, 496));
    EXPECT_THAT(parts(2), ElementsAre(3 * (128 + 24), 0, 3 * kPixels * 4 * 1.25, kPixels * 12, 0, 496));
}

class Scripted : public Workspace {
protected:
    // The first variant takes 2 ms, and a merged one 3.
    Json runWith(const std::vector<std::string>& settings, DeviceType type = DeviceType::Integrated) {
        Gpu gpu = scriptedGpu([](const Plan& plan, BlockSamples& samples) {
            setFrameMs(samples, plan.groups[0].path == PathKind::Merged ? 3 : 2);
        });
        gpu.info.type = type;
        PictureFiles files;
        return jsonOf(runScenario(gpu, PreparedScenario(parse(kWall, settings), gpu.info), {.seconds = 0.1}, files));
    }
};

TEST_F(Scripted, ACounterGivesBytesAFrameAndAShareOfThePeak) {
    const Json metrics = runWith({})["variants"][0]["metrics"];
    EXPECT_EQ(metrics["bandwidth_mb"],
              Json::parse(R"({"value": 4, "source": "script", "parts": {"read": 3, "written": 1}})"));
    EXPECT_EQ(metrics["bandwidth_percent"]["value"], 20);
    EXPECT_EQ(runWith({"measure.peak_gb_per_s=40"})["variants"][0]["metrics"]["bandwidth_percent"]["value"], 5);
}

TEST_F(Scripted, AClaimIsJudgedFromItsFileAndNotOnSoftwareTimes) {
    const std::vector<std::string> claim{R"(sweep.path=["instanced", "merged"])", "target.refresh_hz=400",
                                         R"(claim={"text": "Merging is slower.",
        "figures": {"instanced": {"fps": 60, "gpu_ms": 1}, "merged": {"fps": 42, "gpu_ms": 10}},
        "checks": [{"metric": "fps"}, {"metric": "gpu_ms"}, {"metric": "draw_calls", "variant": "merged", "max": 1}]})"};
    const auto verdicts = [](const Json& run) {
        std::vector<std::string> all{run["claim"]["verdict"]};
        for (const Json& row : run["claim"]["rows"]) {
            if (row.contains("verdict")) all.push_back(row["verdict"]);
        }
        return all;
    };
    const Json run = runWith(claim);
    EXPECT_THAT(verdicts(run), ElementsAre("holds in direction only", "holds", "holds in direction only", "holds"));
    EXPECT_EQ(run["claim"]["rows"][1]["published_ratio"], 0.7);
    EXPECT_THAT(run["claim"]["rows"][1]["measured_ratio"].value("value", 0.0), DoubleNear(2.0 / 3, 1e-6));
    EXPECT_EQ(run["claim"]["rows"][2]["measured"]["value"], 400);
    EXPECT_THAT(verdicts(runWith(claim, DeviceType::Software)),
                ElementsAre("inconclusive", "inconclusive", "inconclusive", "holds"));
}

TEST(Claims, AVerdictNeedsTheWholeInterval) {
    const auto verdictOn = [](double low, double high) {
        return std::string(nameOf(judgeRatio({low, high}, {1.2, 1.5}, 0.01)));
    };
    EXPECT_EQ(verdictOn(1.3, 1.4), "holds");
    EXPECT_EQ(verdictOn(1.05, 1.1), "holds in direction only");
    EXPECT_EQ(verdictOn(2, 3), "holds in direction only");
    EXPECT_EQ(verdictOn(0.99, 1.005), "does not hold");
    EXPECT_EQ(verdictOn(0.9, 1.1), "inconclusive");
    EXPECT_EQ(verdictOn(1.1, 1.3), "inconclusive");
}

TEST_F(Bandwidth, ReproduceRunsClaimsAloneOrTogether) {
    const Outcome outcome =
        drawbench({"reproduce", "C8", "c19", "--time", "0.01", "--set", "target.scale=0.1", "--out", "out"});
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    for (const char* row : {"\nboth [^\n]* does not hold\n", "\ntwo-pass [^\n]* holds\n", "\nc19 [^\n]* holds\n"})
        EXPECT_THAT(outcome.out, testing::ContainsRegex(row));
    EXPECT_THAT(drawbench({"reproduce", "c22"}).err, HasSubstr("no such table or claim"));
}

}  // namespace
}  // namespace drawbench
