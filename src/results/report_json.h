// A report as the JSON of report.json, format 1, which schema/report.schema.json describes.
#pragma once

#include "results/report.h"

namespace drawbench {

// With `writePicture`, each picture's name is replaced by what that returns for it.
Json jsonOf(const Report& report);
Json jsonOf(const Report& report, const std::function<Json(const std::string& name)>& writePicture);
Json jsonOf(const ReportedDevice& device);

// The document must have passed the schema. Throws an InputError for a value that this release does not know.
Report reportFromJson(Json document);

}  // namespace drawbench
