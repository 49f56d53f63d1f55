#include "report/formats.h"

namespace drawbench {
namespace {

constexpr int kCpuTrack = 1;
constexpr int kGpuTrack = 2;

// Durations are measured, in phases of their own; the starts are not, so frames are laid end to end.
void addFrames(Field samples, int process, Json& events) {
    const auto slice = [&](const char* name, int track, double startMs, double ms) {
        events.push_back({{"name", name},
                          {"ph", "X"},
                          {"pid", process},
                          {"tid", track},
                          {"ts", std::round(startMs * 1e6) / 1e3},
                          {"dur", std::round(ms * 1e6) / 1e3}});
    };
    const std::vector<double> cpu = samples["cpu_ms"]["frames"].numbers();
    const std::vector<double> gpu = samples["gpu_ms"]["frames"].numbers();
    const std::vector<double> cull = samples["cull_ms"]["frames"].numbers();
    double cpuFree = 0;
    double gpuFree = 0;
    for (std::size_t frame = 0; frame < cpu.size(); ++frame) {
        slice("submit", kCpuTrack, cpuFree, cpu[frame]);
        cpuFree += cpu[frame];
        if (frame >= gpu.size()) continue;
        const double start = std::max(cpuFree, gpuFree);
        const double culling = frame < cull.size() ? std::min(cull[frame], gpu[frame]) : 0;
        if (culling > 0) slice("cull", kGpuTrack, start, culling);
        slice("draw", kGpuTrack, start + culling, gpu[frame] - culling);
        // With two frames in flight, the next waits for the one before this.
        cpuFree = start;
        gpuFree = start + gpu[frame];
    }
}

}  // namespace

std::string formatTrace(const StoredReport& report) {
    Json events = Json::array();
    int process = 0;
    for (const Field run : report.runs()) {
        for (const Field variant : run["variants"].items()) {
            const auto label = [&](const char* what, int track, const std::string& name) {
                events.push_back(
                    {{"name", what}, {"ph", "M"}, {"pid", process}, {"tid", track}, {"args", {{"name", name}}}});
            };
            ++process;
            label("process_name", 0, titleOf(run) + ": " + variant["name"].text());
            label("thread_name", kCpuTrack, "CPU (measured durations, laid end to end)");
            label("thread_name", kGpuTrack, "GPU (measured durations, laid end to end)");
            addFrames(variant["samples"], process, events);
        }
    }
    return plainText({{"displayTimeUnit", "ms"}, {"traceEvents", events}}) + "\n";
}

}  // namespace drawbench
