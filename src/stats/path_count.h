#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace drawbench {

// A count in some or all of the frames of a camera's path.
struct PathCount {
    struct Frame {
        std::uint32_t number = 0;
        // How many of the path's frames this one stands for.
        double weight = 1;
        double value = 0;

        bool operator==(const Frame&) const = default;
    };

    // In rising order. There is at least one.
    std::vector<Frame> frames;
    // Set where more is known about the path's mean than these frames tell.
    std::optional<double> betterMean;

    std::vector<std::uint32_t> numbers() const;
    double mean() const;
    // The first of the frames with the highest value.
    const Frame& worst() const;

    // The same frames, with the values that valueAt(index) gives.
    template <class ValueAt>
    PathCount with(const ValueAt& valueAt) const {
        PathCount count{frames};
        for (std::size_t index = 0; index < frames.size(); ++index)
            count.frames[index].value = static_cast<double>(valueAt(index));
        return count;
    }
    double operator[](std::size_t index) const { return frames[index].value; }
    bool operator==(const PathCount&) const = default;
};

}  // namespace drawbench
