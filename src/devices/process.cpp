#include "devices/process.h"

#include <boost/dll/runtime_symbol_info.hpp>
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/io.hpp>
#include <condition_variable>
#include <csignal>
#include <thread>

#ifdef _WIN32
#include <io.h>
#endif

#include "base/error.h"
#include "base/text.h"
#include "protocol/channel.h"

namespace drawbench {
namespace {

namespace process = boost::process;
using Clock = std::chrono::steady_clock;

class ChildProcess final : public Transport {
public:
    ChildProcess(const Path& program, const std::vector<std::string>& arguments, std::chrono::milliseconds patience)
        : patience_(patience),
          child_(process::exe = program.string(), process::args = arguments, (process::std_in < input_),
                 (process::std_out > output_), (process::std_err > errors_)),
          errorReader_([this] { readErrors(); }),
          watchdog_([this] { watch(); }) {}

    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;

    ~ChildProcess() override { stop(); }

    std::size_t read(std::span<char> bytes) override {
        return guarded([&] { return output_.read(bytes.data(), static_cast<int>(bytes.size())); });
    }

    std::size_t write(std::span<const char> bytes) override {
        return guarded([&] { return input_.write(bytes.data(), static_cast<int>(bytes.size())); });
    }

    // Ends the process, and says what became of it.
    std::string postMortem() {
        stop();
        const std::string what =
            timedOut_ ? "the worker stopped answering and was ended" : "the worker crashed or was killed";
        const std::string_view said = trimmed(errorTail_);
        return said.empty() ? what : fmt::format("{}; its last words: {}", what, said.substr(said.rfind('\n') + 1));
    }

private:
    template <class Transfer>
    std::size_t guarded(const Transfer& transfer) {
        setDeadline(Clock::now() + patience_);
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

    // Polled, so that a transfer costs no wake-up of a thread that would compete with the worker.
    void watch() {
        std::unique_lock lock(mutex_);
        while (!stopped_.wait_for(lock, std::min(patience_, std::chrono::milliseconds(1000)),
                                  [this] { return stopping_; })) {
            timedOut_ = deadline_ && Clock::now() > *deadline_;
            if (timedOut_) break;
        }
        // The kernel frees all that a worker holds, faster than the driver would.
#ifndef _WIN32
        kill(child_.id(), SIGKILL);
#else
        std::error_code ignored;
        child_.terminate(ignored);
#endif
    }

    // Drivers chatter there in every launch, so it is shown only when the worker dies.
    void readErrors() {
        constexpr std::size_t kKept = 1000;
        for (std::string line; std::getline(errors_, line);) {
            errorTail_ += line + "\n";
            errorTail_.erase(0, errorTail_.size() - std::min(errorTail_.size(), kKept));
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
        errorReader_.join();
    }

    std::chrono::milliseconds patience_;
    process::pipe input_;
    process::pipe output_;
    process::ipstream errors_;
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

class ProcessLink final : public WorkerLink {
public:
    ProcessLink(const Path& program, const std::vector<std::string>& arguments, std::chrono::milliseconds patience)
        : child_(program, arguments, patience),
          channel_(explained([&] { return std::make_unique<Channel>(child_); })) {}

    void send(const Request& request) override {
        explained([&] { channel_->send(request); });
    }

    Reply receive() override {
        return explained([&] { return channel_->receiveReply(); });
    }

private:
    template <class Action>
    std::invoke_result_t<Action> explained(const Action& action) {
        try {
            return action();
        } catch (const ChannelClosed&) {
            throw DeviceError(child_.postMortem());
        } catch (const std::exception& error) {
            throw DeviceError(error.what());
        }
    }

    ChildProcess child_;
    std::unique_ptr<Channel> channel_;
};

}  // namespace

std::unique_ptr<WorkerLink> spawnWorker(const Path& program, const std::vector<std::string>& arguments,
                                        std::chrono::milliseconds patience) {
#ifdef SIGPIPE
    // Writing to a dead worker must fail, and not end the host.
    std::signal(SIGPIPE, SIG_IGN);
#endif
    try {
        return std::make_unique<ProcessLink>(program, arguments, patience);
    } catch (const process::process_error& error) {
        throw DeviceError(fmt::format("cannot start {} ({}); it is installed beside drawbench", program.string(),
                                      error.code().message()));
    }
}

Path programFolder() {
    return boost::dll::program_location().parent_path().native();
}

bool stderrIsTerminal() {
    return isatty(2) != 0;
}

}  // namespace drawbench
