#include "stats/path_count.h"

#include <algorithm>

namespace drawbench {

std::vector<std::uint32_t> PathCount::numbers() const {
    std::vector<std::uint32_t> all(frames.size());
    std::ranges::transform(frames, all.begin(), &Frame::number);
    return all;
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
