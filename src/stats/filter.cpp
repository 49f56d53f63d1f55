#include "stats/filter.h"

#include "base/parallel.h"

namespace drawbench {
namespace {

// The filters work on whole rows, because compilers vectorise this loop.
void addScaled(float* target, const float* source, float weight, int count) {
    for (int x = 0; x < count; ++x) target[x] += source[x] * weight;
}

}  // namespace

Kernel sampleKernel(int radius, const std::function<double(double)>& weight) {
    Kernel kernel;
    for (int offset = -radius; offset <= radius; ++offset) kernel.push_back(static_cast<float>(weight(offset)));
    return kernel;
}

Kernel normalised(Kernel kernel) {
    float positive = 0;
    float negative = 0;
    for (const float weight : kernel) (weight > 0 ? positive : negative) += std::abs(weight);
    for (float& weight : kernel) weight = weight == 0 ? 0 : weight / (weight > 0 ? positive : negative);
    return kernel;
}

Plane filterAcross(const Plane& plane, const Kernel& kernel) {
    Plane result(plane.width, plane.height);
    const std::size_t radius = kernel.size() / 2;
    parallelFor(plane.height, [&](int y) {
        std::vector<float> row(radius, plane.at(0, y));
        row.insert(row.end(), &plane.at(0, y), &plane.at(0, y) + plane.width);
        row.insert(row.end(), radius, plane.at(plane.width - 1, y));
        for (std::size_t tap = 0; tap < kernel.size(); ++tap)
            addScaled(&result.at(0, y), &row[tap], kernel[tap], plane.width);
    });
    return result;
}

Plane filterDown(const Plane& plane, const Kernel& kernel) {
    Plane result(plane.width, plane.height);
    const auto radius = static_cast<int>(kernel.size() / 2);
    parallelFor(plane.height, [&](int y) {
        for (int tap = -radius; tap <= radius; ++tap)
            addScaled(&result.at(0, y), &plane.clamped(0, y + tap), kernel[tap + radius], plane.width);
    });
    return result;
}

}  // namespace drawbench
