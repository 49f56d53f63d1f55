// What a gate found: `compare` and `run --against` judge a run against an earlier one.
#pragma once

#include "results/metric.h"
#include "results/problem.h"

namespace drawbench {

enum class GateVerdict { Better, NoWorse, Worse, Undecided, Accepted, NotJudged, New };
inline EnumNames<GateVerdict> namesOf(GateVerdict) {
    return {{GateVerdict::Better, "better"},
            {GateVerdict::NoWorse, "no worse"},
            {GateVerdict::Worse, "worse"},
            {GateVerdict::Undecided, "undecided"},
            {GateVerdict::Accepted, "accepted"},
            {GateVerdict::NotJudged, "not judged"},
            {GateVerdict::New, "new"}};
}

struct GateFigures {
    double before = 0;
    std::optional<double> after;
    // The later over the earlier. For times it allows for the machine's speed, so it need not be their quotient.
    std::optional<Estimate> ratio;
    // These are counts and not times, so the ratio needs no interval.
    bool exact = false;

    bool operator==(const GateFigures&) const = default;
};

struct GateRow {
    std::string variant;
    // What was compared, as the table shows it: a metric's name, "pictures" or "status".
    std::string subject;
    GateVerdict verdict = GateVerdict::NotJudged;
    std::optional<GateFigures> figures;

    bool operator==(const GateRow&) const = default;
};

struct GateResult {
    std::string summary;
    // The scenario's keys and files that differ between the two runs, in words.
    std::vector<std::string> changes;
    std::vector<GateRow> rows;
    std::vector<Problem> problems;
};

}  // namespace drawbench
