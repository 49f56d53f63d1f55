#pragma once

#include "plan/planner.h"
#include "scenario/experiment.h"

namespace drawbench {

// A scenario with its files loaded and every variant planned for one device. Building it finds all bad input, so that
// nothing is measured first.
class PreparedScenario {
public:
    // With `only`, the other variants are left unplanned.
    PreparedScenario(Experiment experiment, DeviceInfo device, std::optional<std::size_t> only = std::nullopt);

    const Experiment& experiment() const { return experiment_; }
    const DeviceInfo& device() const { return device_; }
    Library& library() const { return *library_; }

    // Null when the device cannot run the variant; refusal() then says why.
    const PlannedVariant* planned(std::size_t variant) const { return std::get_if<PlannedVariant>(&plans_[variant]); }
    const Failure& refusal(std::size_t variant) const { return std::get<Failure>(plans_[variant]); }

    // Plans a variant again, for another view. May throw Unsupported.
    PlannedVariant plan(std::size_t variant, View view) const;

    // Plans a scenario that is none of the variants, but shares their files and their default camera.
    PlannedVariant plan(const Scenario& scenario, View view) const;

    // A default camera is framed on the baseline. This patch fixes it where it is, so that it does not move when this
    // variant is changed or becomes a baseline.
    Json cameraPatch(const Variant& variant) const;

    // The hash of each file that was read, by its path from the scenario.
    std::map<std::string, std::string> contentHashes() const;

private:
    Failure firstCauseOf(const Failure& refusal, std::size_t variant) const;
    // Keys that no device can run together are bad input. Where others can run, a combination from a sweep, or a path
    // that cannot do what is asked, is only skipped.
    void refuseContradictions(std::optional<std::size_t> only) const;

    Experiment experiment_;
    DeviceInfo device_;
    std::unique_ptr<Library> library_;
    // The pose of the default camera.
    Pose framing_;
    std::vector<std::variant<Failure, PlannedVariant>> plans_;
};

}  // namespace drawbench
