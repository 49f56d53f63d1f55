// What `devices` prints.
#pragma once

#include <vector>

#include "protocol/device_info.h"
#include "protocol/messages.h"

namespace drawbench {

struct ListedDevice {
    DeviceInfo info;
    // Why it cannot be used, and the remedy; empty when it can be.
    std::string obstacle;
    CounterInfo counter;
};

std::string formatDeviceList(const std::vector<ListedDevice>& devices);
std::string formatDeviceListAsJson(const std::vector<ListedDevice>& devices);

}  // namespace drawbench
