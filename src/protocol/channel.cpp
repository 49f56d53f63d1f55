#include "protocol/channel.h"

#include <array>
#include <istream>

#include "protocol/encoding.h"

namespace drawbench {
namespace {

class TransportBuffer final : public std::streambuf {
public:
    explicit TransportBuffer(Transport& transport) : transport_(transport) { resetOutput(); }

    void flush() {
        for (std::span<const char> rest(pbase(), pptr()); !rest.empty();)
            rest = rest.subspan(bytesOrThrow(transport_.write(rest)));
        resetOutput();
    }

protected:
    int_type underflow() override {
        setg(input_.data(), input_.data(), input_.data() + bytesOrThrow(transport_.read(input_)));
        return traits_type::to_int_type(input_[0]);
    }

    int_type overflow(int_type next) override {
        flush();
        return sputc(traits_type::to_char_type(next));
    }

private:
    static std::size_t bytesOrThrow(std::size_t bytes) {
        if (bytes == 0) throw ChannelClosed();
        return bytes;
    }

    void resetOutput() { setp(output_.data(), output_.data() + output_.size()); }

    Transport& transport_;
    std::array<char, 65536> input_{};
    std::array<char, 65536> output_{};
};

}  // namespace

// The archives live as long as the channel, because they remember which assets have been sent.
struct Channel::Archives {
    explicit Archives(Transport& transport) : buffer(transport) {}

    template <class Message>
    void send(const Message& message) {
        output(message);
        buffer.flush();
    }

    template <class Message>
    Message receive() {
        Message message{};
        input(message);
        return message;
    }

    TransportBuffer buffer;
    std::iostream stream{&buffer};
    Receiver input{stream};
    Sender output{stream};
};

Channel::Channel(Transport& transport, const AssetCache& cache) : archives_(std::make_unique<Archives>(transport)) {
    archives_->send(workerSourceHash());
    if (archives_->receive<std::uint32_t>() != workerSourceHash()) {
        throw std::runtime_error(
            "drawbench and drawbench-worker are from different sources; install them together, and for Android run "
            "scripts/build-android again");
    }
    archives_->input.cache = cache;
    archives_->send(cache.pruneAndList());
    const auto theirs = archives_->receive<std::vector<AssetHash>>();
    archives_->output.theyHave.insert(theirs.begin(), theirs.end());
}

Channel::~Channel() = default;

void Channel::send(const Request& request) {
    archives_->send(request);
}

void Channel::send(const Reply& reply) {
    archives_->send(reply);
}

Request Channel::receiveRequest() {
    return archives_->receive<Request>();
}

Reply Channel::receiveReply() {
    return archives_->receive<Reply>();
}

}  // namespace drawbench
