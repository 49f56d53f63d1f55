#include "results/report_file.h"

#include <nlohmann/json.hpp>

#include "base/embedded.h"
#include "base/error.h"
#include "base/field.h"
#include "base/json_schema.h"
#include "base/log.h"
#include "results/report_json.h"

namespace drawbench {

Report parseReport(std::string_view text) {
    static const Json schema = parseSchema(embeddedFiles().at("schema/report.schema.json"));
    Json document = parseJson(asText(text));
    if (!Field(document)["runs"]) throw InputError("this is no report; name the report.json that a run wrote");
    if (Field(document)["format"].number() > 1)
        throw InputError("a later drawbench wrote this report; upgrade to read it");
    validate(document, schema);
    return reportFromJson(std::move(document));
}

Report loadReport(const Path& file) {
    constexpr std::uintmax_t kMaxReportBytes = 500'000'000;
    std::error_code ignored;
    const Path path = is_directory(file, ignored) ? file / kReportFileName : file;
    const LoggedStep step("reading {}", path.string());
    Report report = at(path.string(), [&] { return parseReport(readFile(path, kMaxReportBytes)); });
    report.folder = path.parent_path();
    return report;
}

std::string formatReportJson(const Report& report) {
    return prettyJson(jsonOf(report));
}

}  // namespace drawbench
