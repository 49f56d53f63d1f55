// Parses Android's `dumpsys thermalservice` and `dumpsys battery`. Values that the text lacks are left unchanged.
#pragma once

#include "protocol/messages.h"

namespace drawbench {

// Takes the GPU's temperature, or the device's skin temperature if there is none.
void readThermalService(const std::string& text, Conditions& conditions);
void readBatteryService(const std::string& text, Conditions& conditions);

}  // namespace drawbench
