#include "report/text_table.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"

namespace drawbench {
namespace {

// How many of a terminal's columns the text takes. fmt knows each character's width but shows it only in its padding,
// so this pads the text and subtracts the spaces that were added.
std::size_t displayWidth(const std::string& text) {
    const std::size_t room = text.size() + 1;
    return room - (fmt::formatted_size("{:<{}}", text, room) - text.size());
}

}  // namespace

std::string formatTable(const std::vector<TableColumn>& columns, const std::vector<std::vector<std::string>>& rows) {
    constexpr std::size_t kGap = 2;
    std::vector<std::size_t> widths(columns.size());
    std::vector<std::string> titles;
    std::size_t used = 0;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        for (const auto& row : rows) widths[column] = std::max(widths[column], displayWidth(row[column]));
        if (widths[column] > 0) widths[column] = std::max(widths[column], displayWidth(columns[column].title));
        if (widths[column] > 0 && column > 0) used += kGap + widths[column];
        titles.push_back(columns[column].title);
    }
    widths[0] =
        std::min(widths[0], std::max(displayWidth(titles[0]), kTerminalColumns - std::min(used, kTerminalColumns)));

    std::string text;
    const auto addRow = [&](const std::vector<std::string>& cells) {
        const bool ownLine = displayWidth(cells[0]) > widths[0];
        if (ownLine) text += cells[0] + "\n";
        std::string line = fmt::format("{:<{}}", ownLine ? "" : cells[0], widths[0]);
        for (std::size_t column = 1; column < columns.size(); ++column) {
            if (widths[column] == 0) continue;
            line += columns[column].alignLeft ? fmt::format("  {:<{}}", cells[column], widths[column])
                                              : fmt::format("  {:>{}}", cells[column], widths[column]);
        }
        text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    };
    addRow(titles);
    std::ranges::for_each(rows, addRow);
    return text;
}

std::string wrapped(const std::string& text, std::size_t indent) {
    std::string lines;
    std::size_t column = 0;
    for (const std::string& word : split(text, ' ')) {
        if (column > 0) {
            const bool breaks = column + 1 + displayWidth(word) > kTerminalColumns;
            lines += breaks ? "\n" + std::string(indent, ' ') : " ";
            column = breaks ? indent : column + 1;
        }
        lines += word;
        column += displayWidth(word);
    }
    return lines + "\n";
}

}  // namespace drawbench
