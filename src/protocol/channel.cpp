#include "protocol/channel.h"

#include <array>
#include <cereal/archives/binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/memory.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <istream>
#include <ostream>

namespace drawbench {

static_assert(std::endian::native == std::endian::little, "plain structs cross as their bytes");

template <class Archive, class Plain>
    requires(std::is_aggregate_v<Plain> && std::is_trivially_copyable_v<Plain>)
void serialize(Archive& archive, Plain& value) {
    archive(cereal::binary_data(&value, sizeof value));
}

// The structured binding stops the build when a struct gains a member that is not listed.
#define MEMBERS(Type, ...)                          \
    template <class Archive>                        \
    void serialize(Archive& archive, Type& whole) { \
        auto& [__VA_ARGS__] = whole;                \
        archive(__VA_ARGS__);                       \
    }

// NOLINTBEGIN(bugprone-macro-parentheses)
MEMBERS(Mesh, vertices, indices)
MEMBERS(Texture, width, height, encoding, srgb, cube, levels)
MEMBERS(Shader, spirv)
MEMBERS(PlacedInstances, instances, runLengths)
MEMBERS(TextureBinding, binding, texture, sampler)
MEMBERS(GroupPlan, path, placement, rules, cullCells, cullInstances)
MEMBERS(BucketPlan, name, group, lod, sortedRun, mesh, vertexShader, fragmentShader, state, textures, constants)
MEMBERS(PostPlan, vertexShader, fragmentShader)
MEMBERS(Plan, target, options, lighting, frames, groups, buckets, post)
MEMBERS(DeviceInfo, index, name, type, driver, vulkanVersion, capabilities)
MEMBERS(Load, slot, plan)
MEMBERS(Capture, slot, frame, renderDocFile)
MEMBERS(Block, slot, phase, frames)
MEMBERS(RunBlocks, blocks)
MEMBERS(Devices, list)
MEMBERS(Loaded, setupMs, gpuMemoryBytes, compilerStatistics)
MEMBERS(Captured, width, height, pixels, counts)
MEMBERS(BlockSamples, cpuMs, frameMs, gpuMs, cullMs, clocks)
MEMBERS(Failure, message)
// NOLINTEND(bugprone-macro-parentheses)

namespace {

class TransportBuffer final : public std::streambuf {
public:
    explicit TransportBuffer(Transport& transport) : transport_(transport) { resetOutput(); }

    void flush() {
        for (std::span<const char> rest(pbase(), pptr()); !rest.empty();)
            rest = rest.subspan(moved(transport_.write(rest)));
        resetOutput();
    }

protected:
    int_type underflow() override {
        setg(input_.data(), input_.data(), input_.data() + moved(transport_.read(input_)));
        return traits_type::to_int_type(input_[0]);
    }

    int_type overflow(int_type next) override {
        flush();
        return sputc(traits_type::to_char_type(next));
    }

private:
    static std::size_t moved(std::size_t bytes) {
        if (bytes == 0) throw ChannelClosed();
        return bytes;
    }

    void resetOutput() { setp(output_.data(), output_.data() + output_.size()); }

    Transport& transport_;
    std::array<char, 65536> input_{};
    std::array<char, 65536> output_{};
};

}  // namespace

// The archives live as long as the channel, because they remember which shared pointers have crossed.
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
    cereal::BinaryInputArchive input{stream};
    cereal::BinaryOutputArchive output{stream};
};

Channel::Channel(Transport& transport) : archives_(std::make_unique<Archives>(transport)) {
    archives_->send(kProtocolVersion);
    if (archives_->receive<std::uint32_t>() != kProtocolVersion) {
        throw std::runtime_error("drawbench and drawbench-worker are from different versions; install them together");
    }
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
