#include "worker/system/device_lock.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "protocol/shell.h"
#include "worker/clock.h"
#include "worker/host_log.h"
#include "worker/system/shell.h"

namespace drawbench {
namespace {

// The host counts as gone after this long a silence. It sends a heartbeat every second, and a network link can die with
// no end-of-file.
constexpr int kSilenceMs = 10'000;

// The command that pauses a Quest's compositor. A pause lasts a minute at most, and 0 resumes at once.
std::string compositorPause(int milliseconds) {
    return "am broadcast -a com.oculus.vrruntimeservice.COMPOSITOR_SKIP_RENDERING --ei milliseconds " +
           std::to_string(milliseconds);
}
constexpr int kPauseMs = 60'000;

// The descriptor is never closed, so that the lock lasts until the process ends.
int openLock(const std::filesystem::path& file) {
    const int descriptor = open(file.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0600);
    if (descriptor < 0) throw std::runtime_error("cannot open " + file.string());
    return descriptor;
}

bool runAndLog(const std::string& command) {
    const bool succeeded = runShell(command).has_value();
    logToHost((succeeded ? "ran: " : "the device refused: ") + command);
    return succeeded;
}

// Changes to the device's settings, undone on destruction. Each one's undo command is first written to a script, which
// the next job runs if this one is killed.
class Changes {
public:
    explicit Changes(std::filesystem::path script) : script_(std::move(script)) { undo(); }
    Changes(const Changes&) = delete;
    Changes& operator=(const Changes&) = delete;
    // NOLINTNEXTLINE(bugprone-exception-escape): only running out of memory throws.
    ~Changes() { undo(); }

    void apply(const DeviceSettings& settings) {
        if (settings.fixedPerformance) {
            const std::string command = "cmd power set-fixed-performance-mode-enabled ";
            change(command + "true", command + "false");
        }
        if (settings.pausesCompositor && change(compositorPause(kPauseMs), compositorPause(0))) pausedAtMs_ = wallMs();
        if (settings.enableCounters) enableCounters();
        setLevel("debug.oculus.gpuLevel", settings.gpuLevel);
        setLevel("debug.oculus.cpuLevel", settings.cpuLevel);
        if (settings.keepAwake) {
            const std::string broadcast = "am broadcast -a com.oculus.vrpowermanager.";
            change(broadcast + "prox_close && input keyevent KEYCODE_WAKEUP", broadcast + "automation_disable");
        }
    }

    // Called on each heartbeat, to renew the compositor's pause before it runs out.
    void renew() {
        if (pausedAtMs_ && wallMs() - *pausedAtMs_ > kPauseMs * 0.75 && runShell(compositorPause(kPauseMs)))
            pausedAtMs_ = wallMs();
    }

    std::vector<std::string> refused;

private:
    void setLevel(const std::string& property, int level) {
        if (level < 0) return;
        std::string before = runShell("getprop " + property).value_or("");
        if (before.ends_with('\n')) before.pop_back();
        change("setprop " + property + " " + std::to_string(level), "setprop " + property + " " + shellQuoted(before));
    }

    void enableCounters() {
        const std::string file = "/sys/class/kgsl/kgsl-3d0/perfcounter";
        if (int on = 0; std::ifstream(file) >> on && on == 0) change("echo 1 >" + file, "echo 0 >" + file);
    }

    bool change(const std::string& command, const std::string& undoCommand) {
        undoCommands_.push_back(undoCommand);
        if (save() && runAndLog(command)) return true;
        refused.push_back(command);
        undoCommands_.pop_back();
        save();
        return false;
    }

    bool save() const {
        std::ofstream script(script_);
        for (const std::string& line : undoCommands_) script << line << '\n';
        return script.flush().good();
    }

    // What cannot be put back now is left for the next job to try.
    void undo() {
        undoCommands_.clear();
        std::ifstream script(script_);
        for (std::string line; std::getline(script, line);) {
            if (!runAndLog(line)) undoCommands_.push_back(line);
        }
        if (undoCommands_.empty()) {
            std::filesystem::remove(script_);
        } else {
            save();
        }
    }

    std::vector<std::string> undoCommands_;
    std::filesystem::path script_;
    std::optional<double> pausedAtMs_;
};

class TimeoutTransport final : public Transport {
public:
    explicit TimeoutTransport(Transport& streams) : streams_(streams) {}

    std::size_t read(std::span<char> bytes) override {
        pollfd input{STDIN_FILENO, POLLIN};
        return poll(&input, 1, kSilenceMs) > 0 ? streams_.read(bytes) : 0;
    }
    std::size_t write(std::span<const char> bytes) override { return streams_.write(bytes); }

private:
    Transport& streams_;
};

}  // namespace

int serveDeviceLock(Transport& streams, const std::filesystem::path& folder) {
    // Ignore these signals: a lost link also ends the input, and exiting that way restores the settings.
    for (const int signal : {SIGHUP, SIGPIPE}) std::signal(signal, SIG_IGN);
    // Jobs compete for "turn". Its holder also locks "alive", which its workers wait on in exitWithDeviceLock().
    const int turn = openLock(folder / "turn");
    const int alive = openLock(folder / "alive");
    std::optional<Changes> changes;
    try {
        TimeoutTransport host(streams);
        Channel channel(host);
        const HostLog log(channel);
        for (;;) {
            const Request request = channel.receiveRequest();
            const auto* hold = std::get_if<Hold>(&request);
            if (hold == nullptr) {
                changes.reset();
                flock(turn, LOCK_UN);
                channel.send(Reply(Held{}));
                break;
            }
            if (!changes && flock(turn, LOCK_EX | LOCK_NB) == 0) {
                flock(alive, LOCK_EX);
                changes.emplace(folder / "undo.sh").apply(hold->settings);
            }
            if (changes) changes->renew();
            channel.send(Reply(changes ? Held{true, changes->refused} : Held{}));
        }
    } catch (const ChannelClosed&) {
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}

void exitWithDeviceLock(const std::filesystem::path& folder) {
    std::thread([alive = openLock(folder / "alive")] {
        if (flock(alive, LOCK_SH) == 0) std::_Exit(EXIT_FAILURE);
    }).detach();
}

}  // namespace drawbench
