// How errors, warnings and other messages that are not results reach the user.
#pragma once

#include <functional>
#include <string_view>

#include "results/problem.h"

namespace drawbench {

// Prints a message for the user on standard error, and keeps it in the log.
void tellUser(std::string_view message);

// Runs the action. If it throws, this tells the user the error and returns the exit code that the error calls for.
ExitCode exitCodeOfAttempt(const std::function<ExitCode()>& action);

}  // namespace drawbench
