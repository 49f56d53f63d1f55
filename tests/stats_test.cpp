#include <numeric>
#include <random>

#include "stats/difference.h"
#include "stats/flicker.h"
#include "stats/flip.h"
#include "tests/support/workspace.h"

namespace drawbench {
namespace {

TEST(Estimates, MedianAndPercentiles) {
    EXPECT_EQ(median({9, 1, 5}), 5);
    EXPECT_EQ(median({9, 1, 5, 3}), 4);
    std::vector<double> values(100);
    std::iota(values.begin(), values.end(), 1);
    EXPECT_EQ(percentile(values, 0.95), 95);
    EXPECT_EQ(percentile(values, 0.99), std::nullopt);
}

TEST(Estimates, TheValueAndItsIntervalAreThoseOfTheTrimmedMean) {
    // The logarithms -1, 0 and 4 are kept. Winsorised, the squares sum to 26.8, and t(2) is 4.303.
    const Estimate estimate = estimateFromLaunches({std::exp(-2.0), std::exp(-1.0), 1, std::exp(4.0), std::exp(90.0)});
    EXPECT_THAT(std::log(estimate.value), DoubleNear(1, 1e-9));
    EXPECT_THAT(std::log(estimate.interval.value_or(Interval{}).high),
                DoubleNear(1 + 4.303 * std::sqrt(26.8 / 6), 0.001));
    EXPECT_FALSE(estimateFromLaunches({1, 2, 3, 4}).interval);
}

TEST(Estimates, IntervalsMissAsSeldomAsTheySayEvenWithOneBadLaunch) {
    constexpr int kTrials = 4000;
    std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): tests must repeat.
    for (const std::size_t count : {5, 7, 10, 20}) {
        for (const double badLaunch : {1.0, 3.0}) {
            int misses = 0;
            for (int trial = 0; trial < kTrials; ++trial) {
                std::vector<double> launches(count);
                for (double& launch : launches) launch = std::lognormal_distribution(0.0, 0.03)(random);
                launches[0] *= badLaunch;
                const Interval interval = estimateFromLaunches(launches).interval.value_or(Interval{});
                misses += interval.low > 1 || interval.high < 1 ? 1 : 0;
            }
            EXPECT_LT(misses, kTrials * 0.065) << count << " launches, one of them times " << badLaunch;
        }
    }
}

TEST(Estimates, AVerdictNeedsTheWholeIntervalOnOneSideOfTheMargin) {
    EXPECT_EQ(judge({1.03, Interval{1.02, 1.04}}, 0.01), Verdict::Slower);
    EXPECT_EQ(judge({0.97, Interval{0.96, 0.98}}, 0.01), Verdict::Faster);
    EXPECT_EQ(judge({1.0, Interval{0.995, 1.005}}, 0.01), Verdict::Same);
    EXPECT_EQ(judge({1.02, Interval{1.005, 1.04}}, 0.01), Verdict::Inconclusive);
    EXPECT_EQ(judge({5}, 0.01), Verdict::Inconclusive);
}

TEST(Pictures, DifferBeyondRounding) {
    Picture changed(10, 10, Rgba(100));
    changed.at(0, 0).r = 102;
    changed.at(1, 0).b = 103;
    EXPECT_EQ(shareDiffering(changed, Picture(10, 10, Rgba(100))), 0.01);
    EXPECT_EQ(differenceImage(changed, Picture(10, 10, Rgba(100))).at(1, 0), Rgba(255, 0, 0, 255));
}

TEST(Pictures, AnotherDriverMayFlipLonePixelsButNotALine) {
    const Picture plain(10, 10, Rgba(100));
    Picture changed = plain;
    changed.at(0, 0) = changed.at(7, 1) = changed.at(8, 1) = Rgba(255);
    EXPECT_EQ(shareDifferingBeyondRounding(plain, changed), 0);
    // Of a line of six, the two ends have only one neighbour.
    for (int x = 2; x < 8; ++x) changed.at(x, 6) = Rgba(255);
    EXPECT_EQ(shareDifferingBeyondRounding(plain, changed), 0.04);
}

double flipOf(const Picture& a, const Picture& b, double pixelsPerDegree) {
    return meanFlip(FlipImage(a, pixelsPerDegree), FlipImage(b, pixelsPerDegree));
}

// The expected values are what NVIDIA's implementation (NVlabs/flip) gives for these pictures.
TEST(Flip, AgreesWithTheAuthorsImplementation) {
    const Picture rings =
        paint(96, 64, [](int x, int y) { return Rgba((x * x + y * y) / 16 % 256, x * 2, y / 8 % 2 * 200, 255); });
    const Picture moved = paint(96, 64, [&](int x, int y) { return rings.clamped(x + 2, y - 1); });
    EXPECT_EQ(flipOf(rings, rings, 67), 0);
    EXPECT_THAT(flipOf(rings, moved, 67), DoubleNear(0.25099, 1e-4));
    EXPECT_THAT(flipOf(rings, moved, 15), DoubleNear(0.27809, 1e-4));
    EXPECT_THAT(flipOf(Picture(8, 8, Rgba(255)), Picture(8, 8, Rgba(0)), 67), DoubleNear(0.96739, 1e-4));
}

double flickerOfStripes(float cyclesPerPixel) {
    std::vector<ShiftedPicture> views;
    for (const float shift : {-0.375F, -0.125F, 0.125F, 0.375F}) {
        const auto stripes = [&](int x, int) {
            return fromLinear(
                vec4(0.5F + 0.4F * std::sin((static_cast<float>(x) - shift) * cyclesPerPixel * 6.2831853F)));
        };
        views.push_back({paint(400, 4, stripes), {shift, 0}});
    }
    return flickerOf(views);
}

TEST(Flicker, TrueMotionScoresNothingAndAliasingDoes) {
    EXPECT_LT(flickerOfStripes(0.1F), 0.001);
    // These stripes alias to the same picture, but do not move with the view.
    EXPECT_GT(flickerOfStripes(1.1F), 0.1);
}

TEST(Estimates, UnpairedRatiosTakeYuensIntervalAndAGateCorrectsOnlyItsLowEnd) {
    // Logarithms of -2 to 2 tenths on both sides: a standard error of 0.1155, and 4 degrees of freedom.
    std::vector<double> under;
    std::vector<double> over;
    for (int step = -2; step <= 2; ++step) {
        under.push_back(std::exp(step / 10.0));
        over.push_back(2 * under.back());
    }
    // t(4) is 3.747 for 1% and 2.132 for 5%.
    const Interval interval = estimateUnpairedRatio(over, under, forGate(0.05, 5)).interval.value_or(Interval{});
    EXPECT_NEAR(interval.low, 2 * std::exp(-3.747 * 0.11547), 1e-3);
    EXPECT_NEAR(interval.high, 2 * std::exp(2.132 * 0.11547), 1e-3);
}

}  // namespace
}  // namespace drawbench
