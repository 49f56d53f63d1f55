// Registers the Mali counter. In a build without libGPUCounters, opening it fails with the reason.
#include "worker/counters/counter.h"

#ifdef DRAWBENCH_MALI_COUNTERS
#include "worker/counters/mali.h"
#endif

namespace drawbench {

const CounterProvider kMali{"libGPUCounters", [](const Adapter& adapter) { return adapter.vendor == kArm; },
                            [](Device& /*device*/) -> std::unique_ptr<Counter> {
#ifdef DRAWBENCH_MALI_COUNTERS
                                return std::make_unique<MaliCounter>();
#else
                                throw std::runtime_error("this worker was built without -DDRAWBENCH_MALI_COUNTERS=ON");
#endif
                            }};

}  // namespace drawbench
