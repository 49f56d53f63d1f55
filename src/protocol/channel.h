// The connection between host and worker: typed messages over a pair of byte streams.
#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>

#include "protocol/asset_cache.h"
#include "protocol/messages.h"

namespace drawbench {

// A pair of byte streams. Both calls block, and return the bytes moved: 0 once the other side has gone.
class Transport {
public:
    virtual ~Transport() = default;
    virtual std::size_t read(std::span<char> bytes) = 0;
    virtual std::size_t write(std::span<const char> bytes) = 0;
};

// A hash of the files that the worker is built from. Host and worker compare it, so a stale worker never measures.
std::uint32_t workerSourceHash();

class ChannelClosed : public std::runtime_error {
public:
    ChannelClosed() : std::runtime_error("the other side has gone") {}
};

// Messages over a transport. Construction exchanges source hashes and throws if they differ; every call may throw
// ChannelClosed. An asset is sent the first time that a message uses it, unless the other side's cache has it.
class Channel {
public:
    explicit Channel(Transport& transport, const AssetCache& cache = AssetCache());
    ~Channel();

    void send(const Request& request);
    void send(const Reply& reply);
    Request receiveRequest();
    Reply receiveReply();

private:
    struct Archives;
    std::unique_ptr<Archives> archives_;
};

}  // namespace drawbench
