#include "report/terminal_format.h"

#include <fmt/core.h>

#include "base/text.h"
#include "report/remarks.h"
#include "report/tables.h"

namespace drawbench {
namespace {

std::string textOf(const std::vector<Table>& tables) {
    std::string text;
    for (const Table& table : tables)
        text += "\n" + (table.caption.empty() ? "" : wrapped(table.caption)) +
                (table.rows.empty() ? "" : formatTable(table.columns, table.rows));
    return text;
}

std::string textOf(const Remark& remark) {
    return wrapped(remark.sentence, 2) + (remark.option.empty() ? "" : "  " + remark.option + "\n");
}

std::string textOf(const std::vector<Remark>& remarks) {
    std::string text = remarks.empty() ? "" : "\n";
    for (const Remark& remark : remarks) text += textOf(remark);
    return text;
}

}  // namespace

std::string formatTerminal(const Run& run) {
    return printable(wrapped(headingOf(run), 2) + "\n" + wrapped(run.summary) + textOf(measurementTables(run)) +
                     textOf(findingTables(run)) + textOf(remarksOf(run)));
}

std::string formatFindings(const Run& run, const std::vector<Problem>& problems) {
    std::vector<Remark> remarks(problems.size());
    std::ranges::transform(problems, remarks.begin(), [](const Problem& problem) { return remarkOn(problem); });
    return printable("== " + wrapped(run.title(), 3) + textOf(findingTables(run)) + textOf(remarks));
}

std::string formatClaimVerdicts(const Report& report) {
    // A claim's text is cut to this length, to leave room for the verdicts.
    constexpr int kLongestClaim = 55;
    Table verdicts = claimVerdicts(report.runs);
    for (auto& row : verdicts.rows) row[1] = fmt::format("{:.{}}", row[1], kLongestClaim);
    return printable(formatTable(verdicts.columns, verdicts.rows));
}

std::string formatCheck(const CheckResult& check) {
    Table sizes{"", {{"variant", true}, {"instances"}, {"triangles before LODs"}, {"estimated GPU MB"}}};
    for (const auto& [variant, instances, triangles, bytes] : check.sizes)
        sizes.rows.push_back(
            {variant, grouped(instances), grouped(triangles), threeDigits(static_cast<double>(bytes) / 1e6)});
    std::string text = check.file + " is valid.\n";
    if (!sizes.rows.empty()) text += formatTable(sizes.columns, sizes.rows);
    for (const std::string& note : check.notes) text += textOf(Remark{"Note: " + note});
    for (const Finding& finding : check.audit) text += textOf(remarkOn(finding));
    return printable(text);
}

}  // namespace drawbench
