#include "worker/paths/indirect/chunk.h"

#include <algorithm>

#include "worker/paths/indirect/cell_format.h"
#include "worker/paths/instance_window.h"

namespace drawbench {
namespace {

// The most cells that a chunk may hold. It assumes that every instance is visible in every LOD, so that the visible
// lists fit too.
uint mostCells(const Device& device, const GroupPlan& group, uint lodCount) {
    const VkPhysicalDeviceLimits& limits = device.adapter().limits;
    const VkDeviceSize range =
        std::min<VkDeviceSize>(limits.maxStorageBufferRange, device.capabilities().maxAllocationBytes);
    const std::size_t listed = bytesOf(group.listFormat()) * lodCount + (group.shaders.firstPass ? sizeof(uint) : 0);
    // A sort rounds its length up to a power of two.
    const uint workgroups =
        group.shaders.sort ? std::bit_floor(limits.maxComputeWorkGroupCount[0]) : limits.maxComputeWorkGroupCount[0];
    return static_cast<uint>(
        std::min<VkDeviceSize>(workgroups, range / kMaxCellInstances / std::max(listed, bytesOf(group.format))));
}

bool canJoin(const Chunk& chunk, const GroupPlan& group) {
    return !chunk.stream && chunk.firstGroup().shaders == group.shaders && chunk.firstGroup().format == group.format &&
           chunk.slices.size() < kMaxChunkGroups;
}

void append(Chunk& chunk, Slice slice) {
    if (!chunk.slices.empty()) {
        const Slice& last = chunk.slices.back();
        slice.firstInstance = static_cast<uint>(alignUp(last.firstInstance + last.instanceCount(), kWindowAlignment));
    }
    chunk.bounds.include(boundsOf(slice.cells));
    chunk.cellCount += size32(slice.cells);
    chunk.slices.push_back(std::move(slice));
}

// Uploads a batch of cells at a time, so that CPU memory never holds a second copy of all the instances.
void uploadInstances(Device& device, const Slice& slice, const Buffer& buffer) {
    constexpr std::size_t kBatchCells = 1024;
    const InstanceFormat format = slice.group->format;
    std::vector<std::byte> batch(std::min(kBatchCells, slice.cells.size()) * kMaxCellInstances * bytesOf(format));
    VkDeviceSize offset = slice.firstInstance * bytesOf(format);
    for (std::span<const Cell> rest = slice.cells; !rest.empty();) {
        const std::size_t count = std::min(kBatchCells, rest.size());
        std::byte* end = batch.data();
        for (const Cell& cell : rest.first(count)) end = writeCell(*slice.store, cell, format, end);
        const std::span<const std::byte> bytes(batch.data(), end);
        buffer.upload(device, bytes, offset);
        offset += bytes.size();
        rest = rest.subspan(count);
    }
}

void upload(Device& device, Chunk& chunk) {
    const Slice& last = chunk.slices.back();
    chunk.instances = {device, (last.firstInstance + last.instanceCount()) * bytesOf(chunk.firstGroup().format),
                       kInstanceUsage, MemoryUse::Device, "instances"};
    std::vector<Cell> cells;
    for (uint place = 0; place < chunk.slices.size(); ++place) {
        const Slice& slice = chunk.slices[place];
        uploadInstances(device, slice, chunk.instances);
        for (const Cell& cell : slice.cells) {
            cells.push_back({cell.low, cell.first - slice.cells[0].first + slice.firstInstance, cell.high,
                             cell.count | place << kCellGroupShift});
        }
    }
    if (!chunk.firstGroup().shaders.instances) return;
    for (uint first = 0; first < chunk.cellCount; first += kCellGroupSize) {
        const Box region = boundsOf(std::span(cells).subspan(first, std::min(kCellGroupSize, chunk.cellCount - first)));
        cells.push_back({region.low, 0, region.high, 0});
    }
    chunk.cells = uploadBuffer(device, cells, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, "cells");
}

}  // namespace

std::deque<Chunk> loadChunks(Loader& loader, const Plan& plan) {
    uint lodCount = 1;
    for (const GroupPlan& group : plan.groups) lodCount = std::max(lodCount, group.rules.lodCount);
    std::deque<Chunk> chunks;
    for (const GroupPlan& group : plan.groups) {
        if (group.path != PathKind::Indirect) continue;
        const auto store = loader.store(group);
        if (group.streamBytes > 0) {
            append(chunks.emplace_back(), {&group, store, store->cells()});
            chunks.back().stream = std::make_unique<CellStream>(loader, plan, group);
            continue;
        }
        const uint most = mostCells(loader.device(), group, lodCount);
        for (std::span<const Cell> rest = store->cells(); !rest.empty();) {
            // A group that one chunk can hold is not split.
            const auto open = std::ranges::find_if(chunks, [&](const Chunk& chunk) {
                return canJoin(chunk, group) && chunk.cellCount + rest.size() <= most;
            });
            const std::size_t count = std::min<std::size_t>(most, rest.size());
            append(open != chunks.end() ? *open : chunks.emplace_back(), {&group, store, rest.first(count)});
            rest = rest.subspan(count);
        }
    }
    for (Chunk& chunk : chunks) {
        if (!chunk.stream) upload(loader.device(), chunk);
    }
    return chunks;
}

}  // namespace drawbench
