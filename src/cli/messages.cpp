#include "cli/messages.h"

#include <cstdio>

#include "base/error.h"
#include "base/log.h"
#include "base/text.h"

namespace drawbench {

void printResult(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fflush(stdout);
}

void requireResultsPrinted() {
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
        throw std::runtime_error("cannot write to standard output, so the results there are incomplete");
}

void tellUser(std::string_view message) {
    logWithoutShowing(message);
    std::fflush(stdout);
    // A failure to write is ignored, because there is nowhere left to report it.
    std::fprintf(stderr, "%s\n", printable(message).c_str());
}

ExitCode exitCodeOfAttempt(const std::function<ExitCode()>& action) {
    try {
        return action();
    } catch (const InputError& error) {
        tellUser(error.what());
        return ExitCode::BadInput;
    } catch (const std::bad_alloc&) {
        tellUser("out of memory");
    } catch (const std::exception& error) {
        tellUser(error.what());
    }
    return ExitCode::RunFailed;
}

}  // namespace drawbench
