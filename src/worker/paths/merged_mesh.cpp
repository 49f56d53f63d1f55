#include "worker/paths/merged_mesh.h"

#include <algorithm>

namespace drawbench {
namespace {

// Vertices are baked and uploaded in batches of this size, so that CPU memory never holds the whole merged mesh.
constexpr std::size_t kBatchVertices = 1 << 16;

uint copiesThatFit(const Device& device, const Mesh& mesh) {
    const std::uint64_t bytes = std::min<std::uint64_t>(device.capabilities().maxAllocationBytes, 1ULL << 31) - 65536;
    const std::uint64_t vertices =
        std::min<std::uint64_t>(device.adapter().limits.maxDrawIndexedIndexValue, bytes / sizeof(Vertex));
    const std::uint64_t copies = std::min(vertices / mesh.vertices.size(), bytes / sizeof(uint) / mesh.indices.size());
    return std::max(1U, static_cast<uint>(copies));
}

}  // namespace

MergedMesh::MergedMesh(Device& device, const Mesh& mesh, const InstanceList& instances, std::span<const uint> order,
                       bool withOrigins, bool splitsPositions)
    : withOrigins_(withOrigins),
      splitsPositions_(splitsPositions),
      indicesPerCopy_(size32(mesh.indices)),
      copiesPerSheet_(copiesThatFit(device, mesh)) {
    for (std::size_t first = 0; first < order.size(); first += copiesPerSheet_) {
        const std::size_t count = std::min<std::size_t>(copiesPerSheet_, order.size() - first);
        sheets_.push_back(bake(device, mesh, instances, order.subspan(first, count)));
    }
}

MergedMesh::Sheet MergedMesh::bake(Device& device, const Mesh& mesh, const InstanceList& instances,
                                   std::span<const uint> order) const {
    const std::size_t vertexCount = order.size() * mesh.vertices.size();
    const auto allocate = [&](std::size_t bytes, VkBufferUsageFlags usage, const char* name) {
        return Buffer(device, bytes, usage, MemoryUse::Device, name);
    };
    Sheet sheet{
        {device, vertexCount, splitsPositions_, "merged vertices"},
        allocate(withOrigins_ ? vertexCount * sizeof(vec4) : 0, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, "merged origins"),
        allocate(order.size() * indicesPerCopy_ * sizeof(uint), VK_BUFFER_USAGE_INDEX_BUFFER_BIT, "merged indices")};

    std::vector<Vertex> vertices;
    std::vector<vec4> origins;
    std::vector<uint> indices;
    std::size_t uploadedCopies = 0;
    for (std::size_t copy = 0; copy < order.size(); ++copy) {
        const Transform transform = transformAt(instances, order[copy]);
        for (Vertex vertex : mesh.vertices) {
            vertex.position = transformPoint(transform, vertex.position);
            vertex.setNormal(transformNormal(transform, vertex.unitNormal()));
            vertices.push_back(vertex);
        }
        if (withOrigins_) origins.resize(vertices.size(), vec4(originOf(transform), scaleOf(transform)));
        const auto base = static_cast<uint>(copy * mesh.vertices.size());
        for (const uint index : mesh.indices) indices.push_back(base + index);

        if (vertices.size() < kBatchVertices && copy + 1 < order.size()) continue;
        const auto flush = [&](const Buffer& buffer, auto& items, std::size_t perCopy) {
            buffer.upload(device, std::as_bytes(std::span(items)), uploadedCopies * perCopy * sizeof items[0]);
            items.clear();
        };
        sheet.vertices.upload(device, vertices, uploadedCopies * mesh.vertices.size());
        vertices.clear();
        flush(sheet.origins, origins, mesh.vertices.size());
        flush(sheet.indices, indices, indicesPerCopy_);
        uploadedCopies = copy + 1;
    }
    return sheet;
}

void MergedMesh::draw(Encoder& encoder, std::span<const CopyRange> ranges) const {
    for (auto [first, count] : ranges) {
        while (count > 0) {
            const Sheet& sheet = sheets_[first / copiesPerSheet_];
            encoder.bindVertices(sheet.vertices);
            if (withOrigins_) encoder.bindInstances(*sheet.origins);
            encoder.bindIndices(*sheet.indices, VK_INDEX_TYPE_UINT32);
            const uint within = first % copiesPerSheet_;
            const uint drawn = std::min(count, copiesPerSheet_ - within);
            encoder.draw(drawn * indicesPerCopy_, 1, within * indicesPerCopy_);
            first += drawn;
            count -= drawn;
        }
    }
}

}  // namespace drawbench
