// Markdown, for a pull request's comment or a CI job's summary.
#include <fmt/core.h>

#include <utility>

#include "base/text.h"
#include "report/formats.h"
#include "report/remarks.h"
#include "report/tables.h"

namespace drawbench {
namespace {

std::string escaped(const std::string& text) {
    std::string safe;
    for (const char letter : printable(text)) {
        if (std::string_view("\\`*_[]<>|#~&$!").contains(letter)) safe += '\\';
        safe += letter == '\n' ? ' ' : letter;
        // An invisible word joiner keeps GitHub from taking a name such as @oak for a mention.
        if (letter == '@') safe += "&#8288;";
    }
    return safe;
}

std::string markdownOf(const Table& table) {
    std::string text = table.caption.empty() ? "" : escaped(table.caption) + "\n\n";
    if (table.rows.empty()) return text;
    std::vector<std::string> lines(table.rows.size() + 2, "|");
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        if (std::ranges::all_of(table.rows, [&](const auto& row) { return row[column].empty(); })) continue;
        lines[0] += " " + escaped(table.columns[column].title) + " |";
        lines[1] += table.columns[column].alignLeft ? "---|" : "--:|";
        for (std::size_t row = 0; row < table.rows.size(); ++row)
            lines[row + 2] += " " + escaped(table.rows[row][column]) + " |";
    }
    return text + join(lines, "\n") + "\n\n";
}

std::string markdownOf(const std::vector<Table>& tables) {
    std::string text;
    for (const Table& table : tables) text += markdownOf(table);
    return text;
}

}  // namespace

std::string formatMarkdown(const Report& report) {
    std::string text;
    for (const Run& run : report.runs) {
        text += fmt::format("### {}\n\n**{}**\n\n", escaped(run.title()),
                            escaped(run.gate ? run.gate->summary : run.summary));
        // A gate's problems are left out here, because its table shows them.
        for (const Problem& problem : run.problems) text += fmt::format("> {}\n\n", escaped(remarkOn(problem).text()));
        std::vector<Table> tables = measurementTables(run);
        text += markdownOf(findingTables(run));
        if (!tables.empty()) text += markdownOf(std::exchange(tables.front(), {}));
        text += "<details><summary>More figures and notes</summary>\n\n" + markdownOf(tables);
        for (const Remark& remark : remarksOf(run)) text += "- " + escaped(remark.text()) + "\n";
        text += "\n</details>\n\n";
    }
    return text;
}

std::string formatClaims(const Report& report) {
    std::string text = markdownOf(claimVerdicts(report.runs));
    for (const Run& run : report.runs) {
        if (run.claim) text += fmt::format("### {}\n\n{}", escaped(run.title()), markdownOf(findingTables(run)));
    }
    return text;
}

}  // namespace drawbench
