// The report as one HTML file that needs no other. It holds the report's JSON, and the scripts in page/ draw from that.
#include <boost/algorithm/string/replace.hpp>
#include <boost/beast/core/detail/base64.hpp>
#include <nlohmann/json.hpp>

#include "base/embedded.h"
#include "base/error.h"
#include "base/parallel.h"
#include "base/picture.h"
#include "report/formats.h"
#include "report/remarks.h"
#include "report/tables.h"
#include "results/report_json.h"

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

// A data URL of the picture as a JPEG; empty if the file was not copied along with the report.
std::string previewOf(const Path& file) {
    namespace base64 = boost::beast::detail::base64;
    try {
        const std::string jpeg = encodeJpeg(shrunk(loadPicture(file), kPreviewSide));
        std::string text(base64::encoded_size(jpeg.size()), '\0');
        base64::encode(text.data(), jpeg.data(), jpeg.size());
        return "data:image/jpeg;base64," + text;
    } catch (const InputError&) {
        return "";
    }
}

// The pictures of a page. Equal ones are kept once.
class PagePictures {
public:
    explicit PagePictures(Report report) {
        forEachPictureName(report, [&](const std::string& name) {
            if (places_.try_emplace(hashIn(name), files_.size()).second) files_.push_back(report.folder / name);
        });
    }

    // Where the picture of this name is among the previews.
    std::size_t placeOf(const std::string& name) const { return places_.at(hashIn(name)); }

    std::vector<std::string> previews() const {
        std::vector<std::string> all(files_.size());
        parallelFor(static_cast<int>(files_.size()), [&](int index) { all[index] = previewOf(files_[index]); });
        return all;
    }

private:
    // A picture's name ends in the hash of its pixels.
    static std::string hashIn(const std::string& name) { return name.substr(name.rfind('-') + 1); }

    std::vector<Path> files_;
    std::map<std::string, std::size_t> places_;
};

// The texts and tables that the page shows as they are, and so does not have to word again.
Json shownPartsOf(const Run& run) {
    Json problems = Json::array();
    for (const Problem& problem : run.allProblems()) problems.push_back(remarkOn(problem).text());
    Json remarks = Json::array();
    for (const Remark& remark : remarksOf(run)) remarks.push_back(remark.text());
    return {{"heading", headingOf(run)},
            {"device", run.device.title()},
            {"findings", jsonOf(findingTables(run))},
            {"measurements", jsonOf(measurementTables(run))},
            {"problems", problems},
            {"remarks", remarks}};
}

std::string pageFile(const std::string& name) {
    return std::string(embeddedFiles().at("src/report/page/" + name));
}

}  // namespace

std::string formatHtml(const Report& whole) {
    // The page shows only frame 0, and previews of the other checked frames would make it several times as large.
    Report report = whole;
    for (Run& run : report.runs) {
        for (VariantResult& variant : run.variants) variant.picture.checked.clear();
    }
    const PagePictures pictures(report);
    Json data = jsonOf(report, [&](const std::string& name) { return Json(pictures.placeOf(name)); });
    for (std::size_t index = 0; index < report.runs.size(); ++index)
        data["runs"][index]["shown"] = shownPartsOf(report.runs[index]);
    data["claims"] = jsonOf(std::vector{claimVerdicts(report.runs)})[0];
    data["pictures"] = pictures.previews();

    std::string page = pageFile("page.html");
    boost::replace_first(page, "/*style*/", pageFile("page.css"));
    boost::replace_first(page, "/*script*/", pageFile("elements.js") + pageFile("charts.js") + pageFile("page.js"));
    // The data goes in last, and with every "<" escaped, so that no user's text is taken for a placeholder or for
    // markup.
    boost::replace_first(page, "/*data*/", boost::replace_all_copy(plainText(data), "<", "\\u003c"));
    return page;
}

}  // namespace drawbench
