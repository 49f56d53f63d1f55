// The worker's own messages, which go to the host's log.
#pragma once

#include <string>

#include "protocol/channel.h"

namespace drawbench {

// While a HostLog exists, logToHost() sends its lines over this channel.
class HostLog {
public:
    explicit HostLog(Channel& channel);
    HostLog(const HostLog&) = delete;
    HostLog& operator=(const HostLog&) = delete;
    ~HostLog();
};

// Call it on the thread that serves requests, and never in a timed frame. A line is sent at once, so one that comes
// before a call into the driver is in the log even if that call crashes.
void logToHost(std::string text);

}  // namespace drawbench
