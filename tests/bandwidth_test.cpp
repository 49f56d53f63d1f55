#include "tests/support/scripted_gpu.h"
#include "tests/support/workspace.h"
#include "workflows/run/run.h"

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
        const ModelledTraffic& bytes = variants[variant].traffic.at(0);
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
    Json runWith(const std::vector<std::string>& settings) {
        const Gpu gpu = scriptedGpu([](const Plan& plan, BlockSamples& samples) {
            setFrameMs(samples, plan.groups[0].path == PathKind::Merged ? 3 : 2);
        });
        PictureFiles files;
        return jsonOfRun(runScenario(gpu, PreparedScenario(parse(kWall, settings), gpu.info), {.seconds = 0.1}, files));
    }
};

TEST_F(Scripted, ACounterGivesBytesAFrameAndAShareOfThePeak) {
    const Json metrics = runWith({})["variants"][0]["metrics"];
    EXPECT_EQ(metrics["bandwidth_mb"],
              Json::parse(R"({"value": 4, "source": "script", "parts": {"read": 3, "written": 1}})"));
    EXPECT_EQ(metrics["bandwidth_percent"]["value"], 20);
    EXPECT_EQ(runWith({"measure.peak_gb_per_s=40"})["variants"][0]["metrics"]["bandwidth_percent"]["value"], 5);
}

}  // namespace
}  // namespace drawbench
