#include "worker/paths/indirect/visible_lists.h"

#include <algorithm>

namespace drawbench {
namespace {

// This many records make an offset that every device allows a storage buffer. One such block comes before the draws,
// and holds the instance pass's VkDispatchIndirectCommand.
constexpr uint kRecordAlignment = 256 / sizeof(DrawRecord);

// Up to this many cells, the cell pass is skipped and each workgroup tests its own cell. That costs less than the pass
// and its barrier, which take 6 us on an H200.
constexpr uint kMostCellsInOnePass = 1024;

}  // namespace

VisibleLists::VisibleLists(Loader& loader, const Plan& plan, const Chunk& chunk, std::span<const Source* const> sources,
                           std::span<const DrawRecord> meshes, std::vector<DrawRecord>& records)
    : plan_(plan),
      chunk_(chunk),
      layout_(*loader.layouts().compute),
      hasCellPass_(chunk.firstGroup().shaders.cells && mostCells() > kMostCellsInOnePass),
      cellSet_(loader.device(), loader.layouts().cull),
      instanceSet_(loader.device(), loader.layouts().cull) {
    Device& device = loader.device();
    std::vector<GroupConstants> groups;
    groups.reserve(sources.size());
    for (uint slice = 0; slice < sources.size(); ++slice) groups.push_back(addLists(sources[slice], slice));
    if (chunk.firstGroup().shaders.instances) {
        const VkDeviceSize lodChoices =
            chunk.firstGroup().shaders.firstPass ? sizeof(uint) * plan.options.workgroupSize * mostCells() : 0;
        const VkDeviceSize bytes = listed_ * bytesOf(chunk.firstGroup().listFormat()) + lodChoices;
        if (bytes > device.adapter().limits.maxStorageBufferRange)
            throw TooLarge("the visible instances of one streamed layer are over this device's limit for a buffer");
        visible_ = {device, bytes, kInstanceUsage, MemoryUse::Device, "visible instances"};
    }
    if (hasCellPass_)
        survivingCells_ = {device, mostCells() * sizeof(Cell), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, MemoryUse::Device,
                           "visible cells"};
    addWindows(loader);
    addRecords(groups, sources, meshes, records);
    if (chunk.firstGroup().shaders.instances)
        groups_ = uploadBuffer(device, groups, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, "groups");
}

GroupConstants VisibleLists::addLists(const Source* source, uint slice) {
    if (source == nullptr) return {};
    selection_ = source->selection;
    const Slice& part = chunk_.slices[slice];
    const uint firstList = size32(lists_);
    if (!chunk_.firstGroup().shaders.instances) {
        lists_.push_back({slice, part.firstInstance, part.instanceCount()});
        return {};
    }
    const auto capacity =
        static_cast<uint>(alignUp(visibleCapacity(plan_, *source, *part.store, part.cells), kWindowAlignment));
    for (uint lod = 0; lod < source->rules.lodCount; ++lod)
        lists_.push_back({slice, std::exchange(listed_, listed_ + capacity), capacity, lod});
    for (const uint index : source->buckets) {
        const BucketPlan& bucket = plan_.buckets[index];
        List& list = lists_[firstList + bucket.lod];
        list.sorted = list.sorted || (isSorted(bucket, plan_.options) && capacity > 0);
        list.farFirst = list.farFirst || bucket.sortedRun != 0;
    }
    return {.rules = source->rules,
            .motion = part.group->motion,
            .firstListed = lists_[firstList].start,
            .capacity = capacity,
            .testsOcclusion = part.group->testsOcclusion && selection_ == Selection::Camera ? 1U : 0U};
}

// A multi-draw finds each list by its firstInstance. Without that feature, each needs a binding of its own.
void VisibleLists::addWindows(const Loader& loader) {
    const Buffer& buffer = chunk_.firstGroup().shaders.instances ? visible_ : chunk_.instances;
    const VkDeviceSize stride = bytesOf(chunk_.firstGroup().listFormat());
    if (plan_.options.multiDraw) windows_.emplace_back(loader, plan_.options.fetch, buffer, 0, buffer.size());
    for (List& list : lists_) {
        if (!plan_.options.multiDraw)
            windows_.emplace_back(loader, plan_.options.fetch, buffer, list.capacity > 0 ? list.start * stride : 0,
                                  list.capacity * stride);
        list.window = &windows_.back();
    }
}

void VisibleLists::addRecords(std::span<GroupConstants> groups, std::span<const Source* const> sources,
                              std::span<const DrawRecord> meshes, std::vector<DrawRecord>& records) {
    const VkDispatchIndirectCommand noCells{0, 1, 1};
    records.push_back({noCells.x, noCells.y, noCells.z});
    records.resize(firstRecord_ = static_cast<uint>(alignUp(records.size(), kRecordAlignment)));
    // No list uses record 0, because an index of 0 ends a chain.
    records.emplace_back();

    std::map<uint, List*> listOfBucket;
    for (List& list : lists_) {
        for (const uint bucket : sources[list.slice]->buckets) {
            if (plan_.buckets[bucket].lod == list.lod) listOfBucket[bucket] = &list;
        }
    }
    const auto add = [&](List& list, DrawRecord draw) {
        const uint index = size32(records) - firstRecord_;
        draw.instanceCount = chunk_.firstGroup().shaders.instances ? 0 : list.capacity;
        draw.firstInstance = plan_.options.multiDraw ? list.start : 0;
        if (list.head != 0) draw.next = std::exchange(records[firstRecord_ + list.head].next, index);
        groups[list.slice].heads[list.lod / 4][static_cast<int>(list.lod % 4)] |= list.head != 0 ? kHasChain : index;
        list.head = list.head != 0 ? list.head : index;
        records.push_back(draw);
    };
    for (const auto& [bucket, list] : listOfBucket) {
        draws_.push_back({bucket, size32(records), list->window});
        add(*list, meshes[bucket]);
    }
    for (List& list : lists_) {
        if (list.head == 0) add(list, {});
    }
    recordCount_ = size32(records) - firstRecord_;
    records.resize(alignUp(records.size(), kRecordAlignment));
}

void VisibleLists::connect(const Buffer& records) {
    records_ = *records;
    if (!chunk_.firstGroup().shaders.instances) return;
    const Buffer& cells = chunk_.stream ? chunk_.stream->cells() : chunk_.cells;
    instanceSet_.write(0, (chunk_.stream ? chunk_.stream->instances() : chunk_.instances).whole());
    instanceSet_.write(1, (hasCellPass_ ? survivingCells_ : cells).whole());
    instanceSet_.write(2, {records_, firstRecord_ * sizeof(DrawRecord), recordCount_ * sizeof(DrawRecord)});
    instanceSet_.write(3, visible_.whole());
    instanceSet_.write(4, groups_.whole());
    if (!hasCellPass_) return;
    cellSet_.write(1, cells.whole());
    cellSet_.write(
        2, {records_, (firstRecord_ - kRecordAlignment) * sizeof(DrawRecord), sizeof(VkDispatchIndirectCommand)});
    cellSet_.write(3, survivingCells_.whole());
    cellSet_.write(4, groups_.whole());
}

bool VisibleLists::mayBeVisible(const CameraFrame& camera) const {
    return boxDepthInView(viewFor(selection_, camera), chunk_.bounds.low, chunk_.bounds.high, 1) >= 0;
}

ShaderRef VisibleLists::shaderFor(CullStage stage) const {
    const CullShaders& shaders = chunk_.firstGroup().shaders;
    switch (stage) {
        case CullStage::Cells:
            return hasCellPass_ ? shaders.cells : nullptr;
        case CullStage::FirstPass:
            return shaders.firstPass;
        case CullStage::Sort:
            return std::ranges::any_of(lists_, &List::sorted) ? shaders.sort : nullptr;
        default:
            return shaders.instances;
    }
}

void VisibleLists::dispatch(VkCommandBuffer commands, CullStage stage) const {
    const bool cells = stage == CullStage::Cells;
    bindForCompute(commands, layout_, kCullSet, cells ? *cellSet_ : *instanceSet_);
    if (stage == CullStage::Sort) {
        sort(commands);
        return;
    }
    const CellStream* stream = chunk_.stream.get();
    const bool fromSurvivors = hasCellPass_ && !cells;
    const CullConstants constants{
        .firstCell = stream != nullptr && !fromSurvivors ? stream->firstCell() : 0,
        .cellCount = stream != nullptr ? stream->cellCount() : chunk_.cellCount,
        .firstRegion = stream != nullptr ? 0 : chunk_.cellCount,
        .testsCell = chunk_.firstGroup().shaders.cells && !hasCellPass_ ? 1U : 0U,
        .firstLodChoice = static_cast<uint>(listed_ * bytesOf(chunk_.firstGroup().listFormat()) / sizeof(uint)),
        .pixelsWide = plan_.target.width,
        .pixelsHigh = plan_.target.height,
        .eyes = plan_.target.views()};
    pushForCompute(commands, layout_, constants);
    if (fromSurvivors) {
        vkCmdDispatchIndirect(commands, records_, (firstRecord_ - kRecordAlignment) * sizeof(DrawRecord));
    } else {
        vkCmdDispatch(commands,
                      cells ? (constants.cellCount + kCellGroupSize - 1) / kCellGroupSize : constants.cellCount, 1, 1);
    }
}

// All lists take each step of the bitonic sort together, and share its barrier. Steps are recorded for a list's
// capacity, and those past its actual length do nothing.
void VisibleLists::sort(VkCommandBuffer commands) const {
    uint longest = kSortBlock;
    for (const List& list : lists_) longest = std::max(longest, list.sorted ? std::bit_ceil(list.capacity) : 0);
    for (uint merged = kSortBlock; merged <= longest; merged *= 2) {
        for (uint height = merged; height >= kSortBlock; height /= 2) {
            if (merged > kSortBlock) barrier(commands, kComputeWork, kComputeWork);
            for (const List& list : lists_) {
                const uint padded = std::max(kSortBlock, std::bit_ceil(list.capacity));
                if (!list.sorted || merged > padded) continue;
                pushForCompute(commands, layout_,
                               SortConstants{list.head, list.start, list.slice, height, height == merged ? 1U : 0U,
                                             list.farFirst ? 1U : 0U});
                vkCmdDispatch(commands, padded / kSortBlock, 1, 1);
            }
        }
    }
}

std::uint64_t VisibleLists::instancesIn(std::span<const DrawRecord> records) const {
    std::uint64_t count = 0;
    for (const List& list : lists_) {
        const uint length = records[firstRecord_ + list.head].instanceCount;
        if (length > list.capacity) throw std::runtime_error("a visible list overflowed");
        count += length;
    }
    return count;
}

std::uint64_t VisibleLists::bytesToCull(const CameraFrame& camera, std::uint64_t survivors) const {
    const GroupPlan& kind = chunk_.firstGroup();
    if (!kind.shaders.instances) return 0;
    std::uint64_t bytes = survivors * bytesOf(kind.listFormat());
    const std::uint64_t stored = bytesOf(kind.format) * (kind.shaders.firstPass ? 2 : 1);
    for (uint index = 0; index < chunk_.slices.size(); ++index) {
        if (std::ranges::count(lists_, index, &List::slice) == 0) continue;
        const Slice& slice = chunk_.slices[index];
        for (const Cell& cell : slice.cells) {
            if (!kind.shaders.cells ||
                boxMayBeVisible(viewFor(selection_, camera), slice.group->rulesFor(selection_), cell.low, cell.high))
                bytes += sizeof cell + cell.count * stored;
        }
    }
    return bytes;
}

}  // namespace drawbench
