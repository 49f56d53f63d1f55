#pragma once

// NOLINTBEGIN(readability-identifier-naming)
namespace hwcpipe {

inline bool present = true;

struct gpu {
    explicit gpu(int /*index*/) {}
    explicit operator bool() const { return present; }
};

}  // namespace hwcpipe
// NOLINTEND(readability-identifier-naming)
