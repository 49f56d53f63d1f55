#include "plan/prepared_scenario.h"

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/log.h"
#include "base/parallel.h"

namespace drawbench {

PreparedScenario::PreparedScenario(Experiment experiment, DeviceInfo device, std::optional<std::size_t> only)
    : experiment_(std::move(experiment)),
      device_(std::move(device)),
      library_(std::make_unique<Library>()),
      plans_(experiment_.variants.size()) {
    const LoggedStep step("loading the files of {} and planning its variants", experiment_.name);
    at(experiment_.file, [&] {
        framing_ = frameBaseline(experiment_.variants[experiment_.baseline].scenario, *library_);
        parallelFor(static_cast<int>(plans_.size()), [&](int index) {
            const auto variant = static_cast<std::size_t>(index);
            if (only.value_or(variant) != variant) return;
            at(variant == experiment_.baseline ? "" : "variant " + experiment_.variants[variant].name, [&] {
                try {
                    plans_[variant] = plan(variant, View::Shaded);
                } catch (const Unsupported& refusal) {
                    plans_[variant] = firstCauseOf(refusal.failure(), variant);
                    logLine("{} is skipped: {}", experiment_.variants[variant].name, this->refusal(variant).message);
                }
            });
        });
        refuseContradictions(only);
    });
}

// What this device lacks may have hidden a fault that every device would find.
Failure PreparedScenario::firstCauseOf(const Failure& refusal, std::size_t variant) const {
    try {
        planVariant(experiment_.variants[variant].scenario, framing_, idealDevice(), *library_);
    } catch (const Unsupported& everywhere) {
        if (everywhere.failure().failsOnAnyDevice()) return everywhere.failure();
    }
    return refusal;
}

void PreparedScenario::refuseContradictions(std::optional<std::size_t> only) const {
    std::vector<std::size_t> impossible;
    for (std::size_t variant = 0; variant < plans_.size(); ++variant) {
        if (planned(variant) == nullptr && refusal(variant).failsOnAnyDevice()) impossible.push_back(variant);
    }
    const bool noneIsLeft = impossible.size() == (only ? 1 : plans_.size());
    for (const std::size_t variant : impossible) {
        const Failure& failure = refusal(variant);
        if (!noneIsLeft && (experiment_.sweeps || failure.kind == FailureKind::BeyondPath)) continue;
        const std::string& name = experiment_.variants[variant].name;
        throw InputError("{}no device can run these keys together: {}",
                         name == kOnlyVariantName ? "" : "variant " + name + ": ", failure.message);
    }
}

PlannedVariant PreparedScenario::plan(std::size_t variant, View view) const {
    return plan(experiment_.variants[variant].scenario, view);
}

PlannedVariant PreparedScenario::plan(const Scenario& scenario, View view) const {
    return planVariant(scenario, framing_, device_, *library_, view);
}

std::map<std::string, std::string> PreparedScenario::contentHashes() const {
    const Path folder = std::filesystem::absolute(experiment_.variants[0].scenario.folder / ".").lexically_normal();
    std::map<std::string, std::string> hashes;
    for (const auto& [file, hash] : library_->fileHashes())
        hashes[std::filesystem::absolute(file).lexically_normal().lexically_proximate(folder).generic_string()] = hash;
    return hashes;
}

Json PreparedScenario::cameraPatch(const Variant& variant) const {
    const Camera& camera = variant.scenario.camera;
    const auto point = [](vec3 place) { return Json{jsonNumber(place.x), jsonNumber(place.y), jsonNumber(place.z)}; };
    Json patch = Json::object();
    if (camera.keyframes.empty() && !camera.position) patch["camera.position"] = point(framing_.position);
    if (camera.keyframes.empty() && !camera.lookAt) patch["camera.look_at"] = point(framing_.lookAt);
    return patch;
}

}  // namespace drawbench
