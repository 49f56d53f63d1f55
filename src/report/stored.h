#pragma once

#include <functional>
#include <nlohmann/json.hpp>

#include "base/field.h"
#include "base/files.h"
#include "report/report.h"

namespace drawbench {

inline constexpr std::uintmax_t kMaxReportBytes = 500'000'000;

struct StoredReport {
    // As schema/report.schema.json describes it.
    Json document;
    // Its pictures' names start from here.
    Path folder;

    std::vector<Field> runs() const { return Field(document)["runs"].items(); }
};

// Both throw an InputError for anything but a valid report. A folder stands for the report.json in it.
StoredReport loadReport(const Path& file);
Json parseReport(std::string_view text);

// One report of all their runs, in which the shards of a run are joined again. Its pictures start from `folder`.
StoredReport mergeReports(const std::vector<StoredReport>& reports, const Path& folder);

// Calls back with each member that names a picture.
void forEachPictureName(Json& document, const std::function<void(Json&)>& visit);

// Its own, and those of a comparison with an earlier run.
std::vector<Field> problemsOf(Field run);
ExitCode exitCodeOf(const std::vector<Field>& problems);

// The GPU, and the phone or headset that it is in.
std::string deviceOf(Field run);
// "scenario on device".
std::string titleOf(Field run);

}  // namespace drawbench
