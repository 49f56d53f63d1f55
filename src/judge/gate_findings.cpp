#include "judge/gate_findings.h"

namespace drawbench {

std::vector<Timing> timesGatedByDefault() {
    std::vector<Timing> times;
    for (const MetricInfo& metric : metricTable()) {
        if (metric.timing && metric.gating == Gating::TimeByDefault) times.push_back(*metric.timing);
    }
    return times;
}

std::vector<VariantPair::SharedFrame> VariantPair::sharedFrames() const {
    const std::vector<std::uint32_t>& earlier = before.picture.checkedFrames;
    const std::vector<std::uint32_t>& later = after.picture.checkedFrames;
    std::vector<SharedFrame> shared;
    for (std::size_t index = 0; index < earlier.size(); ++index) {
        const auto found = std::ranges::find(later, earlier[index]);
        if (found != later.end()) shared.push_back({*found, index, static_cast<std::size_t>(found - later.begin())});
    }
    return shared;
}

void GateFindings::addRow(const std::string& subject, GateVerdict verdict, const std::optional<GateFigures>& figures) {
    result_.rows.push_back({variant_, subject, verdict, figures});
}

void GateFindings::fail(const char* subject, const std::string& text, ExitCode code,
                        const std::optional<GateFigures>& figures, const std::string& part) {
    const std::string shown = part.empty() ? subject : subject + (" " + part);
    const auto accepts = [&](const std::string& name) { return std::ranges::count(options_.accepted, name) > 0; };
    const auto metric = enumeratorNamed<MetricId>(subject);
    const bool countsOperations =
        metric == MetricId::VertexOps || metric == MetricId::FragmentOps || metric == MetricId::CullOps;
    if (accepts(subject) || accepts(variant_) || (countsOperations && accepts(nameOf(MetricId::ExecutedOps)))) {
        addRow(shown, GateVerdict::Accepted, figures);
        return;
    }
    addRow(shown, code == ExitCode::Undecided ? GateVerdict::Undecided : GateVerdict::Worse, figures);
    result_.problems.push_back({code, variant_ + ": " + text, variant_});
}

}  // namespace drawbench
