#include "report/json_format.h"

#include <fmt/core.h>

#include <cmath>
#include <nlohmann/json.hpp>

namespace drawbench {
namespace {

// Whole numbers stay exact; the rest keep more digits than any clock here resolves.
Json number(std::optional<double> value, int digits = 7) {
    if (!value || !std::isfinite(*value)) return nullptr;
    if (*value == std::trunc(*value) && std::abs(*value) < 0x1p53) return static_cast<std::int64_t>(*value);
    return Json::parse(fmt::format("{:.{}g}", *value, digits));
}

void addInterval(Json& object, const std::optional<Interval>& interval) {
    object["low"] = interval ? number(interval->low) : nullptr;
    object["high"] = interval ? number(interval->high) : nullptr;
}

Json toJson(const Metric& metric) {
    if (!metric.value) return {{"value", nullptr}, {"reason", metric.reason}};
    Json object{{"value", number(metric.value)}};
    if (metric.sampled || metric.interval) addInterval(object, metric.interval);
    if (metric.sampled) object.update({{"p95", number(metric.p95)}, {"p99", number(metric.p99)}});
    object["source"] = metric.source;
    return object;
}

Json toJson(const Ratio& ratio) {
    Json object{{"ratio", number(ratio.estimate.value)}};
    addInterval(object, ratio.estimate.interval);
    object["verdict"] = nameOf(ratio.verdict);
    return object;
}

Json toJson(const SampleList& samples) {
    Json object{{"launches", Json::array()}, {"frames", Json::array()}};
    for (const double value : samples.launches) object["launches"].push_back(number(value));
    for (const double value : samples.frames) object["frames"].push_back(number(value, 4));
    return object;
}

Json toJson(const ShaderResult& shader) {
    Json object{{"instructions", shader.instructions}, {"texture_samples", shader.textureSamples}};
    for (const auto& [name, value] : shader.compiler) object["compiler"][name] = number(value);
    return object;
}

template <class Value>
Json toJson(const Named<Value>& named) {
    Json object = Json::object();
    for (const auto& [name, value] : named) object[name] = toJson(value);
    return object;
}

Json toJson(const DeviceInfo& device) {
    return {{"name", device.name},
            {"type", nameOf(device.type)},
            {"driver", device.driver},
            {"vulkan", device.vulkanVersion}};
}

Json toJson(const VariantResult& variant) {
    Json object{{"name", variant.name}, {"axes", *variant.axes}, {"status", nameOf(variant.status)}};
    if (variant.status != Status::Ok) object["reason"] = variant.reason;
    object["notes"] = variant.notes;
    object["metrics"] = toJson(variant.metrics);
    if (variant.status != Status::Ok) return object;
    Json& picture = object["picture"] = {
        {"file", variant.pictureFile}, {"width", variant.width},
        {"height", variant.height},    {"frames", variant.checkedFrames},
        {"empty", variant.empty},      {"matches", variant.pictureMatches ? Json(*variant.pictureMatches) : Json()}};
    if (!variant.differenceFile.empty()) picture["difference"] = variant.differenceFile;
    object["shaders"] = toJson(variant.shaders);
    object["samples"] = toJson(variant.samples);
    return object;
}

Json toJson(const Comparison& comparison) {
    Json metrics = toJson(comparison.times);
    metrics.update(toJson(comparison.quality));
    return {{"variant", comparison.variant},
            {"baseline", comparison.baseline},
            {"axis", comparison.axis},
            {"metrics", metrics}};
}

Json toJson(const Problem& problem) {
    return {{"exit_code", static_cast<int>(problem.code)}, {"message", problem.text}};
}

template <class Item>
Json listOf(const std::vector<Item>& items) {
    Json list = Json::array();
    for (const Item& item : items) list.push_back(toJson(item));
    return list;
}

}  // namespace

std::string formatJson(const Report& report) {
    Json runs = Json::array();
    for (const Run& run : report.runs) {
        runs.push_back(
            {{"summary", run.summary},
             {"device", toJson(run.device)},
             {"measurement",
              {{"launches", run.launches}, {"seconds", number(run.measuredSeconds, 3)}, {"settled", run.settled}}},
             {"notes", run.notes},
             {"problems", listOf(run.problems)},
             {"variants", listOf(run.variants)},
             {"comparisons", listOf(run.comparisons)},
             {"scenario", *run.scenario},
             {"content", run.contentHashes}});
    }
    return prettyJson({{"format", 1}, {"version", DRAWBENCH_RELEASE}, {"date", report.date}, {"runs", runs}});
}

std::string formatJson(const std::vector<DeviceInfo>& devices) {
    Json list = listOf(devices);
    for (std::size_t index = 0; index < devices.size(); ++index) {
        const Capabilities& can = devices[index].capabilities;
        list[index].update({{"index", devices[index].index},
                            {"memory_mb", can.memoryBytes / 1'000'000},
                            {"timestamp_bits", can.timestampBits},
                            {"timestamp_period_ns", number(can.timestampPeriodNs, 6)},
                            {"multiview", can.multiview},
                            {"bc", can.bcTextures},
                            {"astc", can.astcTextures},
                            {"foveation", can.foveation}});
    }
    return prettyJson(list);
}

}  // namespace drawbench
