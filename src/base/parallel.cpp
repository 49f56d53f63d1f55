#include "base/parallel.h"

#include <algorithm>
#include <atomic>
#include <thread>
#include <vector>

namespace drawbench {

unsigned threadCount() {
    return std::max(1U, std::thread::hardware_concurrency());
}

void parallelFor(int count, const std::function<void(int)>& work, unsigned mostThreads) {
    std::atomic<int> next = 0;
    std::vector<std::exception_ptr> errors(static_cast<std::size_t>(count));
    const auto drain = [&] {
        for (int index = next++; index < count; index = next++) {
            try {
                work(index);
            } catch (...) {
                errors[static_cast<std::size_t>(index)] = std::current_exception();
            }
        }
    };
    std::vector<std::thread> helpers;
    while (std::ssize(helpers) + 1 < std::min(count, static_cast<int>(mostThreads))) helpers.emplace_back(drain);
    drain();
    for (std::thread& helper : helpers) helper.join();
    for (const std::exception_ptr& error : errors) {
        if (error) std::rethrow_exception(error);
    }
}

}  // namespace drawbench
