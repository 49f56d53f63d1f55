#include "devices/local.h"

#include <algorithm>

#include "base/error.h"
#include "base/text.h"
#include "devices/process_link.h"

namespace drawbench {

std::vector<Gpu> localGpus(const Path& workerFolder, bool validate) {
    const Path program = workerFolder / DRAWBENCH_WORKER_NAME;
    if (!exists(program)) throw DeviceError(program.string() + " is missing; install it beside drawbench");
    return gpusBehind([program] { return spawnWorker(program, {"--serve"}); }, validate);
}

Gpu chooseGpu(const std::vector<Gpu>& gpus, const std::string& selector) {
    if (selector.empty()) return *std::ranges::min_element(gpus, {}, [](const Gpu& gpu) { return gpu.info.type; });
    // "4090" is a name, but "1" must not pick a "GTX 1080".
    const bool isIndex = selector.size() <= 2 && selector.find_first_not_of("0123456789") == std::string::npos;
    std::vector<Gpu> matches;
    std::vector<std::string> choices;
    for (const Gpu& gpu : gpus) {
        const std::string index = std::to_string(gpu.info.index);
        const std::string name = lowerCase(gpu.info.name + (gpu.info.name.starts_with("llvmpipe") ? " lavapipe" : ""));
        if (isIndex ? selector == index : name.contains(lowerCase(selector))) matches.push_back(gpu);
        choices.push_back(index + ": " + gpu.info.name);
    }
    if (matches.size() != 1) {
        throw InputError("--gpu {}: {} match; choose from {}", selector,
                         matches.empty() ? "no devices" : "several devices", join(choices, "; "));
    }
    return matches[0];
}

}  // namespace drawbench
