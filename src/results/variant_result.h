// What a run found out about one variant, and about a pair of them.
#pragma once

#include <memory>

#include "base/json.h"
#include "protocol/messages.h"
#include "results/executed_work.h"
#include "results/metric.h"

namespace drawbench {

// Variants that must show the same picture may differ in this share of their pixels.
inline constexpr double kMostPixelsDiffering = 0.001;

// The keys of a stored report that a later release added. They are kept only to be written back, and may be null.
using UnknownKeys = std::shared_ptr<const Json>;

struct CheckedPicture {
    std::string file;
    std::string hash;
    // It shows only the background.
    bool empty = false;
};

// Files are named relative to the report's folder, and an empty name means that there is none.
struct PictureResult {
    // The picture of frame 0.
    std::string file;
    std::string hash;
    // False only in older reports, whose picture could depend on an order that the GPU chose anew in each frame.
    bool repeats = true;
    // The size of one eye, as rendered.
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    // The camera frames that the pictures and counts come from.
    std::vector<std::uint32_t> checkedFrames;
    // The picture of each. Older reports have none.
    std::vector<CheckedPicture> checked;
    // Every checked frame showed only the background.
    bool empty = false;
    // Whether it matches the variant that must show the same picture; empty when there is no such variant.
    std::optional<bool> matches;
    std::string differenceFile;
    std::string overdrawFile;
};

// The raw values of one timing, in milliseconds.
struct SampleList {
    std::vector<double> launches;
    // When there are many frames, an even spread of them is kept.
    std::vector<double> frames;
};

struct ShaderResult {
    std::uint32_t instructions = 0;
    std::uint32_t textureSamples = 0;
    // Empty in older reports.
    std::optional<std::uint32_t> vertexInstructions;
    // The driver's own statistics, under the driver's own names.
    std::map<std::string, double> compiler;
};

struct LayerResult {
    // Before occlusion culling, as a mean over the camera's path.
    double triangles = 0;
    // A hash of where its instances stand, in any order. Empty under a still camera, whose pictures show all there is.
    std::string placement;
};

// One second of a sustained run. A frame's cost is the longer of its CPU and GPU time.
struct SustainedSecond {
    std::size_t frames = 0;
    std::size_t missed = 0;
    // Both are empty for a second in which no frame was finished.
    std::optional<double> meanMs;
    std::optional<double> worstMs;
    Conditions conditions;
};

struct WorstFrame {
    std::size_t second = 0;
    std::uint32_t cameraFrame = 0;
    double cpuMs = 0;
    std::optional<double> gpuMs;
    std::string pictureFile;
};

// The result of --sustain, which draws a variant at the display's rate.
struct Sustained {
    double refreshHz = 0;
    std::size_t frames = 0;
    std::size_t missed = 0;
    // Frames whose GPU time reached into the compositor's share; empty when there are no GPU times.
    std::optional<std::size_t> overBudget;
    std::vector<SustainedSecond> seconds;
    std::vector<WorstFrame> worst;
};

enum class Bottleneck { Cpu, Culling, Vertex, Fragment };
inline EnumNames<Bottleneck> namesOf(Bottleneck) {
    return {{Bottleneck::Cpu, "CPU"},
            {Bottleneck::Culling, "culling"},
            {Bottleneck::Vertex, "vertex"},
            {Bottleneck::Fragment, "fragment"}};
}

// The result of --diagnose: what limits a variant, and the share of its time that is left in each of two experiments.
struct Diagnosis {
    Bottleneck bound = Bottleneck::Vertex;
    double withTinyTarget = 1;
    double withPlainShader = 1;
};

enum class Status { Ok, Skipped, Failed };
inline EnumNames<Status> namesOf(Status) {
    return {{Status::Ok, "ok"}, {Status::Skipped, "skipped"}, {Status::Failed, "failed"}};
}

struct VariantResult {
    std::string name;
    // The variant's value on each axis, as the scenario has them. An axis is `variants` or one swept key.
    std::shared_ptr<const Json> axes;
    Status status = Status::Ok;
    // Why it was skipped or failed. It then has none of the members after `notes`.
    std::string reason;
    std::vector<std::string> notes;
    Metrics metrics;
    PictureResult picture;
    // The size of its shaders, by "layer/material".
    std::map<std::string, ShaderResult> shaders;
    std::map<std::string, LayerResult> layers;
    std::optional<ExecutedWork> work;
    std::map<Timing, SampleList> samples;
    std::optional<Sustained> sustained;
    // Its times over those of the variant of the same name in --against; empty when that draws the same.
    std::optional<Ratios> against;
    std::optional<Diagnosis> diagnosis;
    UnknownKeys unknownKeys;

    bool ran() const { return status == Status::Ok; }
    bool showsSomething() const { return ran() && !picture.empty; }
    // Both lists are empty for a timing that was not taken.
    SampleList samplesOf(Timing timing) const { return samples.contains(timing) ? samples.at(timing) : SampleList(); }
};

// A variant beside a baseline from which it differs along one axis.
struct Comparison {
    std::string variant;
    std::string baseline;
    std::string axis;
    Ratios times;
    Metrics quality;
    std::string errorMapFile;
    UnknownKeys unknownKeys;
};

}  // namespace drawbench
