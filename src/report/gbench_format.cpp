#include <set>

#include "report/formats.h"

namespace drawbench {

std::string formatGbench(const StoredReport& report) {
    std::set<std::string> devices;
    for (const Field run : report.runs()) devices.insert(deviceOf(run));
    Json rows = Json::array();
    std::map<std::string, int> uses;
    for (const Field run : report.runs()) {
        for (const Field variant : run["variants"].items()) {
            const Field samples = variant["samples"];
            const std::string metric = samples["gpu_ms"] ? "gpu_ms" : "frame_ms";
            const std::vector<double> real = samples[metric]["launches"].numbers();
            const std::vector<double> cpu = samples["cpu_ms"]["launches"].numbers();
            std::string name = (devices.size() > 1 ? deviceOf(run) + "/" : "") + run["scenario"]["name"].text() + "/" +
                               variant["name"].text();
            // Rows of one name would be pooled.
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
                                {"label", metric}});
            }
        }
    }
    return prettyJson({{"context",
                        {{"date", Field(report.document)["date"].text()},
                         {"executable", "drawbench"},
                         {"json_schema_version", 1},
                         {"caches", Json::array()}}},
                       {"benchmarks", rows}});
}

}  // namespace drawbench
