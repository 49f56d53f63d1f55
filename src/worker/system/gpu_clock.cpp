#include "worker/system/gpu_clock.h"

#include <algorithm>
#include <fstream>
#include <future>

#include "worker/system/nvml.h"

namespace drawbench {
namespace {

using Path = std::filesystem::path;

std::optional<double> numberIn(const Path& file) {
    std::string text;
    std::ifstream(file) >> text;
    char* end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    return end != text.c_str() ? std::optional(value) : std::nullopt;
}

std::vector<Path> entriesOf(const Path& folder) {
    std::error_code ignored;
    return {std::filesystem::directory_iterator(folder, ignored), {}};
}

// The files are in Hz, kHz or MHz, and on Samsung's kernels the same file can be in either of the last two. No GPU runs
// under 10 MHz or over 10 GHz, so the magnitude tells the unit.
std::optional<float> megahertzIn(const Path& file) {
    const double value = numberIn(file).value_or(0);
    if (!(value > 0)) return std::nullopt;
    return static_cast<float>(value >= 1e7 ? value / 1e6 : value >= 1e4 ? value / 1e3 : value);
}

// The sysfs files that hold the clock on Adreno, on Mali under the kernel's devfreq, on Pixels and on Samsungs.
std::vector<Path> phoneFiles(const Path& sysfs) {
    std::vector<Path> files{sysfs / "class/kgsl/kgsl-3d0/gpuclk"};
    for (const Path& device : entriesOf(sysfs / "class/devfreq")) {
        if (device.extension() == ".mali" || device.extension() == ".gpu") files.push_back(device / "cur_freq");
    }
    files.insert(files.end(), {sysfs / "class/misc/mali0/device/cur_freq", sysfs / "kernel/gpu/gpu_clock"});
    return files;
}

// The sysfs files of Intel's two drivers and AMD's. Empty with two identical cards, which cannot be told apart here.
std::vector<Path> desktopFiles(const Adapter& adapter, const Path& sysfs) {
    std::vector<Path> cards = entriesOf(sysfs / "class/drm");
    std::erase_if(cards, [&](const Path& card) {
        return !card.filename().string().starts_with("card") || numberIn(card / "device/vendor") != adapter.vendor ||
               numberIn(card / "device/device") != adapter.model;
    });
    if (cards.size() != 1) return {};
    std::vector<Path> files{cards[0] / "gt_act_freq_mhz", cards[0] / "device/tile0/gt0/freq0/act_freq"};
    for (const Path& monitor : entriesOf(cards[0] / "device/hwmon")) files.push_back(monitor / "freq1_input");
    return files;
}

// NVML is slow to start, so it starts on another thread while the variants load.
GpuClock nvidiaClock(const Adapter& adapter) {
    const std::shared_future<Nvml> started = std::async(std::launch::async, [adapter] { return Nvml(adapter); });
    return [started]() -> std::optional<float> {
        constexpr int kGraphicsClock = 0;
        try {
            unsigned megahertz = 0;
            started.get().call("nvmlDeviceGetClockInfo", started.get().device(), kGraphicsClock, &megahertz);
            return megahertz > 0 ? std::optional(static_cast<float>(megahertz)) : std::nullopt;
        } catch (const std::runtime_error&) {
            return std::nullopt;
        }
    };
}

}  // namespace

GpuClock findGpuClock(const Adapter& adapter, const Path& sysfs) {
    if (adapter.vendor == kNvidia) return Nvml::isInstalled() ? nvidiaClock(adapter) : nullptr;
    for (const std::vector<Path>& files : {desktopFiles(adapter, sysfs), phoneFiles(sysfs)}) {
        const auto file = std::ranges::find_if(files, [](const Path& path) { return numberIn(path).has_value(); });
        if (file != files.end()) return [path = *file] { return megahertzIn(path); };
    }
    return nullptr;
}

}  // namespace drawbench
