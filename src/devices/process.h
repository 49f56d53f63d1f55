// The host's system calls.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "base/files.h"
#include "protocol/channel.h"

namespace drawbench {

// When to give up on a child.
struct Patience {
    std::chrono::milliseconds silence = std::chrono::minutes(10);
    // Polled from another thread.
    std::function<bool()> abandoned = [] { return false; };
};

// A program with its standard streams piped, which ends with this object, or when patience does. No shell is involved.
class ChildProcess : public Transport {
public:
    // Throws a DeviceError when it cannot be started.
    static std::unique_ptr<ChildProcess> start(const Path& program, const std::vector<std::string>& arguments,
                                               Patience patience);

    struct Ending {
        int exitCode = 0;
        bool timedOut = false;
        // The end of what it wrote to standard error.
        std::string errors;
    };
    // With `waits`, it may end by itself first.
    virtual Ending end(bool waits) = 0;
};

struct ProgramOutput : ChildProcess::Ending {
    std::string text;
};
ProgramOutput runProgram(const Path& program, const std::vector<std::string>& arguments, Patience patience);

// Empty when it is not on the PATH.
Path findProgram(const std::string& name);

// The folder of the running program.
Path programFolder();

bool stderrIsTerminal();

// From now on a first Ctrl-C or SIGTERM only makes throwIfInterrupted() throw Stopped, and ends the children.
void deferInterrupts();
void throwIfInterrupted();

}  // namespace drawbench
