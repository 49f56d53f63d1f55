// Android's reports on heat and battery. What a text lacks is left as it was.
#pragma once

#include "protocol/messages.h"

namespace drawbench {

// The temperature is the GPU's, else the skin's.
void readThermalService(const std::string& text, Conditions& conditions);
void readBatteryService(const std::string& text, Conditions& conditions);

}  // namespace drawbench
