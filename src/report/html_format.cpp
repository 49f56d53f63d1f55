#include <boost/algorithm/string/replace.hpp>
#include <boost/beast/core/detail/base64.hpp>

#include "base/embedded.h"
#include "base/error.h"
#include "base/parallel.h"
#include "base/picture.h"
#include "report/formats.h"
#include "report/tables.h"

namespace drawbench {
namespace {

constexpr int kPreviewSide = 1440;

Json jsonOf(const std::vector<Table>& tables) {
    Json list = Json::array();
    for (const Table& table : tables) {
        Json columns = Json::array();
        for (const TableColumn& column : table.columns)
            columns.push_back({{"title", column.title}, {"left", column.alignLeft}});
        list.push_back({{"caption", table.caption}, {"columns", columns}, {"rows", table.rows}});
    }
    return list;
}

// Empty for a file that has been left behind.
std::string previewOf(const Path& file) {
    namespace base64 = boost::beast::detail::base64;
    try {
        const std::string jpeg = encodeJpeg(shrunk(decodePicture(readFile(file)), kPreviewSide));
        std::string text(base64::encoded_size(jpeg.size()), '\0');
        base64::encode(text.data(), jpeg.data(), jpeg.size());
        return "data:image/jpeg;base64," + text;
    } catch (const InputError&) {
        return "";
    }
}

// Replaces each picture's name by its place in the list that this returns.
std::vector<std::string> takePictures(Json& document, const Path& folder) {
    std::vector<Path> files;
    std::map<std::string, std::size_t> places;
    forEachPictureName(document, [&](Json& name) {
        // A name ends in its picture's hash, so equal pictures are kept once.
        const std::string text = plainText(name);
        const auto [place, added] = places.try_emplace(text.substr(text.rfind('-') + 1), files.size());
        if (added) files.push_back(folder / text);
        name = place->second;
    });
    std::vector<std::string> previews(files.size());
    parallelFor(static_cast<int>(files.size()), [&](int index) { previews[index] = previewOf(files[index]); });
    return previews;
}

std::string pageFile(const std::string& name) {
    return std::string(embeddedFiles().at("src/report/page/" + name));
}

}  // namespace

std::string formatHtml(const StoredReport& report) {
    Json data = report.document;
    for (Json& run : data["runs"]) {
        Json problems = Json::array();
        for (const Field problem : problemsOf(run)) problems.push_back(describeProblem(problem));
        Json shown{{"heading", headingOf(run)},
                   {"device", deviceOf(run)},
                   {"findings", jsonOf(findingTables(run))},
                   {"measurements", jsonOf(measurementTables(run))},
                   {"problems", problems},
                   {"remarks", remarksOf(run)}};
        run["shown"] = std::move(shown);
    }
    data["claims"] = jsonOf({claimVerdicts(report.runs())})[0];
    const std::vector<std::string> pictures = takePictures(data, report.folder);
    data["pictures"] = pictures;

    std::string page = pageFile("page.html");
    boost::replace_first(page, "/*style*/", pageFile("page.css"));
    boost::replace_first(page, "/*script*/", pageFile("elements.js") + pageFile("charts.js") + pageFile("page.js"));
    // Last, and with no "<", so that no name is taken for markup.
    boost::replace_first(page, "/*data*/", boost::replace_all_copy(plainText(data), "<", "\\u003c"));
    return page;
}

}  // namespace drawbench
