// Serialises messages with cereal. Only channel.cpp should include this.
#pragma once

#include <cereal/archives/binary.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/variant.hpp>
#include <set>
#include <span>
#include <sstream>

#include "protocol/asset_cache.h"
#include "protocol/messages.h"

namespace drawbench {

static_assert(std::endian::native == std::endian::little, "plain structs cross as their bytes");

template <class Value>
concept Plain = std::is_aggregate_v<Value> && std::is_trivially_copyable_v<Value>;

template <class Archive, Plain Value>
void serialize(Archive& archive, Value& value) {
    archive(cereal::binary_data(&value, sizeof value));
}

}  // namespace drawbench

// These replace cereal's own functions, which trust a list's length and assume that a bool's byte is 0 or 1.
namespace cereal {

inline void load(BinaryInputArchive& archive, bool& flag) {
    std::uint8_t byte = 0;
    archive(byte);
    flag = byte != 0;
}

template <class List>
concept Contiguous = std::same_as<List, std::string> || std::same_as<List, std::vector<typename List::value_type>>;

template <Contiguous List>
void save(BinaryOutputArchive& archive, const List& list) {
    using Item = List::value_type;
    archive(std::uint64_t{list.size()});
    if constexpr (drawbench::Plain<Item> || std::is_arithmetic_v<Item>) {
        archive(binary_data(list.data(), list.size() * sizeof(Item)));
    } else {
        for (const Item& item : list) archive(item);
    }
}

// A list grows as its items arrive, so a corrupt length runs into the end of the stream before it exhausts memory.
template <Contiguous List>
void load(BinaryInputArchive& archive, List& list) {
    using Item = List::value_type;
    std::uint64_t size = 0;
    archive(size);
    for (list.clear(); list.size() < size;) {
        const std::size_t done = list.size();
        list.resize(std::min<std::uint64_t>(size, done * 4 + 65536 / sizeof(Item) + 1));
        if constexpr (drawbench::Plain<Item> || std::is_arithmetic_v<Item>) {
            archive(binary_data(&list[done], (list.size() - done) * sizeof(Item)));
        } else {
            for (Item& item : std::span(list).subspan(done)) archive(item);
        }
    }
}

}  // namespace cereal

namespace drawbench {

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
MEMBERS(CullShaders, cells, firstPass, instances, sort)
MEMBERS(GroupPlan, path, placement, rules, motion, format, occluderDistance, testsOcclusion, streamBytes, shaders)
MEMBERS(PyramidPlan, fromDepth, fromLevels)
MEMBERS(BucketPlan, name, group, lod, pass, selection, isCard, needsFixedOrder, sortedRun, mesh, vertexShader,
        fragmentShader, state, textures, constants, varyingBytes, tally)
MEMBERS(PostPlan, vertexShader, fragmentShader, tally)
MEMBERS(Plan, target, options, lighting, frames, groups, buckets, post, shadowSize, pyramid, resetLists, tallyCount,
        computeTally)
MEMBERS(AndroidInfo, serial, model, abi, release, preset)
MEMBERS(DeviceInfo, index, name, type, driver, vulkanVersion, capabilities, android)
MEMBERS(Load, slot, plan)
MEMBERS(LoadYardsticks, vertexShader, fragmentShader)
MEMBERS(Capture, slot, frame, renderDocFile, readback)
MEMBERS(Survey, slot, frames, modelOfGroup)
MEMBERS(Surveyed, models)
MEMBERS(CountFrames, slot, frames)
MEMBERS(CountedFrames, counts, indicesDrawn)
MEMBERS(Block, slot, phase, frames)
MEMBERS(RunBlocks, blocks)
MEMBERS(Devices, list)
MEMBERS(Loaded, setupMs, gpuMemoryBytes, compilerStatistics)
MEMBERS(Captured, width, height, pixels, counts, indicesDrawn, pixelSum, pixelsCovered, saturated, tallies)
MEMBERS(ReadCounter, slot, frames)
MEMBERS(CounterInfo, name, obstacle, copyReading, idleBytesPerSecond, peakBytesPerSecond)
MEMBERS(BlockSamples, cpuMs, frameMs, gpuMs, cullMs, clocks, gpuClockMhz)
MEMBERS(PacedSecond, frames, conditions)
MEMBERS(Held, acquired, refused)
MEMBERS(Failure, kind, message)
MEMBERS(LogLine, text)
// NOLINTEND(bugprone-macro-parentheses)

// An asset is sent as its hash, followed by its bytes unless the other side has them.
struct Sender : cereal::BinaryOutputArchive {
    using BinaryOutputArchive::BinaryOutputArchive;

    std::map<std::shared_ptr<const void>, AssetHash> hashes;
    std::set<AssetHash> theyHave;
};

template <class Asset>
using AssetsByHash = std::map<AssetHash, std::shared_ptr<const Asset>>;

struct Receiver : cereal::BinaryInputArchive {
    using BinaryInputArchive::BinaryInputArchive;

    AssetCache cache;
    std::tuple<AssetsByHash<Mesh>, AssetsByHash<Texture>, AssetsByHash<Shader>, AssetsByHash<PlacedInstances>> assets;
};

template <class Asset>
void save(cereal::BinaryOutputArchive& archive, const std::shared_ptr<const Asset>& asset) {
    auto& sender = static_cast<Sender&>(archive);
    std::string bytes;
    AssetHash& hash = sender.hashes[asset];
    if (asset && hash == 0) {
        std::ostringstream stream;
        cereal::BinaryOutputArchive{stream}(*asset);
        bytes = stream.str();
        hash = hashOf(bytes);
        if (!sender.theyHave.insert(hash).second) bytes.clear();
    }
    archive(hash, bytes);
}

template <class Asset>
void load(cereal::BinaryInputArchive& archive, std::shared_ptr<const Asset>& asset) {
    auto& receiver = static_cast<Receiver&>(archive);
    AssetHash hash = 0;
    std::string bytes;
    archive(hash, bytes);
    if (hash == 0) return;
    auto& known = std::get<AssetsByHash<Asset>>(receiver.assets)[hash];
    if (!known) {
        if (!bytes.empty()) receiver.cache.store(hash, bytes);
        std::istringstream stream(bytes.empty() ? receiver.cache.load(hash) : bytes);
        auto decoded = std::make_shared<Asset>();
        cereal::BinaryInputArchive{stream}(*decoded);
        known = std::move(decoded);
    }
    asset = known;
}

}  // namespace drawbench
