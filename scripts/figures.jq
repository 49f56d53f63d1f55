# What scripts/figures keeps of each measurement, and the tables that it makes of them.

def digits($count): if . == 0 then 0 else pow(10; $count - 1 - (fabs | log10 | floor)) as $scale | (. * $scale | round) / $scale end;
def shown: digits(3) | tostring;
def percent: "\(. * 1000 | round / 10)%";
def row: "| " + (map(tostring) | join(" | ")) + " |\n";
# The first $left columns are text, and the others figures.
def table($headings; $left):
    ($headings | row) + "|" + ([range($headings | length) | if . < $left then "---|" else "--:|" end] | add) + "\n"
    + (map(row) | add);
def named($name): first(.[] | select(.name == $name));

# From the reports of `compare` for all ordered pairs of a scenario's runs.
def repeatability:
    map(.runs[0]) as $pairs
    | [$pairs[] | .gate.rows as $rows | .variants[]
        | .name as $name | .metrics as $metrics
        | select($metrics.cpu_ms.value < 0.9 * ([$metrics.gpu_ms.value, $metrics.frame_ms.value] | min))
        | all($rows[] | select(.variant == $name); .verdict != "worse" and .verdict != "undecided")] as $onGpu
    | {repeats: [{
        scenario: $pairs[0].scenario.name,
        pairs: ($pairs | length),
        spread: ([$pairs[].variants[]] | group_by(.name) | map(map(.metrics.gpu_ms.value) | max / min - 1) | max),
        regressions: ($pairs | map(select(any(.gate.problems[]; .exit_code == 1))) | length),
        undecided: ($pairs | map(select(.gate.problems != [] and all(.gate.problems[]; .exit_code == 4))) | length),
        gpu_bound: ($onGpu | length),
        gpu_bound_passed: ($onGpu | map(select(.)) | length)}]};

def field: .runs[0].variants[0] | {fields: [{count: .metrics.instances.value, gpu_ms: .samples.gpu_ms.launches}]};

def work($scenario):
    {work: [first(.runs[] | select(.scenario.name == $scenario)).variants[]
        | {$scenario, name} + (.metrics | {gpu_ms, executed_ops, executed_samples} | map_values(.value))]};

# From the logs of a run and of `compare`.
def gateCost:
    def lastSecond: [scan("\\[ *([0-9.]+) s\\]")[0] | tonumber] | max;
    $ARGS.named as {$scenario, $run, $compare}
    | {gate_cost: [{$scenario, seconds: ($run | lastSecond), compare: ($compare | lastSecond),
                    counting: ([$run | scan("\\] counting [^:\\n]*: done in ([0-9.]+) s")[0] | tonumber] | add)}]};

def benchmarks:
    .benchmarks | (.[] | select(.error_occurred) | error("\(.name): \(.error_message)")),
    {bench: map({name: (.name | sub("/iterations.*"; ""))} + (with_entries(select(.value | type == "number"))
        | del(.family_index, .per_family_instance_index, .repetitions, .repetition_index, .threads, .real_time, .cpu_time)))};

# From the report of `reproduce`.
def bandwidth:
    .runs as $runs | def run($name): first($runs[] | select(.scenario.name == $name));
    [["c15", "matrix", "10 million instances culled flat, 48 bytes each"], ["c15", "packed", "The same at 16 bytes"],
     ["c15", "half", "The same at 8 bytes"], ["t3", "simple-clip", "T3 forest, simple clip"],
     ["t3", "pbr-fade", "T3 forest, blended PBR"], ["c2", "eight", "Eight blended layers"]]
    | map(. as [$scenario, $variant, $title] | run($scenario).variants | named($variant).metrics
        | {$title, counter_mb: .bandwidth_mb.value, model_mb: .traffic_mb.value})
    | {bandwidth: {known_copy: run("t3").counter.known_copy, scenes: .}};

# The report of `reproduce`, cut down to its verdicts. With $tables, the three published tables keep their rows.
def verdicts($tables):
    .runs |= map({scenario: {name: .scenario.name}, device, variants: [], comparisons: [],
                  claim: (if $tables and (.scenario.name | startswith("t")) then .claim else .claim + {rows: []} end)});

def collect:
    reduce (.[] | to_entries[]) as $part ({}; .[$part.key] += $part.value)
    | {device: $ARGS.named.report[0].runs[0].device, seconds: $ARGS.named.seconds,
       example: ($ARGS.named.example | split("\n\n")[:3] | join("\n\n"))} + .;

def figures: $ARGS.named.figures[0];
def bench($name): figures.bench | named($name);
def cullSpeedup($size): bench("cull/indirect/\($size)/textbook").speedup | digits(2);

def pathTable:
    [["cpu/per-draw/10k/bare-loop", "ratio", "CPU time over a bare loop of the same calls, which neither culls nor sorts"],
     ["cpu/per-draw-resident/10k/bare-draws", "ratio", "The same, over draws with no binding between them"],
     ["cpu/merged/10k/empty-frame", "ratio", "CPU time over an empty frame's"],
     ["cpu/indirect/10k/empty-frame", "ratio", "CPU time over an empty frame's"],
     ["cpu/indirect-reused/10k/empty-frame", "ratio", "The same with `reuse_commands`"],
     ["cpu/instanced/field-1M/textbook", "speedup", "CPU speed-up over the textbook"],
     ["gpu/indirect/10k/textbook", "speedup", "GPU speed-up over the textbook, which fetches from a buffer"],
     ["gpu/indirect-buffer/10k/textbook", "speedup", "The same with `instance_fetch` set to `buffer`"],
     ["cull/indirect/10k/textbook", "speedup", "Culling speed-up over the textbook"],
     ["cull/indirect/field-1M/textbook", "speedup", "The same"],
     ["cull/indirect/field-10M/textbook", "speedup", "The same"],
     ["cull/indirect/field-50M/textbook", "speedup", "The same"],
     ["cull/indirect/10M/textbook", "speedup", "The same, with all visible"],
     ["scale/cpu/100M/1M", "ratio", "CPU time for a field of 100M over 1M"],
     ["scale/cull/100M/1M", "ratio", "Culling time for a field of 100M over 1M"],
     ["scale/setup/100M/10M", "ratio", "Set-up time for 100M over 10M"],
     ["scale/gpu/occlusion/none", "speedup", "GPU speed-up from occlusion culling, in a town that hides most rocks"]]
    | map(. as [$name, $figure, $meaning] | ["`\($name)`", $meaning, "\(bench($name)[$figure] | shown)×"])
    | table(["NAME", "Compares", "Result"]; 2);

def verdictTable:
    [["Identical", "identical"], ["Identical, with a core loaded", "identical-under-load"], [null, "3-percent"], [null, "2-percent"]]
    | map(. as [$title, $name] | bench("calibration/\($name)")
        | [$title // "\(.long_run_ratio - 1 | percent) slower", "\(.longest_run_s | digits(2)) s", .faster, .slower, .same, .inconclusive])
    | table(["Variants", "Longest run", "Faster", "Slower", "Same", "Inconclusive"]; 1);

def bandwidthTable:
    figures.bandwidth.scenes | map([.title, (.counter_mb, .model_mb | if . then round else "none" end)])
    | table(["Scene", "Counter", "Model"]; 1);

def median: sort | (.[(length - 1) / 2 | floor] + .[length / 2 | floor]) / 2;
# Equal values share the mean of their ranks.
def ranks: . as $all | map(. as $value | $all | (map(select(. < $value)) + map(select(. <= $value)) | length) / 2);
def centred: (add / length) as $mean | map(. - $mean);
def dot($other): [., $other] | transpose | map(.[0] * .[1]) | add;
def rankCorrelation(first; second):
    (map(first) | ranks | centred) as $first | (map(second) | ranks | centred) as $second
    | ($first | dot($second)) / (($first | dot($first)) * ($second | dot($second)) | sqrt) | . * 100 | round / 100;

def workTables:
    (figures.work | group_by(.scenario)
        | map(["`\(.[0].scenario)`", length, rankCorrelation(.executed_ops; .gpu_ms), rankCorrelation(.executed_samples; .gpu_ms)])
        | table(["Scenario", "Variants", "`executed_ops` with `gpu_ms`", "`executed_samples` with `gpu_ms`"]; 1))
    + "\n"
    + (figures.work | sort_by(.scenario, .gpu_ms)
        | map(["`\(.scenario)`", "`\(.name)`", (.gpu_ms, .executed_ops / 1e6, .executed_samples / 1e6 | shown)])
        | table(["Scenario", "Variant", "`gpu_ms`", "Million operations", "Million samples"]; 2));

def gateCostTable:
    figures.gate_cost | group_by(.scenario)
    | map(["`\(.[0].scenario)`", "\(map(.seconds) | median | shown) s", (map(.counting / .seconds), map(.compare / .seconds) | median | percent)])
    | table(["Scenario", "The run", "Counting", "`compare`"]; 1);

# The table of verdicts, and then the GPU's own sections for the three published tables.
def claimsPage:
    $ARGS.named.claims | split("### ")
    | [.[0], (.[1:][] | select(test("^t[0-9]+ on ") and (split("\n")[0] | endswith(figures.device.name))))] | join("### ");

def block($name):
    if $name == "device" then
        "The GPU is an \(figures.device.name), with driver \(figures.device.driver). Measuring took \(figures.seconds) s.\n"
    elif $name == "example" then "```text\n\(figures.example)\n```\n"
    elif $name == "headlines" then
        "On an \(figures.device.name), GPU times repeat within \(figures.repeats | map(.spread) | max | percent) from run to run.\n"
        + "The per-object path takes \(bench("cpu/per-draw/10k/bare-loop").ratio | shown) times the CPU time of a bare Vulkan loop.\n"
        + "Culling on the GPU runs at \(cullSpeedup("10k")) times the speed of a textbook shader for 10,000 instances, \(cullSpeedup("field-1M")) times for\n"
        + "a field of a million, and \(cullSpeedup("field-50M")) times for one of 50 million.\n"
    elif $name == "paths" then pathTable
    elif $name == "repeats" then
        figures.repeats
        | map(["`\(.scenario)`", (.spread | percent), .pairs, .regressions, .undecided, "\(.gpu_bound_passed) of \(.gpu_bound)"])
        | table(["Scenario", "GPU times differ by", "Pairs of runs", "Regressions", "Undecided", "GPU-bound variants that pass"]; 1)
    elif $name == "fields" then
        figures.fields | sort_by(.count) | map(["\(.count / 1e6) million", (.gpu_ms | length, (min, max | shown))])
        | table(["Field", "Launches", "Least `gpu_ms`", "Most `gpu_ms`"]; 1)
    elif $name == "verdicts" then verdictTable
    elif $name == "bandwidth" then
        "The counter read the known copy as \(figures.bandwidth.known_copy) times its size.\n\n" + bandwidthTable
    elif $name == "work" then workTables
    elif $name == "gate-cost" then gateCostTable
    elif $name == "claims" then claimsPage
    else error("no figures are named \($name)") end;

def fill:
    split("<!-- figures: ") | .[0] + (.[1:] | map(
        split(" -->")[0] as $name
        | "<!-- figures: \($name) -->\n\n\(block($name) | rtrimstr("\n") | rtrimstr("\n"))\n\n<!-- end -->" + split("<!-- end -->")[1]) | add);
