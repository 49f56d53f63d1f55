#include "devices/process.h"

#include <atomic>
#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/io.hpp>
#include <boost/process/search_path.hpp>
#include <condition_variable>
#include <csignal>
#include <thread>

#ifdef _WIN32
#include <io.h>
#endif

#include "base/log.h"
#include "base/text.h"
#include "protocol/shell.h"

namespace drawbench {
namespace {

namespace process = boost::process;
using Clock = std::chrono::steady_clock;

std::atomic<bool> interrupted = false;
std::atomic<int> immediateInterrupts = 0;

// A pipe that children do not inherit. Other children, and the server that adb leaves running, would hold it open.
process::pipe privatePipe() {
    process::pipe pipe;
#ifndef _WIN32
    for (const int descriptor : {pipe.native_source(), pipe.native_sink()}) fcntl(descriptor, F_SETFD, FD_CLOEXEC);
#endif
    return pipe;
}

// Workers of several devices can run at once, so each child's lines in the log carry its number.
std::string logStart(const Path& program, const std::vector<std::string>& arguments) {
    static std::atomic<int> started = 0;
    std::string label = fmt::format("{} #{}", program.stem().string(), ++started);
    std::string command = program.string();
    for (const std::string& argument : arguments)
        command += " " + (!argument.contains(' ') ? argument : shellQuoted(argument));
    logLine("{}: starting {}", label, command);
    return label;
}

class PipedChild final : public ChildProcess {
public:
    PipedChild(const Path& program, const std::vector<std::string>& arguments, Patience patience)
        : label_(logStart(program, arguments)),
          patience_(std::move(patience)),
          child_(process::exe = program.string(), process::args = arguments, (process::std_in < input_),
                 (process::std_out > output_), (process::std_err > errors_)),
          errorReader_([this] { readErrors(); }),
          watchdog_([this] { watch(); }) {}

    PipedChild(const PipedChild&) = delete;
    PipedChild& operator=(const PipedChild&) = delete;

    ~PipedChild() override { stop(); }

    std::size_t read(std::span<char> bytes) override {
        return guarded([&] { return output_.read(bytes.data(), static_cast<int>(bytes.size())); });
    }

    std::size_t write(std::span<const char> bytes) override {
        return guarded([&] { return input_.write(bytes.data(), static_cast<int>(bytes.size())); });
    }

    std::string label() const override { return label_; }

    Ending end(bool waits) override {
        // Its standard error closes when it exits.
        if (waits)
            guarded([&] {
                errorReader_.join();
                return 0;
            });
        stop();
        logLine("{}: ended {} {}{}", label_, wasSignalled() ? "by signal" : "with code", child_.exit_code(),
                timedOut_ ? ", after it had stopped answering" : "");
        return {child_.exit_code(), timedOut_, errorTail_};
    }

private:
    bool wasSignalled() const {
#ifdef _WIN32
        return false;
#else
        return WIFSIGNALED(child_.native_exit_code());
#endif
    }

    // Runs a read or a write under the deadline. One that fails has moved no bytes.
    template <class Transfer>
    std::size_t guarded(const Transfer& transfer) {
        setDeadline(Clock::now() + patience_.silence);
        std::size_t moved = 0;
        try {
            moved = static_cast<std::size_t>(std::max(0, transfer()));
        } catch (const process::process_error&) {
            moved = 0;
        }
        setDeadline(std::nullopt);
        return moved;
    }

    void setDeadline(std::optional<Clock::time_point> deadline) {
        const std::scoped_lock lock(mutex_);
        deadline_ = deadline;
    }

    // The deadline is polled, so that a transfer does not wake this thread, which would compete with the worker.
    void watch() {
        std::unique_lock lock(mutex_);
        while (!stopped_.wait_for(lock, std::chrono::milliseconds(250), [this] { return stopping_; })) {
            timedOut_ = deadline_ && Clock::now() > *deadline_;
            if (timedOut_ || interrupted || patience_.abandoned()) break;
        }
// The child is killed and not asked to leave: the kernel frees what a worker holds faster than its driver would.
#ifndef _WIN32
        kill(child_.id(), SIGKILL);
#else
        std::error_code ignored;
        child_.terminate(ignored);
#endif
    }

    // Drivers write to standard error in every launch, so it goes to the log. Its end is kept to explain a failure.
    void readErrors() {
        constexpr std::size_t kKeptBytes = 1000;
        for (std::string line; std::getline(errors_, line);) {
            logLine("{}: {}", label_, trimmed(line));
            errorTail_ += line + "\n";
            errorTail_.erase(0, errorTail_.size() - std::min(errorTail_.size(), kKeptBytes));
        }
    }

    void stop() {
        if (!watchdog_.joinable()) return;
        {
            const std::scoped_lock lock(mutex_);
            stopping_ = true;
        }
        stopped_.notify_one();
        watchdog_.join();
        std::error_code ignored;
        child_.wait(ignored);
        if (errorReader_.joinable()) errorReader_.join();
    }

    std::string label_;
    Patience patience_;
    process::pipe input_ = privatePipe();
    process::pipe output_ = privatePipe();
    process::ipstream errors_{privatePipe()};
    std::string errorTail_;
    std::mutex mutex_;
    std::condition_variable stopped_;
    std::optional<Clock::time_point> deadline_;
    bool stopping_ = false;
    bool timedOut_ = false;
    process::child child_;
    std::thread errorReader_;
    std::thread watchdog_;
};

}  // namespace

std::unique_ptr<ChildProcess> ChildProcess::start(const Path& program, const std::vector<std::string>& arguments,
                                                  Patience patience) {
    throwIfInterrupted();
    // No other thread may fork between a pipe's creation and its being made private.
    static std::mutex starting;
    const std::scoped_lock lock(starting);
#ifdef SIGPIPE
    // Writing to a dead child must fail, and not end the host.
    std::signal(SIGPIPE, SIG_IGN);
#endif
    try {
        return std::make_unique<PipedChild>(program, arguments, std::move(patience));
    } catch (const process::process_error& error) {
        throw DeviceError(fmt::format("cannot start {} ({})", program.string(), error.code().message()));
    }
}

ProgramOutput runProgram(const Path& program, const std::vector<std::string>& arguments, Patience patience) {
    const auto child = ChildProcess::start(program, arguments, std::move(patience));
    std::string text;
    std::array<char, 4096> bytes{};
    while (const std::size_t size = child->read(bytes)) text.append(bytes.data(), size);
    ProgramOutput output{child->end(true), text};
    throwIfInterrupted();
    return output;
}

Path findProgram(const std::string& name) {
    return process::search_path(name).native();
}

Path programFolder() {
    return boost::dll::program_location().parent_path().native();
}

bool stderrIsTerminal() {
    return isatty(2) != 0;
}

void deferInterrupts() {
    for (const int signal : {SIGINT, SIGTERM}) {
        std::signal(signal, [](int caught) {
            interrupted = true;
            std::signal(caught, SIG_DFL);
            if (immediateInterrupts > 0) std::raise(caught);
        });
    }
}

ImmediateInterrupts::ImmediateInterrupts() {
    ++immediateInterrupts;
}

ImmediateInterrupts::~ImmediateInterrupts() {
    --immediateInterrupts;
}

void throwIfInterrupted() {
    if (interrupted) throw Stopped("interrupted");
}

}  // namespace drawbench
