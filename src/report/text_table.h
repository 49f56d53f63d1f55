// Lays out tables and paragraphs for a terminal.
#pragma once

#include <string>
#include <vector>

namespace drawbench {

inline constexpr std::size_t kTerminalColumns = 100;

struct TableColumn {
    std::string title;
    bool alignLeft = false;
};

// Columns that are empty in every row are left out. A first cell too long for the width gets a line of its own.
std::string formatTable(const std::vector<TableColumn>& columns, const std::vector<std::vector<std::string>>& rows);

// Breaks the text at spaces to fit the terminal's width, and indents the lines after the first.
std::string wrapped(const std::string& text, std::size_t indent = 0);

}  // namespace drawbench
