#include "stats/flip.h"

#include <numbers>
#include <numeric>

#include "base/parallel.h"
#include "stats/estimates.h"

namespace drawbench {
namespace {

using glm::vec3;
using std::numbers::pi;

// Linear sRGB to XYZ, with each row divided by the D65 white's.
const glm::mat3 kWhitenedXyzFromRgb = []() noexcept {
    const glm::mat3 xyz(0.4124564, 0.2126729, 0.0193339, 0.3575761, 0.7151522, 0.1191920, 0.1804375, 0.0721750,
                        0.9503041);
    const vec3 white = xyz * vec3(1);
    return glm::mat3(xyz[0] / white, xyz[1] / white, xyz[2] / white);
}();

vec3 huntLab(vec3 rgb) {
    vec3 f = kWhitenedXyzFromRgb * rgb;
    constexpr float kKnee = 6.0F / 29;
    for (int axis = 0; axis < 3; ++axis) {
        f[axis] = f[axis] > kKnee * kKnee * kKnee ? std::cbrt(f[axis]) : f[axis] / (3 * kKnee * kKnee) + 4.0F / 29;
    }
    const float lightness = 116 * f.y - 16;
    return {lightness, 0.01F * lightness * 500 * (f.x - f.y), 0.01F * lightness * 200 * (f.y - f.z)};
}

// The HyAB colour distance, compressed by an exponent.
float colorDistance(vec3 a, vec3 b) {
    return std::pow(std::abs(a.x - b.x) + length(glm::vec2(a.y - b.y, a.z - b.z)), 0.7F);
}

// One Gaussian of a contrast sensitivity function, in the paper's terms.
struct Lobe {
    double a;
    double b;
};

Plane filterBySensitivity(const Plane& plane, const std::vector<Lobe>& lobes, double pixelsPerDegree) {
    constexpr double kWidestLobe = 0.04;
    const auto radius = static_cast<int>(std::ceil(3 * std::sqrt(kWidestLobe / (2 * pi * pi)) * pixelsPerDegree));
    Plane sum;
    double total = 0;
    for (const Lobe lobe : lobes) {
        Kernel kernel =
            sampleKernel(radius, [&](double x) { return std::exp(-std::pow(pi * x / pixelsPerDegree, 2) / lobe.b); });
        const double weight =
            lobe.a * std::sqrt(pi / lobe.b) * std::pow(std::accumulate(kernel.begin(), kernel.end(), 0.0), 2);
        // Tiny taps are dropped: the narrow lobes' tails are denormal, and a hundred times slower to multiply.
        std::erase_if(kernel, [](float tap) { return tap < 1e-6F; });
        kernel = normalised(kernel);
        Plane part = filterDown(filterAcross(plane, kernel), kernel);
        total += weight;
        for (std::size_t i = 0; i < sum.values.size(); ++i) {
            part.values[i] = glm::mix(sum.values[i], part.values[i], static_cast<float>(weight / total));
        }
        sum = std::move(part);
    }
    return sum;
}

Plane responseTo(const Plane& luminance, const Plane& smoothedAcross, const Kernel& detector, const Kernel& smoothing) {
    Plane response = filterDown(filterAcross(luminance, detector), smoothing);
    const Plane down = filterDown(smoothedAcross, detector);
    for (std::size_t i = 0; i < down.values.size(); ++i)
        response.values[i] = length(glm::vec2(response.values[i], down.values[i]));
    return response;
}

}  // namespace

FlipImage::FlipImage(const Picture& picture, double pixelsPerDegree) : color(picture.width, picture.height) {
    // YyCxCz without its scales and offset, which pass through a normalised filter unchanged.
    const auto opponent = [&](vec3 weights) {
        const vec3 fromRgb = weights * kWhitenedXyzFromRgb;
        return mapGrid(picture, [&](Rgba p) {
            return dot(fromRgb, vec3(linearFromSrgb(p.r), linearFromSrgb(p.g), linearFromSrgb(p.b)));
        });
    };
    const Plane luminance = opponent({0, 1, 0});
    const Plane achromatic = filterBySensitivity(luminance, {{1, 0.0047}}, pixelsPerDegree);
    const Plane redGreen = filterBySensitivity(opponent({1, -1, 0}), {{1, 0.0053}}, pixelsPerDegree);
    const Plane blueYellow = filterBySensitivity(opponent({0, 1, -1}), {{34.1, 0.04}, {13.5, 0.025}}, pixelsPerDegree);
    const glm::mat3 rgbFromXyz = inverse(kWhitenedXyzFromRgb);
    parallelFor(picture.height, [&](int y) {
        for (int x = 0; x < picture.width; ++x) {
            const vec3 xyz = achromatic.at(x, y) + vec3(redGreen.at(x, y), 0, -blueYellow.at(x, y));
            color.at(x, y) = huntLab(clamp(rgbFromXyz * xyz, 0.0F, 1.0F));
        }
    });

    // Sigma is at least 0.2, below which the outer taps of the edge and point detectors vanish.
    const double sigma = std::max(0.2, 0.5 * 0.082 * pixelsPerDegree);
    const auto kernel = [&](const auto& factor) {
        return normalised(sampleKernel(static_cast<int>(std::ceil(3 * sigma)),
                                       [&](double x) { return factor(x) * std::exp(-x * x / (2 * sigma * sigma)); }));
    };
    const Kernel smoothing = kernel([](double) { return 1.0; });
    const Plane smoothed = filterAcross(luminance, smoothing);
    edges = responseTo(luminance, smoothed, kernel([](double x) { return -x; }), smoothing);
    points = responseTo(luminance, smoothed, kernel([&](double x) { return x * x / (sigma * sigma) - 1; }), smoothing);
}

double meanFlip(const FlipImage& a, const FlipImage& b, Plane* errors) {
    if (errors != nullptr) *errors = Plane(a.color.width, a.color.height);
    // Distances up to 40% of the largest one (green to blue) map to the first 95% of the error range.
    constexpr float kKneeOutput = 0.95F;
    const float largest = colorDistance(huntLab({0, 1, 0}), huntLab({0, 0, 1}));
    const float knee = 0.4F * largest;
    std::vector<double> rows(static_cast<std::size_t>(a.color.height));
    parallelFor(a.color.height, [&](int y) {
        double sum = 0;
        for (int x = 0; x < a.color.width; ++x) {
            if (a.color.at(x, y) == b.color.at(x, y)) continue;
            const float distance = colorDistance(a.color.at(x, y), b.color.at(x, y));
            const float colorError = distance < knee
                                         ? kKneeOutput * distance / knee
                                         : glm::mix(kKneeOutput, 1.0F, (distance - knee) / (largest - knee));
            const float feature = std::max(std::abs(a.edges.at(x, y) - b.edges.at(x, y)),
                                           std::abs(a.points.at(x, y) - b.points.at(x, y)));
            const float error = std::pow(colorError, 1 - std::sqrt(feature / std::numbers::sqrt2_v<float>));
            sum += error;
            if (errors != nullptr) errors->at(x, y) = error;
        }
        rows[y] = sum / a.color.width;
    });
    return mean(rows);
}

}  // namespace drawbench
