// Holds the source to the layout that docs/architecture.md describes.
#include <regex>

#include "base/text.h"
#include "tests/support/workspace.h"

namespace drawbench {
namespace {

// Calls back with each source file's path from src/, its folder, and each file that it includes.
void forEachInclude(
    const std::function<void(const std::string& file, const std::string& folder, const std::string& header)>& visit) {
    const Path source = Path(SOURCE_FOLDER) / "src";
    const std::regex include(R"(#\s*include\s*["<](.*)[">].*)");
    for (const auto& entry : std::filesystem::recursive_directory_iterator(source)) {
        if (!entry.is_regular_file()) continue;
        const Path file = entry.path().lexically_relative(source);
        for (const std::string& line : split(readFile(entry.path()), '\n')) {
            if (std::smatch match; line.starts_with('#') && std::regex_match(line, match, include))
                visit(file.generic_string(), file.begin()->string(), match[1]);
        }
    }
}

TEST(Layout, FoldersIncludeOnlyThoseThatTheManualListsForThem) {
    // The manual's table has a row for each folder, whose last cell names the folders that it may include.
    std::map<std::string, std::set<std::string>> allowed;
    const std::string manual = readFile(SOURCE_FOLDER "/docs/architecture.md");
    const std::regex row(R"(\| `(\w+)` \|.*\|([^|]*)\|)");
    const std::regex name("`(\\w+)`");
    for (const std::string& line : split(manual, '\n')) {
        std::smatch match;
        if (!std::regex_match(line, match, row)) continue;
        std::set<std::string> folders{match[1]};
        for (std::sregex_iterator used(match[2].first, match[2].second, name), end; used != end; ++used) {
            // A folder may use only those in the rows above it, and all that those use, so there can be no cycle.
            ASSERT_TRUE(allowed.contains((*used)[1])) << line;
            folders.insert(allowed[(*used)[1]].begin(), allowed[(*used)[1]].end());
        }
        allowed[match[1]] = folders;
    }
    int checked = 0;
    forEachInclude([&](const std::string& file, const std::string& folder, const std::string& header) {
        ASSERT_TRUE(allowed.contains(folder)) << folder;
        const std::string used = header.substr(0, header.find('/'));
        EXPECT_FALSE(used == ".." || used == "src") << file;
        if (!allowed.contains(used)) return;
        EXPECT_TRUE(allowed[folder].contains(used)) << file << " includes " << header;
        ++checked;
    });
    EXPECT_GT(checked, 500);
}

TEST(Layout, OnlyTheWorkerHasVulkanAndOnlyFileFormatsHaveAReportsJson) {
    const std::set<std::string> formats{"results/report_json.cpp", "results/report_file.cpp", "report/html_format.cpp",
                                        "report/device_list.cpp"};
    forEachInclude([&](const std::string& file, const std::string& folder, const std::string& header) {
        EXPECT_TRUE(folder == "worker" || !(header.starts_with("vulkan/") || header == "volk.h")) << file;
        EXPECT_TRUE(formats.contains(file) || !(header == "results/report_json.h" || header == "results/json_mapper.h"))
            << file;
    });
}

}  // namespace
}  // namespace drawbench
