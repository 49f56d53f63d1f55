#include "stats/difference.h"

namespace drawbench {
namespace {

bool differ(Rgba a, Rgba b) {
    return any(greaterThan(abs(glm::ivec3(a) - glm::ivec3(b)), glm::ivec3(kChannelTolerance)));
}

// Another driver may move an edge by a pixel, and filters and decodes textures a little differently. So a colour is
// found if it lies within the range of the colours around that place, give or take this much out of 255.
constexpr int kDriverTolerance = 8;

bool isFoundNear(Rgba color, const Picture& picture, int x, int y) {
    glm::ivec3 low(255);
    glm::ivec3 high(0);
    for (int place = 0; place < 9; ++place) {
        const glm::ivec3 neighbour(picture.clamped(x + place % 3 - 1, y + place / 3 - 1));
        low = min(low, neighbour);
        high = max(high, neighbour);
    }
    return clamp(glm::ivec3(color), low - kDriverTolerance, high + kDriverTolerance) == glm::ivec3(color);
}

// It has 1 for each pixel that differs, and a border of 0.
using Mask = Grid<std::uint8_t>;

// In foliage, another driver's alpha test flips lone pixels to quite another colour. A real change, even to a line one
// pixel wide, has at least three differing pixels in a square of nine.
bool isInCluster(const Mask& differing, int x, int y) {
    constexpr int kLeastInCluster = 3;
    if (differing.at(x, y) == 0) return false;
    int around = 0;
    for (int place = 0; place < 9; ++place) around += differing.at(x + place % 3 - 1, y + place / 3 - 1);
    return around >= kLeastInCluster;
}

}  // namespace

double shareDiffering(const Picture& a, const Picture& b) {
    std::size_t count = 0;
    for (std::size_t index = 0; index < a.values.size(); ++index)
        count += differ(a.values[index], b.values[index]) ? 1 : 0;
    return static_cast<double>(count) / static_cast<double>(a.values.size());
}

bool differInAPatch(const Picture& a, const Picture& b) {
    constexpr int kSide = 3;
    // For each column, how many rows in a row have ended a run of kSide differing pixels there.
    std::vector<int> rows(a.width);
    for (int y = 0; y < a.height; ++y) {
        for (int x = 0, run = 0; x < a.width; ++x) {
            run = differ(a.at(x, y), b.at(x, y)) ? run + 1 : 0;
            rows[x] = run >= kSide ? rows[x] + 1 : 0;
            if (rows[x] == kSide) return true;
        }
    }
    return false;
}

double shareDifferingBeyondRounding(const Picture& a, const Picture& b) {
    Mask differing(a.width + 2, a.height + 2);
    for (int y = 0; y < a.height; ++y) {
        for (int x = 0; x < a.width; ++x)
            differing.at(x + 1, y + 1) = isFoundNear(a.at(x, y), b, x, y) && isFoundNear(b.at(x, y), a, x, y) ? 0 : 1;
    }
    std::size_t count = 0;
    for (int y = 1; y <= a.height; ++y) {
        for (int x = 1; x <= a.width; ++x) count += isInCluster(differing, x, y) ? 1 : 0;
    }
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
