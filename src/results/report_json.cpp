#include "results/report_json.h"

#include "base/text.h"
#include "results/json_mapper.h"

namespace drawbench {
namespace {

// An end that is null is unbounded, and with both null there is no interval.
void mapInterval(JsonMapper& json, std::optional<Interval>& interval, bool written = true) {
    std::optional<double> low = interval ? std::optional(interval->low) : std::nullopt;
    std::optional<double> high = interval ? std::optional(interval->high) : std::nullopt;
    json.key("low", low, written);
    json.key("high", high, written);
    if (low || high) interval = {low.value_or(-HUGE_VAL), high.value_or(HUGE_VAL)};
}

void mapShards(JsonMapper& json, std::optional<Shards>& shards) {
    if (!json.has("shard", shards.has_value())) return;
    Shards& mapped = shards ? *shards : shards.emplace();
    std::string text = mapped.text();
    json.key("shard", text);
    json.key("variants_in_all_shards", mapped.variantsInAll);
    if (!json.isReading()) return;
    for (const std::string& word : split(text, ' ')) {
        const auto number = parseShardNumber(word);
        if (!number) throw InputError("shard: \"{:.60}\" is not of the form I/N", word);
        mapped.numbers.push_back(*number);
    }
}

}  // namespace

// JsonMapper finds the lists below by their arguments, so they are `static` and not in the unnamed namespace. Keys are
// written in the order in which they are listed.

static void mapKeys(JsonMapper& json, Estimate& estimate) {
    json.key("value", estimate.value);
    mapInterval(json, estimate.interval);
}

static void mapKeys(JsonMapper& json, Ratio& ratio) {
    json.key("ratio", ratio.estimate.value);
    mapInterval(json, ratio.estimate.interval);
    json.key("verdict", ratio.verdict);
    json.key("reason", ratio.reason, !ratio.reason.empty());
}

static void mapKeys(JsonMapper& json, Metric& metric) {
    json.key("value", metric.value);
    const bool hasValue = metric.value.has_value();
    metric.sampled = json.has("p95", hasValue && metric.sampled);
    json.key("reason", metric.reason, !hasValue);
    mapInterval(json, metric.interval, metric.sampled || (hasValue && metric.interval));
    json.key("p95", metric.p95, metric.sampled);
    json.key("p99", metric.p99, metric.sampled);
    if (json.has("worst", hasValue && metric.overPath)) {
        OverPath& path = metric.overPath ? *metric.overPath : metric.overPath.emplace();
        json.key("worst", path.worst);
        json.key("worst_frame", path.worstFrame);
        json.key("frames_counted", path.framesCounted);
        json.key("checked", path.checked, !path.checked.empty());
    }
    json.key("source", metric.source, hasValue);
    json.key("parts", metric.parts, hasValue && !metric.parts.empty());
}

static void mapKeys(JsonMapper& json, CheckedPicture& picture) {
    json.picture("file", picture.file);
    json.key("hash", picture.hash);
    json.key("empty", picture.empty);
}

static void mapKeys(JsonMapper& json, LayerResult& layer) {
    json.key("triangles", layer.triangles);
    json.key("placement", layer.placement, !layer.placement.empty());
}

static void mapKeys(JsonMapper& json, Tally& tally) {
    json.key("invocations", tally.invocations);
    json.key("ops", tally.operations);
    json.key("samples", tally.samples);
}

static void mapKeys(JsonMapper& json, MaterialWork& work) {
    json.key("layer", work.layer, !work.layer.empty());
    json.key("bytes_per_fragment", work.bytesPerFragment);
    mapKeys(json, work.stages);
}

static void mapKeys(JsonMapper& json, PictureResult& picture) {
    json.picture("file", picture.file);
    json.key("hash", picture.hash);
    json.key("repeats", picture.repeats);
    json.key("width", picture.width);
    json.key("height", picture.height);
    json.key("frames", picture.checkedFrames);
    json.key("checked", picture.checked, !picture.checked.empty());
    json.key("empty", picture.empty);
    json.key("matches", picture.matches);
    json.picture("difference", picture.differenceFile, !picture.differenceFile.empty());
    json.picture("overdraw", picture.overdrawFile, !picture.overdrawFile.empty());
}

static void mapKeys(JsonMapper& json, ShaderResult& shader) {
    json.key("instructions", shader.instructions);
    json.key("texture_samples", shader.textureSamples);
    json.keyIfSet("vertex_instructions", shader.vertexInstructions);
    json.key("compiler", shader.compiler, !shader.compiler.empty());
}

static void mapKeys(JsonMapper& json, SampleList& samples) {
    json.key("launches", samples.launches);
    json.key("frames", samples.frames);
}

static void mapKeys(JsonMapper& json, Conditions& conditions) {
    json.key("gpu_clock_mhz", conditions.gpuClockMhz);
    json.key("temperature_c", conditions.temperatureC);
    json.key("thermal_status", conditions.thermalStatus);
    json.key("battery_percent", conditions.batteryPercent);
    json.key("battery_c", conditions.batteryC);
}

static void mapKeys(JsonMapper& json, SustainedSecond& second) {
    json.key("frames", second.frames);
    json.key("missed", second.missed);
    json.key("mean_ms", second.meanMs);
    json.key("worst_ms", second.worstMs);
    mapKeys(json, second.conditions);
}

static void mapKeys(JsonMapper& json, WorstFrame& frame) {
    json.key("second", frame.second);
    json.key("frame", frame.cameraFrame);
    json.key("cpu_ms", frame.cpuMs);
    json.key("gpu_ms", frame.gpuMs);
    json.picture("file", frame.pictureFile);
}

static void mapKeys(JsonMapper& json, Sustained& sustained) {
    json.key("refresh_hz", sustained.refreshHz);
    json.key("frames", sustained.frames);
    json.key("missed", sustained.missed);
    json.key("over_budget", sustained.overBudget);
    json.key("seconds", sustained.seconds);
    json.key("worst", sustained.worst);
}

static void mapKeys(JsonMapper& json, Diagnosis& diagnosis) {
    json.key("bound", diagnosis.bound);
    json.key("tiny_target", diagnosis.withTinyTarget);
    json.key("plain_shader", diagnosis.withPlainShader);
}

static void mapKeys(JsonMapper& json, VariantResult& variant) {
    json.key("name", variant.name);
    json.key("axes", variant.axes);
    json.key("status", variant.status);
    json.key("reason", variant.reason, !variant.ran());
    json.key("notes", variant.notes);
    json.key("metrics", variant.metrics);
    json.key("picture", variant.picture, variant.ran());
    json.key("shaders", variant.shaders, variant.ran());
    json.key("layers", variant.layers, !variant.layers.empty());
    json.keyIfSet("work", variant.work);
    json.key("samples", variant.samples, variant.ran());
    json.keyIfSet("sustained", variant.sustained);
    json.key("against", variant.against, variant.against && variant.ran());
    json.keyIfSet("diagnosis", variant.diagnosis);
    json.unknownKeys(variant.unknownKeys);
}

static void mapKeys(JsonMapper& json, Comparison& comparison) {
    json.key("variant", comparison.variant);
    json.key("baseline", comparison.baseline);
    json.key("axis", comparison.axis);
    json.object("metrics", [&](JsonMapper& metrics) {
        mapKeys(metrics, comparison.times);
        mapKeys(metrics, comparison.quality);
    });
    json.picture("error_map", comparison.errorMapFile, !comparison.errorMapFile.empty());
    json.unknownKeys(comparison.unknownKeys);
}

static void mapKeys(JsonMapper& json, Problem& problem) {
    int code = static_cast<int>(problem.code);
    json.key("exit_code", code);
    problem.code = static_cast<ExitCode>(code);
    json.key("message", problem.text);
    json.key("variant", problem.variant, !problem.variant.empty());
    // Release 0.1 wrote no kinds, and its only undecided problem of a whole run was a missing shard. So that is what a
    // problem with no kind means, and a kind is written only where it is another.
    const bool undecidedRun = problem.code == ExitCode::Undecided && problem.variant.empty();
    const ProblemKind implied = undecidedRun ? ProblemKind::MissingShard : ProblemKind::General;
    if (json.isReading()) problem.kind = implied;
    json.key("kind", problem.kind, problem.kind != implied);
}

static void mapKeys(JsonMapper& json, Finding& finding) {
    json.key("item", finding.item);
    json.key("text", finding.text);
    json.key("set", finding.fix);
}

static void mapKeys(JsonMapper& json, Bounds& bounds) {
    json.key("low", bounds.least);
    json.key("high", bounds.most);
}

static void mapKeys(JsonMapper& json, ClaimResult::Row& row) {
    ClaimRow& claimed = row.claimed;
    json.key("metric", claimed.metric);
    json.key("variant", claimed.variant);
    json.key("baseline", claimed.baseline);
    json.key("published", claimed.published);
    json.key("measured", row.value);
    json.key("published_ratio", claimed.publishedRatio);
    json.key("measured_ratio", row.ratio);
    json.key("ratio_bounds", claimed.ratio, bool{claimed.ratio});
    json.key("bounds", claimed.value, bool{claimed.value});
    json.keyIfSet("verdict", row.verdict);
    json.key("reason", row.reason, !row.reason.empty());
}

static void mapKeys(JsonMapper& json, ClaimResult::Column& column) {
    json.key("metric", column.metric);
    json.key("verdict", column.verdict);
    json.key("reason", column.reason);
}

static void mapKeys(JsonMapper& json, ClaimResult& claim) {
    json.key("text", claim.text);
    json.key("verdict", claim.verdict);
    json.key("reason", claim.reason, !claim.reason.empty());
    json.key("columns", claim.columns, !claim.reason.empty() || !claim.columns.empty());
    json.key("rows", claim.rows);
}

static void mapKeys(JsonMapper& json, GateFigures& figures) {
    json.key("before", figures.before);
    json.key("after", figures.after);
    if (!json.hasObject("ratio", figures.ratio.has_value())) {
        json.key("ratio", figures.ratio);
        return;
    }
    Estimate& ratio = figures.ratio ? *figures.ratio : figures.ratio.emplace();
    json.object("ratio", [&](JsonMapper& keys) {
        figures.exact = !keys.has("low", !figures.exact);
        keys.key("value", ratio.value);
        mapInterval(keys, ratio.interval, !figures.exact);
    });
}

static void mapKeys(JsonMapper& json, GateRow& row) {
    if (json.has("before", row.figures.has_value()) || json.has("after", false))
        mapKeys(json, row.figures ? *row.figures : row.figures.emplace());
    json.key("variant", row.variant);
    json.key("metric", row.subject);
    json.key("verdict", row.verdict);
}

static void mapKeys(JsonMapper& json, GateResult& gate) {
    json.key("summary", gate.summary);
    json.key("changes", gate.changes);
    json.key("rows", gate.rows);
    json.key("problems", gate.problems);
}

static void mapKeys(JsonMapper& json, TuningStep& step) {
    json.key("variant", step.variant);
    json.key("change", step.change);
    json.key("set", step.patch);
    json.key("speedup", step.speedup);
}

static void mapKeys(JsonMapper& json, TuningResult& tuning) {
    json.key("gain", tuning.gain);
    json.key("tried", tuning.tried);
    json.key("speedup", tuning.speedup);
    json.key("unseen_speedup", tuning.unseenSpeedup);
    json.key("unseen_loss", tuning.unseenLoss);
    json.key("steps", tuning.steps);
}

static void mapKeys(JsonMapper& json, CapacityRow& row) {
    json.key("variant", row.variant);
    json.key("count", row.count);
    json.key("budget_used", row.budgetUsed);
    std::string limit = row.limit.text();
    json.key("bound", limit);
    const auto bound = enumeratorNamed<CapacityBound>(limit);
    row.limit = bound ? CapacityLimit{*bound} : CapacityLimit{CapacityBound::Refusal, limit};
    json.key("set", row.settings);
    json.key("visible", row.visible);
}

static void mapKeys(JsonMapper& json, CapacityResult& capacity) {
    json.key("fps", capacity.fps);
    json.key("layer", capacity.layer);
    json.key("variants", capacity.variants);
}

static void mapKeys(JsonMapper& json, ReportedDevice& device) {
    json.key("name", device.name);
    json.key("type", device.type);
    json.key("driver", device.driver);
    json.key("vulkan", device.vulkanVersion);
    const bool android = !device.serial.empty() || !device.model.empty();
    json.key("serial", device.serial, android);
    json.key("model", device.model, android);
    json.key("abi", device.abi, android);
    json.key("android", device.androidRelease, android);
}

static void mapKeys(JsonMapper& json, Effort& effort) {
    json.key("launches", effort.launches);
    json.key("seconds", effort.seconds);
    json.key("settled", effort.settled);
    json.key("partial", effort.partial);
    json.key("drift", effort.drift);
    json.key("dropped_rounds", effort.droppedRounds);
    json.key("throttled_rounds", effort.throttledRounds);
    json.keyIfSet("cold_launches", effort.coldLaunches);
    json.key("cooling_seconds", effort.coolingSeconds);
    json.key("conditions", effort.conditions);
}

static void mapKeys(JsonMapper& json, CounterCheck& counter) {
    json.key("name", counter.name);
    json.key("known_copy", counter.knownCopy);
    json.key("idle_gb_per_s", counter.idleGbPerSecond);
}

static void mapKeys(JsonMapper& json, Run& run) {
    run.measured = json.has("measurement", run.measured);
    json.key("summary", run.summary);
    json.key("device", run.device);
    json.key("measurement", run.effort, run.measured);
    json.key("notes", run.notes, run.measured || !run.notes.empty());
    json.key("problems", run.problems, run.measured || !run.problems.empty());
    json.key("variants", run.variants);
    json.key("comparisons", run.comparisons);
    json.key("audit", run.audit, run.measured || !run.audit.empty());
    json.key("scenario", run.scenario);
    json.key("content", run.contentHashes, run.measured || !run.contentHashes.empty());
    json.keyIfSet("counter", run.counter);
    json.keyIfSet("claim", run.claim);
    mapShards(json, run.shards);
    json.keyIfSet("tuning", run.tuning);
    json.keyIfSet("capacity", run.capacity);
    json.keyIfSet("gate", run.gate);
    json.unknownKeys(run.unknownKeys);
    if (json.isReading()) run.name = run.scenario->at("name");
}

static void mapKeys(JsonMapper& json, Report& report) {
    int format = 1;
    json.key("format", format);
    json.key("version", report.version, !report.version.empty());
    json.key("date", report.date, !report.date.empty());
    json.key("runs", report.runs);
    json.unknownKeys(report.unknownKeys);
}

Json jsonOf(const Report& report) {
    return jsonOf(report, [](const std::string& name) { return Json(name); });
}

Json jsonOf(const Report& report, const PictureWriter& writePicture) {
    return JsonMapper::write(report, writePicture);
}

Json jsonOf(const ReportedDevice& device) {
    return JsonMapper::write(device, {});
}

Report reportFromJson(Json document) {
    Report report;
    JsonMapper::read(document, report);
    return report;
}

}  // namespace drawbench
