#include "stats/difference.h"

namespace drawbench {
namespace {

bool differ(Rgba a, Rgba b) {
    return any(greaterThan(abs(glm::ivec3(a) - glm::ivec3(b)), glm::ivec3(kChannelTolerance)));
}

}  // namespace

double shareDiffering(const Picture& a, const Picture& b) {
    std::size_t count = 0;
    for (std::size_t index = 0; index < a.values.size(); ++index)
        count += differ(a.values[index], b.values[index]) ? 1 : 0;
    return static_cast<double>(count) / static_cast<double>(a.values.size());
}

Picture differenceImage(const Picture& picture, const Picture& baseline) {
    Picture marked = baseline;
    for (std::size_t index = 0; index < marked.values.size(); ++index) {
        Rgba& pixel = marked.values[index];
        const int grey = (pixel.r + pixel.g + pixel.b) / 8;
        pixel = differ(pixel, picture.values[index]) ? Rgba(255, 0, 0, 255) : Rgba(grey, grey, grey, 255);
    }
    return marked;
}

}  // namespace drawbench
