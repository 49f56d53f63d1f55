#include "cli/messages.h"

#include <cstdio>

#include "base/error.h"
#include "base/log.h"
#include "base/text.h"

namespace drawbench {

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
