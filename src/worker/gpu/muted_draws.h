// Keeps draws from the driver while frames are recorded only to be counted.
#pragma once

#include <utility>

#include "worker/gpu/device.h"

namespace drawbench {

// Makes one of volk's function pointers do nothing for as long as this lives.
template <auto& command>
class Muted {
public:
    Muted() = default;
    Muted(const Muted&) = delete;
    Muted& operator=(const Muted&) = delete;
    ~Muted() { command = real_; }

private:
    std::remove_reference_t<decltype(command)> real_ = std::exchange(command, [](auto...) {});
};

// A long path can have millions of draws, and a driver or the validation layer takes microseconds for each. Muting the
// pointers saves that time and adds no test to the timed code. Dispatches are muted too, since they need the bindings.
struct MutedDraws {
    Muted<vkCmdBindDescriptorSets> bindSets;
    Muted<vkCmdPushConstants> pushConstants;
    Muted<vkCmdDraw> draw;
    Muted<vkCmdDrawIndexed> drawIndexed;
    Muted<vkCmdDrawIndexedIndirect> drawIndexedIndirect;
    Muted<vkCmdDispatch> dispatch;
    Muted<vkCmdDispatchIndirect> dispatchIndirect;
};

}  // namespace drawbench
