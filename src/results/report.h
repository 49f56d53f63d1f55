// A report is what a measuring command found. Runs fill in these structs, report.json is read back into them, and gates
// and output formats work on them alone.
#pragma once

#include <functional>

#include "base/files.h"
#include "results/claim_result.h"
#include "results/effort.h"
#include "results/finding.h"
#include "results/gate_result.h"
#include "results/search_results.h"
#include "results/shard.h"
#include "results/variant_result.h"

namespace drawbench {

EnumNames<DeviceType> namesOf(DeviceType);

// What a report says about a device.
struct ReportedDevice {
    std::string name;
    DeviceType type = DeviceType::Other;
    std::string driver;
    std::string vulkanVersion;
    // The rest describe a phone or a headset, and are empty for a local GPU.
    std::string serial;
    std::string model;
    std::string abi;
    std::string androidRelease;

    bool isSoftware() const { return type == DeviceType::Software; }
    // The GPU's name, and that of the phone or headset that it is in.
    std::string title() const;
    bool operator==(const ReportedDevice&) const = default;
};

ReportedDevice reportedDevice(const DeviceInfo& device);

// How the hardware counter of memory traffic did in its self-check.
struct CounterCheck {
    std::string name;
    // What it read of a copy whose size is known, as a ratio.
    double knownCopy = 0;
    double idleGbPerSecond = 0;
};

// One scenario on one device.
struct Run {
    std::string name;
    // The scenario's keys, with --set and the defaults applied.
    std::shared_ptr<const Json> scenario;
    // The hash of each file that the scenario read, by its path from the scenario.
    std::map<std::string, std::string> contentHashes;
    ReportedDevice device;
    std::string summary;
    // False for what a gate adds in place of a run that only the earlier report has.
    bool measured = true;
    Effort effort;
    std::vector<std::string> notes;
    std::vector<Problem> problems;
    std::vector<VariantResult> variants;
    std::vector<Comparison> comparisons;
    std::vector<Finding> audit;
    std::optional<CounterCheck> counter;
    std::optional<ClaimResult> claim;
    std::optional<Shards> shards;
    std::optional<TuningResult> tuning;
    std::optional<CapacityResult> capacity;
    std::optional<GateResult> gate;
    UnknownKeys unknownKeys;

    // "scenario on device".
    std::string title() const;
    bool anyVariantRan() const;
    // Null when there is none of that name.
    const VariantResult* findVariant(const std::string& variantName) const;
    // Its own problems, and then its gate's.
    std::vector<Problem> allProblems() const;
};

struct Report {
    // The release of drawbench that measured it.
    std::string version;
    std::string date;
    std::vector<Run> runs;
    // The names of its pictures start from here. It is where the report lies, and is not stored in it.
    Path folder;
    UnknownKeys unknownKeys;
};

ExitCode exitCodeOf(const Report& report);

// Calls back with each member that names a picture.
void forEachPictureName(Report& report, const std::function<void(std::string&)>& visit);

}  // namespace drawbench
