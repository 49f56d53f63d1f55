#include "results/report.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"

namespace drawbench {

EnumNames<DeviceType> namesOf(DeviceType) {
    return {{DeviceType::Discrete, "discrete"},
            {DeviceType::Integrated, "integrated"},
            {DeviceType::Virtual, "virtual"},
            {DeviceType::Other, "other"},
            {DeviceType::Software, "software"}};
}

std::string ReportedDevice::title() const {
    const std::string host(trimmed(model + " " + serial));
    return host.empty() || name.empty() ? host + name : fmt::format("{} ({})", host, name);
}

ReportedDevice reportedDevice(const DeviceInfo& device) {
    const AndroidInfo& host = device.android;
    return {device.name, device.type, device.driver, device.vulkanVersion,
            host.serial, host.model,  host.abi,      host.release};
}

std::string Run::title() const {
    return fmt::format("{} on {}", name, device.title());
}

bool Run::anyVariantRan() const {
    return std::ranges::any_of(variants, &VariantResult::ran);
}

const VariantResult* Run::findVariant(const std::string& variantName) const {
    const auto found = std::ranges::find(variants, variantName, &VariantResult::name);
    return found != variants.end() ? &*found : nullptr;
}

std::vector<Problem> Run::allProblems() const {
    std::vector<Problem> all = problems;
    if (gate) all.insert(all.end(), gate->problems.begin(), gate->problems.end());
    return all;
}

ExitCode exitCodeOf(const Report& report) {
    ExitCode code = ExitCode::Done;
    for (const Run& run : report.runs) code = worseOf(code, exitCodeOf(run.allProblems()));
    return code;
}

void forEachPictureName(Report& report, const std::function<void(std::string&)>& visit) {
    const auto visitIfSet = [&](std::string& name) {
        if (!name.empty()) visit(name);
    };
    for (Run& run : report.runs) {
        for (Comparison& comparison : run.comparisons) visitIfSet(comparison.errorMapFile);
        for (VariantResult& variant : run.variants) {
            visitIfSet(variant.picture.file);
            for (CheckedPicture& checked : variant.picture.checked) visitIfSet(checked.file);
            visitIfSet(variant.picture.differenceFile);
            visitIfSet(variant.picture.overdrawFile);
            std::optional<Sustained>& sustained = variant.sustained;
            if (!sustained) continue;
            for (WorstFrame& frame : sustained->worst) visitIfSet(frame.pictureFile);
        }
    }
}

}  // namespace drawbench
