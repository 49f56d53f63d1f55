// The host's hot spots, at two sizes each, so that growth shows.
#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include "content/generated/models.h"
#include "content/geometry/trim.h"
#include "content/placement_table.h"
#include "content/textures/texture.h"
#include "stats/flip.h"

namespace drawbench {
namespace {

const Part& leaves() {
    static const Model tree = generateModel({Generated::Tree});
    return tree.parts[1];
}

Picture leafPicture(const benchmark::State& state) {
    return resized(*leaves().material.albedo.picture, glm::ivec2(static_cast<int>(state.range())));
}

void placeInstances(benchmark::State& state) {
    const Recipe recipe{.pattern = Pattern::Scatter, .count = static_cast<uint>(state.range()), .size = vec2(1000)};
    while (state.KeepRunning()) benchmark::DoNotOptimize(InstanceStore(recipe, unlimitedRules({0, 0, 0, 1})).size());
}

void readTable(benchmark::State& state) {
    std::string text = "x,y,z,yaw,scale\n";
    for (uint row = 0; row < state.range(); ++row)
        text += fmt::format("{}.25,0,{}.5,{},1.1\n", hashBits(row) % 999, row % 999, row % 360);
    while (state.KeepRunning()) benchmark::DoNotOptimize(arrange(parsePlacementTable(text, false).rows[""], true));
}

void compressTexture(benchmark::State& state, Compression compression) {
    const Picture picture = leafPicture(state);
    while (state.KeepRunning())
        benchmark::DoNotOptimize(buildTexture(picture, {.compression = compression, .bleed = true}));
}

void trimLeaves(benchmark::State& state) {
    const Picture picture = leafPicture(state);
    while (state.KeepRunning()) benchmark::DoNotOptimize(trimCards(*leaves().mesh, picture, leaves().material));
}

void scoreFlip(benchmark::State& state) {
    const Picture picture = leafPicture(state);
    const Picture blurred = resized(resized(picture, picture.size() / 4), picture.size());
    while (state.KeepRunning()) benchmark::DoNotOptimize(meanFlip(FlipImage(picture, 67), FlipImage(blurred, 67)));
}

void inMilliseconds(benchmark::internal::Benchmark* test) {
    test->Unit(benchmark::kMillisecond)->UseRealTime();
}

BENCHMARK(placeInstances)->Name("host/place")->Arg(1'000'000)->Arg(10'000'000)->Apply(inMilliseconds);
BENCHMARK(readTable)->Name("host/table")->Arg(100'000)->Arg(1'000'000)->Apply(inMilliseconds);
BENCHMARK_CAPTURE(compressTexture, bc, Compression::Bc)->Name("host/bc")->Arg(512)->Arg(4096)->Apply(inMilliseconds);
BENCHMARK_CAPTURE(compressTexture, astc, Compression::Astc6x6)
    ->Name("host/astc")
    ->Arg(512)
    ->Arg(4096)
    ->Apply(inMilliseconds);
BENCHMARK(trimLeaves)->Name("host/trim")->Arg(512)->Arg(4096)->Apply(inMilliseconds);
BENCHMARK(scoreFlip)->Name("host/flip")->Arg(512)->Arg(2048)->Apply(inMilliseconds);

}  // namespace
}  // namespace drawbench
