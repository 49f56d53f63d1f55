#include "report/stored.h"

#include "base/embedded.h"
#include "base/error.h"
#include "base/text.h"
#include "report/json_format.h"
#include "scenario/schema.h"

namespace drawbench {
namespace {

void appendNew(Json& list, Field more, std::initializer_list<const char*> identity) {
    for (const Field item : more.items()) {
        const auto same = [&](Field known) {
            return identity.size() == 0 ? known.json() == item.json()
                                        : std::ranges::all_of(identity, [&](const char* key) {
                                              return known[key].json() == item[key].json();
                                          });
        };
        if (std::ranges::none_of(Field(list).items(), same)) list.push_back(item.json());
    }
}

// Another shard of the same split of the same run.
bool areSiblings(Field known, Field run) {
    const std::vector<std::string> shards = split(known["shard"].text(), ' ');
    const std::string shard = run["shard"].text();
    if (shard.find('/') == std::string::npos || std::ranges::count(shards, shard) > 0 ||
        !shards[0].ends_with(shard.substr(shard.find('/'))))
        return false;
    // Each shard read only the files that its own variants need.
    return known["scenario"].json() == run["scenario"].json() && known["device"].json() == run["device"].json() &&
           std::ranges::all_of(run["content"].members(), [&](const auto& file) {
               return !known["content"][file.first] || known["content"][file.first].json() == file.second.json();
           });
}

void noteMissingShards(Json& run) {
    const std::size_t held = run["variants"].size();
    const std::size_t all = run.value("variants_in_all_shards", held);
    if (!run.contains("problems")) return;
    Json& problems = run["problems"];
    problems.erase(
        std::remove_if(problems.begin(), problems.end(),
                       [](Field problem) { return problem["message"].text().starts_with("a shard is missing"); }),
        problems.end());
    if (held < all)
        problems.push_back(jsonOf(
            Problem{ExitCode::Undecided, fmt::format("a shard is missing: these hold {} of {} variants", held, all)}));
}

void joinShard(Json& run, Field shard) {
    appendNew(run["variants"], shard["variants"], {"name"});
    appendNew(run["comparisons"], shard["comparisons"], {"variant", "baseline"});
    for (const char* list : {"notes", "problems"}) {
        if (shard[list]) appendNew(run[list], shard[list], {});
    }
    if (shard["gate"] && !run.contains("gate")) run["gate"] = shard["gate"].json();
    if (shard["gate"]) {
        for (const char* list : {"rows", "problems"}) appendNew(run["gate"][list], shard["gate"][list], {});
        if (exitCodeOf(shard["gate"]["problems"].items()) != ExitCode::Done)
            run["gate"]["summary"] = "A shard did not pass.";
    }
    run["shard"] = plainText(run["shard"]) + " " + shard["shard"].text();
    for (const auto& [file, hash] : shard["content"].members()) run["content"][file] = hash.json();
    run["summary"] =
        fmt::format("Joined from shards {}. Each ratio is against its own shard's baseline.", plainText(run["shard"]));
    // Each shard saw only some of the claim's rows.
    run.erase("claim");
}

}  // namespace

Json parseReport(std::string_view text) {
    static const Json schema = Json::parse(embeddedFiles().at("schema/report.schema.json"));
    Json document = parseJson(asText(text));
    if (!Field(document)["runs"]) throw InputError("this is no report; name the report.json that a run wrote");
    if (Field(document)["format"].number() > 1)
        throw InputError("a later drawbench wrote this report; upgrade to read it");
    validate(document, Completeness::Whole, schema);
    return document;
}

StoredReport loadReport(const Path& file) {
    std::error_code ignored;
    const Path path = is_directory(file, ignored) ? file / "report.json" : file;
    return {at(path.string(), [&] { return parseReport(readFile(path, kMaxReportBytes)); }), path.parent_path()};
}

StoredReport mergeReports(const std::vector<StoredReport>& reports, const Path& folder) {
    StoredReport merged{reports.at(0).document, folder};
    Json& runs = merged.document["runs"] = Json::array();
    for (StoredReport report : reports) {
        forEachPictureName(report.document, [&](Json& name) {
            name = proximate(absolute(report.folder / plainText(name)), absolute(folder / ".")).generic_string();
        });
        for (const Field run : report.runs()) {
            const auto sibling = std::ranges::find_if(runs, [&](Field known) { return areSiblings(known, run); });
            if (sibling != runs.end()) {
                joinShard(*sibling, run);
            } else {
                runs.push_back(run.json());
            }
        }
    }
    std::ranges::for_each(runs, noteMissingShards);
    return merged;
}

void forEachPictureName(Json& document, const std::function<void(Json&)>& visit) {
    const auto visitKeys = [&](Json& object, std::initializer_list<const char*> keys) {
        for (const char* key : keys) {
            if (object.contains(key)) visit(object[key]);
        }
    };
    for (Json& run : document["runs"]) {
        for (Json& comparison : run["comparisons"]) visitKeys(comparison, {"error_map"});
        for (Json& variant : run["variants"]) {
            if (variant.contains("picture")) visitKeys(variant["picture"], {"file", "difference", "overdraw"});
            if (!Field(variant)["sustained"]["worst"]) continue;
            for (Json& frame : variant["sustained"]["worst"]) {
                if (!Field(frame)["file"].text().empty()) visit(frame["file"]);
            }
        }
    }
}

std::vector<Field> problemsOf(Field run) {
    std::vector<Field> problems = run["problems"].items();
    std::ranges::copy(run["gate"]["problems"].items(), std::back_inserter(problems));
    return problems;
}

ExitCode exitCodeOf(const std::vector<Field>& problems) {
    ExitCode code = ExitCode::Done;
    for (const Field problem : problems)
        code = worseOf(code, static_cast<ExitCode>(problem["exit_code"].number().value_or(0)));
    return code;
}

std::string deviceOf(Field run) {
    const Field device = run["device"];
    const std::string gpu = device["name"].text();
    const std::string host(trimmed(device["model"].text() + " " + device["serial"].text()));
    return host.empty() || gpu.empty() ? host + gpu : fmt::format("{} ({})", host, gpu);
}

std::string titleOf(Field run) {
    return fmt::format("{} on {}", run["scenario"]["name"].text(), deviceOf(run));
}

}  // namespace drawbench
