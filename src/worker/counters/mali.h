#pragma once

#include <hwcpipe/hwcpipe_counter.h>

#include <hwcpipe/gpu.hpp>
#include <hwcpipe/sampler.hpp>

#include "worker/counters/counter.h"

namespace drawbench {

// Counts the bytes on a Mali's external bus, through Arm's libGPUCounters.
class MaliCounter final : public Counter {
public:
    MaliCounter() : sampler_(configure()) { require(sampler_.start_sampling()); }

    // A sample holds what happened since the previous one, so taking one starts the count from zero.
    void start() override { require(sampler_.sample_now()); }

    Traffic stop(double /*seconds*/) override {
        require(sampler_.sample_now());
        const double written = valueOf(MaliExtBusWrBy);
        return {valueOf(MaliExtBusRdBy) + written, written};
    }

private:
    static void require(const std::error_code& error) {
        if (error) throw std::runtime_error(error.message());
    }

    static hwcpipe::sampler_config configure() {
        const hwcpipe::gpu gpu(0);
        if (!gpu) throw std::runtime_error("it cannot open /dev/mali0");
        hwcpipe::sampler_config config(gpu);
        for (const hwcpipe_counter counter : {MaliExtBusRdBy, MaliExtBusWrBy}) require(config.add_counter(counter));
        return config;
    }

    double valueOf(hwcpipe_counter counter) {
        hwcpipe::counter_sample sample;
        require(sampler_.get_counter_value(counter, sample));
        return sample.type == hwcpipe::counter_sample::type::uint64 ? static_cast<double>(sample.value.uint64)
                                                                    : sample.value.float64;
    }

    hwcpipe::sampler<> sampler_;
};

}  // namespace drawbench
