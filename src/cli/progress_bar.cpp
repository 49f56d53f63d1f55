#include "cli/progress_bar.h"

#include <fmt/format.h>

#include <atomic>
#include <cstdio>

#include "base/log.h"
#include "base/text.h"
#include "devices/process.h"

namespace drawbench {
namespace {

std::atomic<bool> lineTaken = false;

}  // namespace

ProgressBar::ProgressBar(const std::string& title)
    : title_(printable(title)), visible_(stderrIsTerminal() && !isLogShown()) {}

void ProgressBar::erase() {
    if (shown_.empty()) return;
    std::fprintf(stderr, "\r%*s\r", static_cast<int>(shown_.size()), "");
    shown_.clear();
    lineTaken = false;
}

void ProgressBar::operator()(std::string_view activity, double share) {
    constexpr std::size_t kWidth = 30;
    const std::string line =
        fmt::format("{:.20} {:<17} [{:<{}}] {:3.0f}%", title_, activity,
                    std::string(static_cast<std::size_t>(share * kWidth), '#'), kWidth, share * 100);
    if (!visible_ || line == shown_ || (shown_.empty() && lineTaken.exchange(true))) return;
    shown_ = line;
    std::fprintf(stderr, "\r%s", line.c_str());
}

}  // namespace drawbench
