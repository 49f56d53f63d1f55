#pragma once

namespace drawbench {

// Keeps the calling thread on the fastest cores. A phone's differ threefold, and its scheduler would put a variant
// with little CPU work on a slow one.
void keepToFastCores();

}  // namespace drawbench
