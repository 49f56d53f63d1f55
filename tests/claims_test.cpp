#include "judge/claim_verdict.h"
#include "tests/support/scripted_gpu.h"
#include "tests/support/workspace.h"
#include "workflows/run/run.h"

namespace drawbench {
namespace {

class Claims : public Workspace {
protected:
    // An instanced variant takes 2 ms, and a merged one 3.
    Json claimOf(const std::string& claim, DeviceType type = DeviceType::Integrated,
                 std::vector<std::string> settings = {}) {
        Gpu gpu = scriptedGpu([](const Plan& plan, BlockSamples& samples) {
            setFrameMs(samples, plan.groups[0].path == PathKind::Merged ? 3 : 2);
        });
        gpu.info.type = type;
        settings.insert(settings.end(),
                        {R"(sweep.path=["instanced", "merged"])", "target.refresh_hz=400", "claim=" + claim});
        PictureFiles files;
        return jsonOfRun(
            runScenario(gpu, PreparedScenario(parse(kWall, settings), gpu.info), {.seconds = 0.1}, files))["claim"];
    }

    // The claim's, and then each column's.
    static std::vector<std::string> verdictsOf(const Json& claim) {
        std::vector<std::string> all{claim["verdict"]};
        for (const Json& column : claim["columns"]) all.push_back(column["verdict"]);
        return all;
    }
};

constexpr const char* kUntestable = "cannot be tested on this device";

TEST_F(Claims, EachColumnIsJudgedApartWithAReasonAndNotOnSoftwareTimes) {
    const std::string keys = R"({"text": "Merging is slower.",
        "figures": {"instanced": {"fps": 60, "gpu_ms": 1, "cpu_ms": 1}, "merged": {"fps": 42, "gpu_ms": 4, "cpu_ms": 10}},
        "checks": [{"metric": "fps"}, {"metric": "gpu_ms"}, {"metric": "cpu_ms"}, {"metric": "draw_calls", "variant": "merged", "max": 1}]})";
    const Json claim = claimOf(keys);
    EXPECT_THAT(verdictsOf(claim),
                ElementsAre("does not hold", "holds", "holds in direction only", "does not hold", "holds"));
    EXPECT_EQ(claim["reason"],
              "in cpu_ms, merged is 1.50 times instanced, and even the published direction needs at least 1.78");
    EXPECT_EQ(claim["rows"][1]["published_ratio"], 0.7);
    EXPECT_THAT(claim["rows"][1]["measured_ratio"].value("value", 0.0), DoubleNear(2.0 / 3, 1e-6));
    EXPECT_EQ(claim["rows"][2]["measured"]["value"], 400);

    const Json software = claimOf(keys, DeviceType::Software);
    EXPECT_THAT(verdictsOf(software), ElementsAre(kUntestable, kUntestable, kUntestable, kUntestable, "holds"));
    EXPECT_THAT(software["columns"][0].value("reason", ""), HasSubstr("software renderer"));
}

TEST_F(Claims, BandwidthCannotBeTestedOnASceneThatFitsInTheCache) {
    // The counter reads 4 MB. A blended wall of this size asks for 12 MB, and a small one for far less than 4.
    const std::string keys = R"({"text": "", "checks": [{"metric": "bandwidth_mb", "variant": "merged", "min": 10}]})";
    const Json cached =
        claimOf(keys, DeviceType::Integrated, {R"(target={"width": 1000, "height": 1000})", wall("alpha=blend")});
    EXPECT_EQ(cached["verdict"], kUntestable);
    EXPECT_THAT(cached.value("reason", ""), HasSubstr("fits in this GPU's cache"));
    EXPECT_EQ(claimOf(keys)["verdict"], "does not hold");
    EXPECT_EQ(claimOf(keys, DeviceType::Integrated, {"measure.bandwidth=false"})["verdict"], kUntestable);
}

VerdictRange rangeFor(double low, double high) {
    // The direction needs 0.26 to the power of a quarter, which is 0.714.
    return judgeCheck({.publishedRatio = 0.26, .ratio = {0.19, 0.35}}, {low, Interval{low, high}}, 0.25, 0.01);
}

TEST(ClaimVerdicts, NeedTheWholeIntervalAndAShareOfThePublishedChange) {
    EXPECT_EQ(rangeFor(0.2, 0.3).verdict(), ClaimVerdict::Holds);
    EXPECT_EQ(rangeFor(0.5, 0.7).verdict(), ClaimVerdict::DirectionOnly);
    EXPECT_EQ(rangeFor(0.01, 0.1).verdict(), ClaimVerdict::DirectionOnly);
    EXPECT_EQ(rangeFor(0.955, 1.005).verdict(), ClaimVerdict::DoesNotHold);
    EXPECT_EQ(rangeFor(0.8, 0.9).verdict(), ClaimVerdict::DoesNotHold);
    EXPECT_EQ(rangeFor(0.6, 0.8).verdict(), ClaimVerdict::Inconclusive);
    EXPECT_EQ(rangeFor(0.3, 0.4).verdict(), ClaimVerdict::Inconclusive);
    EXPECT_EQ(rangeFor(0.1, 0.5).verdict(), ClaimVerdict::Inconclusive);
}

TEST(ClaimVerdicts, AColumnIsInconclusiveOnlyWhileMoreTimeCouldChangeIt) {
    const VerdictRange holdsOrDirection = rangeFor(0.3, 0.4);
    EXPECT_EQ(worstOf({holdsOrDirection, rangeFor(0.2, 0.3)}).verdict(), ClaimVerdict::Inconclusive);
    EXPECT_EQ(worstOf({holdsOrDirection, rangeFor(0.5, 0.7)}).verdict(), ClaimVerdict::DirectionOnly);
    EXPECT_EQ(worstOf({rangeFor(0.6, 0.8), rangeFor(0.5, 0.7)}).verdict(), ClaimVerdict::Inconclusive);
    EXPECT_EQ(worstOf({rangeFor(0.6, 0.8), rangeFor(0.9, 1)}).verdict(), ClaimVerdict::DoesNotHold);
}

TEST_F(Claims, ReproduceRunsClaimsAloneOrTogether) {
    const Outcome outcome =
        drawbench({"reproduce", "C8", "c19", "--time", "0.01", "--set", "target.scale=0.1", "--out", "out"});
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    for (const char* row : {"\nboth [^\n]* does not hold\n", "\ntwo-pass [^\n]* holds\n", "\nc19 [^\n]* holds\n"})
        EXPECT_THAT(outcome.out, testing::ContainsRegex(row));
    EXPECT_THAT(drawbench({"reproduce", "c22"}).err, HasSubstr("no such table or claim"));
}

}  // namespace
}  // namespace drawbench
