#include "inspect/legend.h"

#include <stb_easy_font.h>

namespace drawbench {
namespace {

constexpr int kLineHeight = 14;
constexpr int kSwatch = 8;
constexpr int kGap = 6;
// The legend is magnified once more for each this many pixels of the picture's width.
constexpr int kPixelsPerZoom = 600;
// The font draws each stroke as a rectangle of four corners, and no letter needs more corners than this.
constexpr std::size_t kMostCornersInLetter = 64;

// Draws in the font's units, from the left edge and the top of the legend's line.
class Pen {
public:
    Pen(Picture& picture, int zoom) : picture_(picture), zoom_(zoom), top_(picture.height - kLineHeight * zoom) {}

    void fill(glm::ivec2 low, glm::ivec2 high, Rgba color) {
        for (int y = std::max(0, top_ + low.y * zoom_); y < std::min(picture_.height, top_ + high.y * zoom_); ++y) {
            for (int x = low.x * zoom_; x < std::min(picture_.width, high.x * zoom_); ++x) picture_.at(x, y) = color;
        }
    }

    // Returns where the text ends.
    int write(int left, std::string text) {
        struct Corner {
            glm::vec3 position;
            Rgba color;
        };
        std::vector<Corner> corners(text.size() * kMostCornersInLetter);
        const int quads = stb_easy_font_print(static_cast<float>(left), 4, text.data(), nullptr, corners.data(),
                                              static_cast<int>(corners.size() * sizeof(Corner)));
        for (std::size_t first = 0; first < static_cast<std::size_t>(quads) * 4; first += 4) {
            fill(glm::ivec2(corners[first].position), glm::ivec2(corners[first + 2].position), Rgba(255));
        }
        return left + stb_easy_font_width(text.data());
    }

private:
    Picture& picture_;
    int zoom_;
    int top_;
};

int drawEntries(const Legend& legend, Pen& pen) {
    int left = pen.write(kGap, legend.title) + kGap;
    for (const auto& [color, label] : legend.entries) {
        pen.fill({left, 3}, {left + kSwatch, 3 + kSwatch}, color);
        left = pen.write(left + kSwatch + 2, label) + kGap;
    }
    return left;
}

}  // namespace

void drawLegend(const Legend& legend, Picture& picture) {
    // Drawing into an empty picture measures the legend, for the dark bar behind it.
    Picture nowhere;
    Pen ruler(nowhere, 1);
    const int width = drawEntries(legend, ruler);
    Pen pen(picture, std::max(1, picture.width / kPixelsPerZoom));
    pen.fill({0, 0}, {width, kLineHeight}, {24, 24, 24, 255});
    drawEntries(legend, pen);
}

}  // namespace drawbench
