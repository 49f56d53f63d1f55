#include "workflows/check.h"

#include "base/error.h"
#include "judge/audit.h"
#include "workflows/tune/techniques.h"

namespace drawbench {

CheckResult checkScenario(const PreparedScenario& scenario) {
    const Experiment& experiment = scenario.experiment();
    if (experiment.document->contains("tune"))
        at(experiment.file, [&] { changesFor(scenario, experiment.variants[experiment.baseline]); });
    CheckResult result{.file = experiment.file, .notes = scenario.library().notes(), .audit = audit(scenario)};
    result.notes.insert(experiment.notes.begin(), experiment.notes.end());
    for (std::size_t index = 0; index < experiment.variants.size(); ++index) {
        const std::string& name = experiment.variants[index].name;
        const PlannedVariant* planned = scenario.planned(index);
        if (planned == nullptr) {
            result.notes.insert(fmt::format("{} would be skipped: {}.", name, scenario.refusal(index).message));
            continue;
        }
        for (const std::string& note : planned->notes) result.notes.insert(fmt::format("{}: {}.", name, note));
        result.sizes.push_back({name, planned->instances, planned->triangles, planned->estimatedBytes});
    }
    return result;
}

}  // namespace drawbench
