#pragma once

#include "base/picture.h"

namespace drawbench {

struct Legend {
    std::string title;
    std::vector<std::pair<Rgba, std::string>> entries;
};

// Draws the title and a coloured square for each entry, as one line in the picture's bottom left corner. The text must
// be ASCII.
void drawLegend(const Legend& legend, Picture& picture);

}  // namespace drawbench
