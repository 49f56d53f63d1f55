#include "report/terminal_format.h"

#include "base/text.h"
#include "report/stored.h"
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

std::string textOf(const std::vector<std::string>& remarks) {
    std::string text = remarks.empty() ? "" : "\n";
    for (const std::string& remark : remarks) text += formatRemark(remark);
    return text;
}

}  // namespace

std::string formatTerminal(Field run) {
    return printable(wrapped(headingOf(run), 2) + "\n" + wrapped(run["summary"].text()) +
                     textOf(measurementTables(run)) + textOf(findingTables(run)) + textOf(remarksOf(run)));
}

std::string formatFindings(Field run, const std::vector<Field>& problems) {
    std::vector<std::string> remarks(problems.size());
    std::ranges::transform(problems, remarks.begin(), describeProblem);
    return printable("== " + wrapped(titleOf(run), 3) + textOf(findingTables(run)) + textOf(remarks));
}

}  // namespace drawbench
