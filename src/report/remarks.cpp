#include "report/remarks.h"

#include <fmt/core.h>

#include <cmath>

#include "base/text.h"
#include "protocol/shell.h"

namespace drawbench {

std::string headingOf(const Run& run) {
    return fmt::format("{}{}: {} launches in {:.1f} s", run.title(), run.shards ? ", shard " + run.shards->text() : "",
                       run.measured ? grouped(run.effort.launches) : "",
                       std::isfinite(run.effort.seconds) ? run.effort.seconds : 0);
}

Remark remarkOn(const Problem& problem) {
    return {fmt::format("{} {}.", problem.code == ExitCode::Undecided ? "UNDECIDED" : "FAILED", problem.text)};
}

Remark remarkOn(const Finding& finding) {
    return {fmt::format("Audit: {}. Try", finding.text), "--set " + shellQuoted(finding.fix)};
}

std::vector<Remark> remarksOf(const Run& run) {
    std::vector<Remark> remarks(run.notes.size());
    std::ranges::transform(run.notes, remarks.begin(), [](const std::string& note) { return Remark{"Note: " + note}; });
    std::map<std::string, std::vector<std::string>> variantsByNote;
    for (const VariantResult& variant : run.variants) {
        for (const std::string& note : variant.notes) variantsByNote[note].push_back(variant.name);
        if (variant.status == Status::Skipped)
            remarks.push_back({fmt::format("Skipped {}: {}.", variant.name, variant.reason)});
    }
    for (const auto& [note, names] : variantsByNote)
        remarks.push_back({fmt::format("Note on {}: {}.", join(names, ", "), note)});
    for (const Finding& finding : run.audit) remarks.push_back(remarkOn(finding));
    for (const Problem& problem : run.allProblems()) remarks.push_back(remarkOn(problem));
    return remarks;
}

}  // namespace drawbench
