// How results, errors and warnings reach the user.
#pragma once

#include <functional>
#include <string_view>

#include "results/problem.h"

namespace drawbench {

// Prints on standard output. A failure does not stop the command, which still has its files to write.
void printResult(std::string_view text);

// Call it last. It throws if anything that was printed on standard output has been lost.
void requireResultsPrinted();

// Prints a message for the user on standard error, and keeps it in the log.
void tellUser(std::string_view message);

// Runs the action. If it throws, this tells the user the error and returns the exit code that the error calls for.
ExitCode exitCodeOfAttempt(const std::function<ExitCode()>& action);

}  // namespace drawbench
