#include "devices/process_link.h"

#include "base/log.h"
#include "base/text.h"

namespace drawbench {
namespace {

class ProcessLink final : public WorkerLink {
public:
    ProcessLink(std::unique_ptr<ChildProcess> child, std::function<void()> onFault)
        : child_(std::move(child)),
          onFault_(std::move(onFault)),
          channel_(explained([&] { return std::make_unique<Channel>(*child_); })) {}

    void send(const Request& request) override {
        explained([&] { channel_->send(request); });
    }
    Reply receive() override {
        for (;;) {
            Reply reply = explained([&] { return channel_->receiveReply(); });
            if (const auto* failure = std::get_if<Failure>(&reply))
                logLine("{}: {}", child_->label(), failure->message);
            const auto* line = std::get_if<LogLine>(&reply);
            if (line == nullptr) return reply;
            logLine("{}: {}", child_->label(), line->text);
        }
    }

private:
    // Turns a broken channel into a DeviceError that says what became of the worker.
    template <class Action>
    std::invoke_result_t<Action> explained(const Action& action) {
        throwIfInterrupted();
        try {
            return action();
        } catch (const ChannelClosed&) {
            const ChildProcess::Ending ending = child_->end(false);
            throwIfInterrupted();
            onFault_();
            const std::string what =
                ending.timedOut ? "the worker stopped answering and was ended" : "the worker crashed or was killed";
            const std::string_view said = trimmed(ending.errors);
            throw DeviceError(
                said.empty() ? what : fmt::format("{}; its last words: {}", what, said.substr(said.rfind('\n') + 1)),
                ending.timedOut ? FailureKind::Fault : FailureKind::WorkerDied);
        } catch (const std::exception& error) {
            throw DeviceError(error.what());
        }
    }

    std::unique_ptr<ChildProcess> child_;
    std::function<void()> onFault_;
    std::unique_ptr<Channel> channel_;
};

}  // namespace

std::unique_ptr<WorkerLink> spawnWorker(const Path& program, const std::vector<std::string>& arguments,
                                        Patience patience, std::function<void()> onFault) {
    return std::make_unique<ProcessLink>(ChildProcess::start(program, arguments, std::move(patience)),
                                         std::move(onFault));
}

}  // namespace drawbench
