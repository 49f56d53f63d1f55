#pragma once

#include "protocol/channel.h"

namespace drawbench {

// Answers requests until the host goes away or one fails. Returns the process's exit code.
int serve(Channel& channel, bool android);

}  // namespace drawbench
