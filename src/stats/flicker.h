// Scores temporal aliasing from pictures of one view at sub-pixel offsets.
#pragma once

#include "base/picture.h"

namespace drawbench {

struct ShiftedPicture {
    Picture picture;
    // How far the view moved the picture right and down, in pixels; less than one.
    glm::vec2 shift;
};

// How much brightness changes between views a fraction of a pixel apart, once that motion is undone: the mean over
// pixels of its standard deviation, on a scale of 0 to 1. A picture without aliasing scores near 0 however detailed.
double flickerOf(const std::vector<ShiftedPicture>& views);

}  // namespace drawbench
