#pragma once

#include <deque>

#include "inspect/inspection.h"
#include "workflows/run_options.h"

namespace drawbench {

// One inspected scenario's share of a measurement that may hold several. It adds its variants to the subjects that are
// timed, and tells when enough is known about them.
class TimedScenario {
public:
    // Appends a subject for each variant, in order, and then those that --diagnose needs. All must outlive this.
    TimedScenario(const PreparedScenario& prepared, Inspections inspections, const RunOptions& options,
                  std::vector<Subject>& subjects);

    const PreparedScenario& prepared() const { return prepared_; }
    const Inspections& inspections() const { return inspections_; }
    // The pairs of subjects that are to be compared.
    const std::vector<SubjectPair>& pairs() const { return pairs_; }
    std::size_t firstSubject() const { return first_; }
    // The subject of each variant.
    std::span<const Subject> variants() const;
    // The subjects of a variant's diagnosticPlans(); empty unless it is being diagnosed.
    std::span<const Subject> diagnosticsOf(std::size_t variant) const;

    // Whether more launches could no longer change the outcome of its budgets or its claim.
    bool isDecided() const;
    // Whether its times are known as well as the options' Goal asks.
    bool meetsGoal() const;
    // Takes its subjects out of further launches.
    void settle();

private:
    const PreparedScenario& prepared_;
    Inspections inspections_;
    Goal goal_;
    std::vector<Subject>& subjects_;
    // Its subjects are those from the first index to before the second.
    std::size_t first_;
    std::size_t end_ = 0;
    std::vector<SubjectPair> pairs_;
    std::deque<Plan> diagnosticPlans_;
    // The index of each diagnosed variant's first diagnostic subject.
    std::map<std::size_t, std::size_t> firstDiagnostic_;
};

}  // namespace drawbench
