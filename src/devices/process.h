// The host's system calls.
#pragma once

#include <chrono>

#include "base/files.h"
#include "devices/worker.h"

namespace drawbench {

// Starts a program that speaks the protocol on its standard streams. No shell is involved. A worker that is silent for
// `patience` is killed.
std::unique_ptr<WorkerLink> spawnWorker(const Path& program, const std::vector<std::string>& arguments,
                                        std::chrono::milliseconds patience = std::chrono::minutes(10));

// The folder of the running program.
Path programFolder();

bool stderrIsTerminal();

}  // namespace drawbench
