#include "worker/host_log.h"

namespace drawbench {
namespace {

Channel* toHost = nullptr;

}  // namespace

HostLog::HostLog(Channel& channel) {
    toHost = &channel;
}

HostLog::~HostLog() {
    toHost = nullptr;
}

void logToHost(std::string text) {
    try {
        if (toHost != nullptr) toHost->send(Reply(LogLine{std::move(text)}));
    } catch (const ChannelClosed&) {
        // The caller may be putting a device's settings back, which must go on without a host.
        toHost = nullptr;
    }
}

}  // namespace drawbench
