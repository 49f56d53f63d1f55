#pragma once

#include <algorithm>
#include <glm/glm.hpp>
#include <glm/gtc/type_precision.hpp>
#include <memory>
#include <string>
#include <vector>

#include "base/files.h"

namespace drawbench {

// A rectangle of values, top row first.
template <class Value>
struct Grid {
    Grid() = default;
    Grid(int columns, int rows, Value fill = Value{})
        : width(columns), height(rows), values(static_cast<std::size_t>(columns) * rows, fill) {}

    Value& at(int x, int y) { return values[static_cast<std::size_t>(y) * width + x]; }
    const Value& at(int x, int y) const { return values[static_cast<std::size_t>(y) * width + x]; }
    const Value& clamped(int x, int y) const { return at(glm::clamp(x, 0, width - 1), glm::clamp(y, 0, height - 1)); }
    glm::ivec2 size() const { return {width, height}; }

    bool operator==(const Grid&) const = default;

    int width = 0;
    int height = 0;
    std::vector<Value> values;
};

template <class Value, class Convert>
auto mapGrid(const Grid<Value>& grid, const Convert& convert) {
    Grid<decltype(convert(grid.values[0]))> result(grid.width, grid.height);
    for (std::size_t index = 0; index < grid.values.size(); ++index) result.values[index] = convert(grid.values[index]);
    return result;
}

// Copies `size` values from `from` in `source` to `to` in `target`.
template <class Value>
void blit(const Grid<Value>& source, glm::ivec2 from, glm::ivec2 size, Grid<Value>& target, glm::ivec2 to) {
    for (int y = 0; y < size.y; ++y) std::copy_n(&source.at(from.x, from.y + y), size.x, &target.at(to.x, to.y + y));
}

using Rgba = glm::u8vec4;
using Picture = Grid<Rgba>;
using PictureRef = std::shared_ptr<const Picture>;

inline constexpr int kMaxPictureSide = 16384;

float linearFromSrgb(std::uint8_t value);
std::uint8_t srgbFromLinear(float value);

// Alpha is linear either way, and with `srgb` false so is the colour.
glm::vec4 toLinear(Rgba pixel, bool srgb = true);
Rgba fromLinear(glm::vec4 color, bool srgb = true);

// PNG or JPEG of any depth and layout, as 8-bit RGBA.
Picture decodePicture(std::string_view bytes);
// Reads and decodes a file. An InputError starts with the file's name.
Picture loadPicture(const Path& file);
std::string encodePng(const Picture& picture);

std::string encodeJpeg(const Picture& picture);

// At most `side` pixels wide and high.
Picture shrunk(const Picture& picture, int side);

// Filtered in linear light, as a display pipeline would.
Picture resized(const Picture& picture, glm::ivec2 size, bool srgb = true);

}  // namespace drawbench
