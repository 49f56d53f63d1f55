// Counts memory traffic through VK_KHR_performance_query.
#include "worker/counters/counter.h"

namespace drawbench {
namespace {

// The names of the counters of bytes read and bytes written, under RADV and under ANV. Despite their names, Intel's are
// totals and not rates.
constexpr std::array<std::array<std::string_view, 2>, 2> kNames{
    {{"VRAM read size", "VRAM write size"}, {"GTI Read Throughput", "GTI Write Throughput"}}};

double valueOf(const VkPerformanceCounterResultKHR& result, VkPerformanceCounterStorageKHR storage) {
    switch (storage) {
        case VK_PERFORMANCE_COUNTER_STORAGE_INT32_KHR:
        case VK_PERFORMANCE_COUNTER_STORAGE_UINT32_KHR:
            return result.uint32;
        case VK_PERFORMANCE_COUNTER_STORAGE_FLOAT32_KHR:
            return result.float32;
        case VK_PERFORMANCE_COUNTER_STORAGE_FLOAT64_KHR:
            return result.float64;
        default:
            return static_cast<double>(result.uint64);
    }
}

class PerformanceQuery final : public Counter {
public:
    explicit PerformanceQuery(const Device& device) : device_(device) {
        const std::array indices = findCounters();
        const VkQueryPoolPerformanceCreateInfoKHR wanted{
            .sType = VK_STRUCTURE_TYPE_QUERY_POOL_PERFORMANCE_CREATE_INFO_KHR,
            .queueFamilyIndex = device.adapter().queueFamily,
            .counterIndexCount = size32(indices),
            .pCounterIndices = indices.data()};
        uint passes = 0;
        vkGetPhysicalDeviceQueueFamilyPerformanceQueryPassesKHR(device.adapter().handle, &wanted, &passes);
        if (passes != 1) throw std::runtime_error("its counters cannot be read in one pass");
        pool_ = {*device,
                 vkCreateQueryPool,
                 vkDestroyQueryPool,
                 {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                  .pNext = &wanted,
                  .queryType = VK_QUERY_TYPE_PERFORMANCE_QUERY_KHR,
                  .queryCount = 1},
                 "create a query pool"};
        const VkAcquireProfilingLockInfoKHR lock{.sType = VK_STRUCTURE_TYPE_ACQUIRE_PROFILING_LOCK_INFO_KHR,
                                                 .timeout = 2'000'000'000};
        check(vkAcquireProfilingLockKHR(*device, &lock), "take the profiling lock");
    }
    PerformanceQuery(const PerformanceQuery&) = delete;
    PerformanceQuery& operator=(const PerformanceQuery&) = delete;
    ~PerformanceQuery() override { vkReleaseProfilingLockKHR(*device_); }

    void start() override { totals_ = {}; }
    Traffic stop(double /*seconds*/) override { return {totals_[0] + totals_[1], totals_[1]}; }

    void beginFrame(VkCommandBuffer commands) override {
        // A command buffer may not reset a query that it begins.
        runNow(device_, [&](VkCommandBuffer other) { vkCmdResetQueryPool(other, *pool_, 0, 1); });
        vkCmdBeginQuery(commands, *pool_, 0, 0);
    }

    void endFrame(VkCommandBuffer commands) override { vkCmdEndQuery(commands, *pool_, 0); }

    void frameFinished() override {
        std::array<VkPerformanceCounterResultKHR, 2> results{};
        check(vkGetQueryPoolResults(*device_, *pool_, 0, 1, sizeof results, results.data(), sizeof results,
                                    VK_QUERY_RESULT_WAIT_BIT),
              "read the counters");
        for (std::size_t side = 0; side < results.size(); ++side)
            totals_[side] += valueOf(results[side], storage_[side]);
    }

private:
    std::array<uint, 2> findCounters() {
        uint count = 0;
        const auto list = [&](VkPerformanceCounterKHR* counters, VkPerformanceCounterDescriptionKHR* descriptions) {
            check(vkEnumeratePhysicalDeviceQueueFamilyPerformanceQueryCountersKHR(
                      device_.adapter().handle, device_.adapter().queueFamily, &count, counters, descriptions),
                  "list the counters");
        };
        list(nullptr, nullptr);
        std::vector counters(count, VkPerformanceCounterKHR{.sType = VK_STRUCTURE_TYPE_PERFORMANCE_COUNTER_KHR});
        std::vector descriptions(
            count, VkPerformanceCounterDescriptionKHR{.sType = VK_STRUCTURE_TYPE_PERFORMANCE_COUNTER_DESCRIPTION_KHR});
        list(counters.data(), descriptions.data());
        const auto indexOf = [&](std::string_view name) {
            return static_cast<uint>(
                std::ranges::find_if(descriptions, [&](const auto& description) { return name == description.name; }) -
                descriptions.begin());
        };
        for (const auto& [read, written] : kNames) {
            const std::array indices{indexOf(read), indexOf(written)};
            if (indices[0] == count || indices[1] == count) continue;
            storage_ = {counters[indices[0]].storage, counters[indices[1]].storage};
            return indices;
        }
        throw std::runtime_error("this driver names no counters of all memory traffic");
    }

    const Device& device_;
    std::array<VkPerformanceCounterStorageKHR, 2> storage_{};
    std::array<double, 2> totals_{};
    Owned<VkQueryPool> pool_;
};

}  // namespace

const CounterProvider kPerformanceQuery{
    "VK_KHR_performance_query", [](const Adapter& adapter) { return adapter.performanceQuery; },
    [](Device& device) -> std::unique_ptr<Counter> { return std::make_unique<PerformanceQuery>(device); }};

}  // namespace drawbench
