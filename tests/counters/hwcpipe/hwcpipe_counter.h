// These three headers stand in for Arm's libGPUCounters, under its own names.
#pragma once

// NOLINTNEXTLINE(readability-identifier-naming)
enum hwcpipe_counter { MaliExtBusRdBy, MaliExtBusWrBy };
