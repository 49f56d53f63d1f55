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

// Broken at spaces to the terminal's width, with later lines indented.
std::string wrapped(const std::string& text, std::size_t indent = 0);

// Three significant digits or a whole number, and never an exponent.
std::string threeDigits(double value);

// Wrapped, but for a closing --set, which is to be copied.
std::string formatRemark(const std::string& remark);

}  // namespace drawbench
