#include "stats/path_count.h"

#include <algorithm>
#include <ranges>

namespace drawbench {

std::vector<std::uint32_t> PathCount::numbers() const {
    return frames | std::views::transform(&Frame::number) | std::ranges::to<std::vector>();
}

double PathCount::mean() const {
    if (betterMean) return *betterMean;
    // Summing the differences from the first value keeps the mean of equal values exact.
    const double first = frames.at(0).value;
    double sum = 0;
    double weights = 0;
    for (const Frame& frame : frames) {
        sum += (frame.value - first) * frame.weight;
        weights += frame.weight;
    }
    return first + sum / weights;
}

const PathCount::Frame& PathCount::worst() const {
    return *std::ranges::max_element(frames, {}, &Frame::value);
}

}  // namespace drawbench
