// What the parts of a gate share: its options, the two results of one variant, and the list of findings.
#pragma once

#include "results/report.h"

namespace drawbench {

// What --accept takes for an intended change of the pictures.
inline constexpr const char* kPicturesSubject = "pictures";

std::vector<Timing> timesGatedByDefault();

struct GateOptions {
    // The times that may not grow by more than the margin.
    std::vector<Timing> times = timesGatedByDefault();
    double margin = 0.05;
    // How far an exact metric may grow.
    double tolerance = 0.01;
    // The names of the metrics and variants, or kPicturesSubject, whose changes are intended.
    std::vector<std::string> accepted;
    // The two were measured in the same launches, so the later one's variants have their ratios in `against`.
    bool interleaved = false;
};

// How the hardware differs between the two runs. Any two software renderers count as one device.
enum class DeviceChange { None, Driver, Device };

// One variant that ran in both runs.
struct VariantPair {
    const VariantResult& before;
    const VariantResult& after;
    DeviceChange deviceChange;
    // Some key or file differs between the two scenarios.
    bool scenarioChanged;

    // A frame that both runs checked: its number, and its place in each one's list of checked frames.
    struct SharedFrame {
        std::uint32_t number;
        std::size_t before;
        std::size_t after;
    };
    std::vector<SharedFrame> sharedFrames() const;
};

// Collects the findings on one variant. A subject is what --accept takes: a metric's name, "pictures" or "status".
class GateFindings {
public:
    GateFindings(std::string variant, const GateOptions& options, GateResult& result)
        : variant_(std::move(variant)), options_(options), result_(result) {}

    const GateOptions& options() const { return options_; }

    void addRow(const std::string& subject, GateVerdict verdict, const std::optional<GateFigures>& figures = {});

    // Adds a row and a problem, or only a row if the user has accepted the change. `part` narrows the row's subject, as
    // to one material.
    void fail(const char* subject, const std::string& text, ExitCode code = ExitCode::CheckFailed,
              const std::optional<GateFigures>& figures = {}, const std::string& part = "");

private:
    std::string variant_;
    const GateOptions& options_;
    GateResult& result_;
};

}  // namespace drawbench
