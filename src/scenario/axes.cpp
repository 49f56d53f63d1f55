#include "scenario/axes.h"

#include "base/error.h"
#include "base/text.h"
#include "scenario/schema.h"

namespace drawbench {
namespace {

void refuseFixedKeys(const AxisValue& value) {
    const Json& topLevel = scenarioSchema()["properties"];
    for (const std::string& key : keysOf(value.patch)) {
        const std::string first = split(key, '.').front();
        if (first == "*" || (topLevel.contains(first) && topLevel[first].contains("x-fixed"))) {
            throw InputError("{}: {}: this key belongs to the whole run; set it at the top level", value.place, key);
        }
    }
}

Axis readSweep(const std::string& key, const Json& values) {
    Axis axis{key};
    for (const Json& value : values) {
        const std::string text = plainText(value);
        if (std::ranges::count(axis.values, value, &AxisValue::value) > 0) {
            throw InputError("sweep.{}: {} is listed twice; remove one", key, text);
        }
        const std::string label = value.is_string() ? text : fmt::format("{}={}", split(key, '.').back(), text);
        axis.values.push_back({label, value, Json::object({{key, value}}), "sweep"});
    }
    return axis;
}

// Returns whether the axis has that value.
bool chooseBaseline(Axis& axis, const Json& wanted) {
    const auto match = std::ranges::find_if(
        axis.values, [&](const AxisValue& value) { return value.value == wanted || Json(value.label) == wanted; });
    if (match != axis.values.end()) axis.baseline = static_cast<std::size_t>(match - axis.values.begin());
    return match != axis.values.end();
}

void readBaseline(const Json& baseline, std::vector<Axis>& axes) {
    const auto choose = [&](const std::string* onlyAxis, const Json& wanted) {
        std::vector<std::string> labels;
        for (Axis& axis : axes) {
            if (onlyAxis != nullptr && axis.name != *onlyAxis) continue;
            if (chooseBaseline(axis, wanted)) return;
            for (const AxisValue& value : axis.values) labels.push_back(value.label);
        }
        throw InputError("baseline: {} has no value {}; {}", onlyAxis != nullptr ? *onlyAxis : "the scenario",
                         plainText(wanted), suggest(plainText(wanted), labels));
    };
    if (baseline.is_string()) {
        choose(nullptr, baseline);
        return;
    }
    for (const auto& [axis, wanted] : baseline.items()) choose(&axis, wanted);
}

}  // namespace

std::vector<Axis> readAxes(const Json& document) {
    std::vector<Axis> axes;
    const Json variants = document.value("variants", Json::object());
    if (!variants.empty()) axes.push_back({"variants"});
    for (const auto& [name, patch] : variants.items())
        axes[0].values.push_back({name, name, patch, "variants." + name});
    const Json sweep = document.value("sweep", Json::object());
    for (const auto& [key, values] : sweep.items()) axes.push_back(readSweep(key, values));
    for (const Axis& axis : axes) std::ranges::for_each(axis.values, refuseFixedKeys);
    readBaseline(document.value("baseline", Json::object()), axes);
    return axes;
}

}  // namespace drawbench
