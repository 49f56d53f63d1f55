#pragma once

#include "base/picture.h"

namespace drawbench {

struct Legend {
    std::string title;
    std::vector<std::pair<Rgba, std::string>> entries;
};

// One line in the bottom left corner, in ASCII.
void drawLegend(const Legend& legend, Picture& picture);

}  // namespace drawbench
