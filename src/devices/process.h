// Child processes, signals and the terminal: the host's calls to the operating system.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "base/files.h"
#include "protocol/channel.h"
#include "protocol/failure.h"

namespace drawbench {

// When to give up on a child.
struct Patience {
    // The longest that one read or write may wait.
    std::chrono::milliseconds silence = std::chrono::minutes(10);
    // The child is ended as soon as this is true. It is polled from another thread.
    std::function<bool()> abandoned = [] { return false; };
};

// A program with its standard streams piped. It is ended with this object, or when patience runs out. No shell is
// involved. Its command line and its standard error go to the log.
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
    // The name that its lines have in the log.
    virtual std::string label() const = 0;

    // Ends the child. With `waits`, it is given the time to exit by itself first.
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

// While one exists, Ctrl-C ends the program at once again. It is for long work that never calls throwIfInterrupted().
class ImmediateInterrupts {
public:
    ImmediateInterrupts();
    ImmediateInterrupts(const ImmediateInterrupts&) = delete;
    ImmediateInterrupts& operator=(const ImmediateInterrupts&) = delete;
    ~ImmediateInterrupts();
};

}  // namespace drawbench
