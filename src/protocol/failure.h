// Why something did not run on a device, as a value and as an exception. Code branches on the kind, and only people
// read the message. It is part of the protocol because the worker reports failures too.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>

namespace drawbench {

enum class FailureKind : std::uint32_t {
    // The device lacks a feature that the variant needs.
    Unsupported,
    // The variant's keys contradict each other, so no device can run it.
    Contradiction,
    // The variant's path cannot do what its other keys ask, on any device. That is a result when paths are compared.
    BeyondPath,
    // The variant was refused because it would need more memory than there is.
    TooLarge,
    // An allocation failed.
    OutOfMemory,
    // The worker's process crashed, or something else ended it.
    WorkerDied,
    // Any other fault of a device, a driver or a worker.
    Fault,
    // The user pressed Ctrl-C, or the link to the device was lost.
    Stopped,
};

struct Failure {
    FailureKind kind = FailureKind::Fault;
    std::string message;

    // A refused variant counts as skipped, not as failed, and the worker that refused it keeps running.
    bool isRefusal() const {
        return kind == FailureKind::Unsupported || kind == FailureKind::TooLarge || failsOnAnyDevice();
    }
    bool failsOnAnyDevice() const { return kind == FailureKind::Contradiction || kind == FailureKind::BeyondPath; }
};

class FailureException : public std::runtime_error {
public:
    FailureException(const std::string& message, FailureKind kind) : std::runtime_error(message), kind_(kind) {}

    Failure failure() const { return {kind_, what()}; }

private:
    FailureKind kind_;
};

// The device cannot run this variant, which is then skipped with a reason.
class Unsupported : public FailureException {
public:
    explicit Unsupported(const std::string& message, FailureKind kind = FailureKind::Unsupported)
        : FailureException(message, kind) {}
};

class Contradiction : public Unsupported {
public:
    explicit Contradiction(const std::string& message) : Unsupported(message, FailureKind::Contradiction) {}
};

class TooLarge : public Unsupported {
public:
    explicit TooLarge(const std::string& message) : Unsupported(message, FailureKind::TooLarge) {}
};

// A device, a driver or a worker is at fault: exit code 3.
class DeviceError : public FailureException {
public:
    explicit DeviceError(const std::string& message, FailureKind kind = FailureKind::Fault)
        : FailureException(message, kind) {}
};

// Nothing more can run, and what has finished is kept: exit code 3.
class Stopped : public FailureException {
public:
    explicit Stopped(const std::string& message) : FailureException(message, FailureKind::Stopped) {}
};

// Turns a Failure back into the exception of its kind.
[[noreturn]] inline void throwFailure(const Failure& failure) {
    if (failure.isRefusal()) throw Unsupported(failure.message, failure.kind);
    if (failure.kind == FailureKind::Stopped) throw Stopped(failure.message);
    throw DeviceError(failure.message, failure.kind);
}

}  // namespace drawbench
