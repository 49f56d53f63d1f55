#include "inspect/captures.h"

#include <algorithm>
#include <cstring>

#include "plan/camera.h"
#include "stats/flicker.h"

namespace drawbench {
namespace {

template <class Pixel>
Grid<Pixel> gridOf(const Captured& captured) {
    if (captured.pixels.empty() ||
        captured.pixels.size() != std::size_t{captured.width} * captured.height * sizeof(Pixel)) {
        throw DeviceError("the worker sent a picture of the wrong size");
    }
    Grid<Pixel> grid(static_cast<int>(captured.width), static_cast<int>(captured.height));
    std::memcpy(static_cast<void*>(grid.values.data()), captured.pixels.data(), captured.pixels.size());
    return grid;
}

void renderShifted(Worker& worker, Plan plan, const std::vector<vec2>& shifts,
                   const std::function<void(ShiftedPicture)>& use) {
    const CameraFrame first = plan.frames.front();
    plan.frames.clear();
    for (const vec2 shift : shifts) plan.frames.push_back(shifted(first, shift, plan.target));
    worker.load(0, plan);
    for (uint frame = 0; frame < shifts.size(); ++frame) use({pictureOf(worker.capture({0, frame})), shifts[frame]});
}

}  // namespace

Picture pictureOf(const Captured& captured) {
    Picture picture = gridOf<Rgba>(captured);
    for (Rgba& pixel : picture.values) pixel.a = 255;
    return picture;
}

Plane countsOf(const Captured& captured) {
    return gridOf<float>(captured);
}

bool showsOnly(const Picture& picture, vec3 background) {
    // Drivers round the clear colour in their own ways. This is a distance in 8-bit steps.
    constexpr float kRounding = 4;
    const Rgba first = picture.values.front();
    return distance(vec4(first), vec4(fromLinear(vec4(background, 1)))) < kRounding &&
           std::ranges::all_of(picture.values, [&](Rgba pixel) { return pixel == first; });
}

Picture leftEye(const Picture& picture, uint views) {
    Picture eye(picture.width / static_cast<int>(views), picture.height);
    blit(picture, {0, 0}, eye.size(), eye, {0, 0});
    return eye;
}

Picture renderSupersampled(Worker& worker, Plan plan) {
    constexpr int kSamples = 16;
    // The shifts form a lattice with one sample in each of 16 rows and 16 columns.
    std::vector<vec2> shifts(kSamples);
    for (int sample = 0; sample < kSamples; ++sample)
        shifts[sample] = (vec2(sample, sample * 5 % kSamples) + 0.5F) / float{kSamples} - 0.5F;
    Grid<vec3> sum(static_cast<int>(plan.target.width), static_cast<int>(plan.target.height), vec3(0));
    renderShifted(worker, std::move(plan), shifts, [&](const ShiftedPicture& view) {
        for (std::size_t i = 0; i < sum.values.size(); ++i) sum.values[i] += vec3(toLinear(view.picture.values[i]));
    });
    return mapGrid(sum, [](vec3 color) { return fromLinear(vec4(color / float{kSamples}, 1)); });
}

double measureFlicker(Worker& worker, Plan plan) {
    // The shifts are the rotated grid of standard 4x MSAA.
    std::vector<ShiftedPicture> views;
    renderShifted(worker, std::move(plan), {{-0.125F, -0.375F}, {0.375F, -0.125F}, {0.125F, 0.375F}, {-0.375F, 0.125F}},
                  [&](ShiftedPicture view) { views.push_back(std::move(view)); });
    return flickerOf(views);
}

}  // namespace drawbench
