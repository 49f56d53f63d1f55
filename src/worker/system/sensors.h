#pragma once

#include <filesystem>

#include "protocol/messages.h"

namespace drawbench {

class Sensors {
public:
    explicit Sensors(bool android);

    // Cheap enough to call after every block.
    std::optional<float> gpuClockMhz() const;
    // On Android this runs dumpsys, which takes tens of milliseconds.
    Conditions read() const;

private:
    bool android_;
    std::filesystem::path clockFile_;
};

}  // namespace drawbench
