// The log of what the program does. All of it is kept in memory, so that a run that fails can save it, and --verbose
// also shows it as it happens. Thread-safe.
#pragma once

#include <fmt/core.h>

#include <chrono>
#include <string>

namespace drawbench {

void showLogOnStandardError();
bool isLogShown();

// Every line so far, each with the seconds since the program started.
std::string wholeLog();

void logText(std::string_view text);

template <class... Arguments>
void logLine(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    logText(fmt::format(format, std::forward<Arguments>(arguments)...));
}

// For what has gone to standard error already, so that --verbose does not show it twice.
void logWithoutShowing(std::string_view text);

// Logs a step when it starts, and again with its duration when it ends.
class LoggedStep {
public:
    template <class... Arguments>
    explicit LoggedStep(fmt::format_string<Arguments...> format, Arguments&&... arguments)
        : name_(fmt::format(format, std::forward<Arguments>(arguments)...)) {
        logText(name_);
    }
    LoggedStep(const LoggedStep&) = delete;
    LoggedStep& operator=(const LoggedStep&) = delete;
    ~LoggedStep();

private:
    std::string name_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    int exceptionsAtStart_ = std::uncaught_exceptions();
};

}  // namespace drawbench
