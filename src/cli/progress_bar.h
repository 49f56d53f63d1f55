#pragma once

#include <string>

namespace drawbench {

// One line on standard error, redrawn in place and erased at the end. It shows only on a terminal, and not under
// --verbose. When several devices have a bar at once, only one of them shows.
class ProgressBar {
public:
    explicit ProgressBar(const std::string& title);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { erase(); }

    void operator()(std::string_view activity, double share);
    void erase();

private:
    std::string title_;
    bool visible_;
    std::string shown_;
};

}  // namespace drawbench
