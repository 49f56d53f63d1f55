#include "analysis/content_summary.h"

#include <fmt/core.h>

#include "analysis/audit.h"
#include "analysis/tuning/moves.h"
#include "base/error.h"
#include "base/text.h"
#include "report/tables.h"
#include "report/text_table.h"

namespace drawbench {

std::string describeContent(const PreparedScenario& scenario) {
    const Experiment& experiment = scenario.experiment();
    if (experiment.document->contains("tune"))
        at(experiment.file, [&] { movesFor(scenario, experiment.variants[experiment.baseline]); });
    std::vector<std::vector<std::string>> rows;
    std::set<std::string> notes = scenario.library().notes();
    notes.insert(experiment.notes.begin(), experiment.notes.end());
    for (std::size_t index = 0; index < experiment.variants.size(); ++index) {
        const std::string& name = experiment.variants[index].name;
        const PlannedVariant* planned = scenario.planned(index);
        if (planned == nullptr) {
            notes.insert(fmt::format("{} would be skipped: {}.", name, scenario.refusal(index)));
            continue;
        }
        for (const std::string& note : planned->notes) notes.insert(fmt::format("{}: {}.", name, note));
        rows.push_back({name, grouped(planned->instances), grouped(planned->triangles),
                        threeDigits(static_cast<double>(planned->estimatedBytes) / 1e6)});
    }
    std::string text = fmt::format("{} is valid.\n", experiment.file);
    if (!rows.empty())
        text += formatTable({{"variant", true}, {"instances"}, {"triangles before LODs"}, {"estimated GPU MB"}}, rows);
    for (const std::string& note : notes) text += wrapped("Note: " + note, 2);
    for (const Finding& finding : auditContent(scenario))
        text += formatRemark(describeFinding(finding.text, finding.fix));
    return text;
}

}  // namespace drawbench
