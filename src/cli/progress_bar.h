#pragma once

#include <string>

namespace drawbench {

// One line on standard error, redrawn in place and erased at the end. Silent unless that is a terminal.
// Of several bars at once, one shows.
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
