#include "stats/flicker.h"

#include "stats/filter.h"

namespace drawbench {
namespace {

// A Gaussian with a sigma of one pixel passes under 1% at the Nyquist frequency, so shifting the kernel resamples the
// picture almost exactly.
constexpr double kSigma = 1;
constexpr int kRadius = 4;

Plane alignedBrightness(const ShiftedPicture& view) {
    const auto kernel = [](double shift) {
        return normalised(
            sampleKernel(kRadius, [&](double x) { return std::exp(-std::pow((x - shift) / kSigma, 2) / 2); }));
    };
    const Plane luminance =
        mapGrid(view.picture, [](Rgba pixel) { return dot(glm::vec3(toLinear(pixel)), {0.2126F, 0.7152F, 0.0722F}); });
    // The square root of luminance is roughly perceived brightness.
    return mapGrid(filterDown(filterAcross(luminance, kernel(view.shift.x)), kernel(view.shift.y)),
                   [](float value) { return std::sqrt(value); });
}

}  // namespace

double flickerOf(const std::vector<ShiftedPicture>& views) {
    std::vector<Plane> planes;
    planes.reserve(views.size());
    for (const ShiftedPicture& view : views) planes.push_back(alignedBrightness(view));
    const auto count = static_cast<double>(planes.size());
    double total = 0;
    for (std::size_t pixel = 0; pixel < planes[0].values.size(); ++pixel) {
        double sum = 0;
        double squares = 0;
        for (const Plane& plane : planes) {
            const double value = plane.values[pixel];
            sum += value;
            squares += value * value;
        }
        total += std::sqrt(std::max(0.0, squares / count - sum * sum / (count * count)));
    }
    return total / static_cast<double>(planes[0].values.size());
}

}  // namespace drawbench
