// A claim is a published statement about a scenario's variants, with bounds that say what would count as its holding.
#pragma once

#include "results/metric.h"

namespace drawbench {

struct Bounds {
    std::optional<double> least;
    std::optional<double> most;

    explicit operator bool() const { return least || most; }
};

// One metric of one variant, beside a baseline's. A row with no bounds is only shown, and not judged.
struct ClaimRow {
    MetricId metric{};
    std::string variant;
    std::string baseline;
    std::optional<double> published;
    std::optional<double> publishedRatio;
    Bounds ratio;
    Bounds value;
};

// The first four are in order from best to worst. Inconclusive means that more time could still give several of them.
enum class ClaimVerdict { Holds, DirectionOnly, Untestable, DoesNotHold, Inconclusive };
inline EnumNames<ClaimVerdict> namesOf(ClaimVerdict) {
    return {{ClaimVerdict::Holds, "holds"},
            {ClaimVerdict::DirectionOnly, "holds in direction only"},
            {ClaimVerdict::Untestable, "cannot be tested on this device"},
            {ClaimVerdict::DoesNotHold, "does not hold"},
            {ClaimVerdict::Inconclusive, "inconclusive"}};
}

struct ClaimResult {
    struct Row {
        ClaimRow claimed;
        std::optional<Estimate> value;
        std::optional<Estimate> ratio;
        std::optional<ClaimVerdict> verdict;
        std::string reason;
    };
    // The verdict on all the rows of one metric.
    struct Column {
        MetricId metric{};
        ClaimVerdict verdict = ClaimVerdict::Holds;
        std::string reason;
    };
    std::string text;
    ClaimVerdict verdict = ClaimVerdict::Holds;
    // Reports from 0.1 have neither the reason nor the columns.
    std::string reason;
    std::vector<Column> columns;
    std::vector<Row> rows;
};

}  // namespace drawbench
