// The Trace Event format, which Perfetto opens: a process for each variant, with a track for the CPU and one for the
// GPU.
#include <nlohmann/json.hpp>

#include "report/formats.h"

namespace drawbench {
namespace {

constexpr int kCpuTrack = 1;
constexpr int kGpuTrack = 2;

// Only durations were measured, and the CPU's in other frames than the GPU's. So the frames are laid end to end.
void addFrames(const VariantResult& variant, int process, Json& events) {
    const auto slice = [&](const char* name, int track, double startMs, double ms) {
        events.push_back({{"name", name},
                          {"ph", "X"},
                          {"pid", process},
                          {"tid", track},
                          {"ts", std::round(startMs * 1e6) / 1e3},
                          {"dur", std::round(ms * 1e6) / 1e3}});
    };
    const std::vector<double> cpu = variant.samplesOf(Timing::Cpu).frames;
    const std::vector<double> gpu = variant.samplesOf(Timing::Gpu).frames;
    const std::vector<double> cull = variant.samplesOf(Timing::Cull).frames;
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
        // The CPU is shown as starting the next frame when the GPU starts this one.
        cpuFree = start;
        gpuFree = start + gpu[frame];
    }
}

}  // namespace

std::string formatTrace(const Report& report) {
    Json events = Json::array();
    int process = 0;
    for (const Run& run : report.runs) {
        for (const VariantResult& variant : run.variants) {
            const auto label = [&](const char* what, int track, const std::string& name) {
                events.push_back(
                    {{"name", what}, {"ph", "M"}, {"pid", process}, {"tid", track}, {"args", {{"name", name}}}});
            };
            ++process;
            label("process_name", 0, run.title() + ": " + variant.name);
            label("thread_name", kCpuTrack, "CPU (measured durations, laid end to end)");
            label("thread_name", kGpuTrack, "GPU (measured durations, laid end to end)");
            addFrames(variant, process, events);
        }
    }
    return plainText({{"displayTimeUnit", "ms"}, {"traceEvents", events}}) + "\n";
}

}  // namespace drawbench
