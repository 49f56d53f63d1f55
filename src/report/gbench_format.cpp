// Google Benchmark's JSON, which that project's compare.py and many dashboards read.
#include <nlohmann/json.hpp>
#include <set>

#include "report/formats.h"

namespace drawbench {

std::string formatGbench(const Report& report) {
    std::set<std::string> devices;
    for (const Run& run : report.runs) devices.insert(run.device.title());
    Json rows = Json::array();
    std::map<std::string, int> uses;
    for (const Run& run : report.runs) {
        for (const VariantResult& variant : run.variants) {
            // The real time is the GPU's, or the interval between frames on a device with no timestamps. Each launch, a
            // fresh worker process, gave one value of it and is one repetition.
            const Timing timing = variant.samples.contains(Timing::Gpu) ? Timing::Gpu : Timing::Frame;
            const std::vector<double> real = variant.samplesOf(timing).launches;
            const std::vector<double> cpu = variant.samplesOf(Timing::Cpu).launches;
            std::string name = (devices.size() > 1 ? run.device.title() + "/" : "") + run.name + "/" + variant.name;
            // Readers pool the rows that have one name, so a scenario that was run twice gets a number.
            if (const int use = ++uses[name]; use > 1) name += "#" + std::to_string(use);
            const std::size_t launches = std::min(real.size(), cpu.size());
            for (std::size_t launch = 0; launch < launches; ++launch) {
                rows.push_back({{"name", name},
                                {"run_name", name},
                                {"run_type", "iteration"},
                                {"repetitions", launches},
                                {"repetition_index", launch},
                                {"threads", 1},
                                {"iterations", 1},
                                {"real_time", real[launch]},
                                {"cpu_time", cpu[launch]},
                                {"time_unit", "ms"},
                                {"label", nameOf(timing)}});
            }
        }
    }
    return prettyJson(
        {{"context",
          {{"date", report.date}, {"executable", "drawbench"}, {"json_schema_version", 1}, {"caches", Json::array()}}},
         {"benchmarks", rows}});
}

}  // namespace drawbench
