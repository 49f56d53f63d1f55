#pragma once

#include "scene/instance_store.h"

namespace drawbench {

// Writes a cell's instances as the GPU stores them, and returns where they end.
std::byte* writeCell(const InstanceStore& store, const Cell& cell, InstanceFormat format, std::byte* target);

}  // namespace drawbench
