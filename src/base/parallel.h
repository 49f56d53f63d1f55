#pragma once

#include <functional>

namespace drawbench {

unsigned threadCount();

// Calls work(0) to work(count - 1) on all cores, and rethrows the exception of the lowest index that threw.
void parallelFor(int count, const std::function<void(int)>& work, unsigned mostThreads = threadCount());

}  // namespace drawbench
