#pragma once

#include <array>
#include <cstdint>
#include <system_error>
#include <utility>

#include "gpu.hpp"
#include "hwcpipe_counter.h"

// NOLINTBEGIN(readability-identifier-naming)
namespace hwcpipe {

// Since the last sample, by counter.
inline std::array<double, 2> moved{};
inline std::error_code sampleError;

struct counter_sample {
    enum class type { uint64, float64 } type{};
    struct {
        std::uint64_t uint64 = 0;
        double float64 = 0;
    } value;
};

struct sampler_config {
    explicit sampler_config(const gpu& /*device*/) {}
    std::error_code add_counter(hwcpipe_counter /*counter*/) { return {}; }
};

template <class = void>
struct sampler {
    explicit sampler(const sampler_config& /*config*/) {}
    std::error_code start_sampling() { return {}; }
    std::error_code sample_now() {
        latest = std::exchange(moved, {});
        return sampleError;
    }
    std::error_code get_counter_value(hwcpipe_counter counter, counter_sample& sample) {
        sample = {counter_sample::type::float64, {0, latest.at(counter)}};
        return {};
    }
    std::array<double, 2> latest{};
};

}  // namespace hwcpipe
// NOLINTEND(readability-identifier-naming)
