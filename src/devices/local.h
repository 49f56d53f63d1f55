#pragma once

#include "base/files.h"
#include "devices/worker.h"

namespace drawbench {

// This machine's GPUs, reached through the drawbench-worker in `workerFolder`.
std::vector<Gpu> localGpus(const Path& workerFolder, bool validate);

// `selector` is an index or a part of a name; empty takes the most capable kind of device.
Gpu chooseGpu(const std::vector<Gpu>& gpus, const std::string& selector);

}  // namespace drawbench
