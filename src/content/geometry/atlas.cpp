#include "content/geometry/atlas.h"

#include <algorithm>
#include <array>

#include "base/error.h"

namespace drawbench {
namespace {

// Texels of repeated edge around each texture, so that the first three mip levels take nothing from a neighbour.
constexpr int kGutter = 8;

struct Slot {
    TextureSource Material::* source;
    // What a material without this texture samples.
    Rgba neutral;
};

const std::array kSlots{Slot{&Material::albedo, Rgba(255)}, Slot{&Material::normalMap, {128, 128, 255, 255}},
                        Slot{&Material::metallicRoughness, Rgba(255)}};

Material withoutNameAndTextures(Material material) {
    material.name.clear();
    for (const Slot& slot : kSlots) material.*slot.source = {};
    return material;
}

bool canPack(const Part& part) {
    return part.material.albedo.exists() && std::ranges::all_of(part.mesh->vertices, [](const Vertex& vertex) {
               return all(lessThan(abs(vertex.uv - 0.5F), vec2(0.501F)));
           });
}

struct Region {
    glm::ivec2 corner;
    glm::ivec2 size;
};

// Packs the regions in rows (shelf packing) into a roughly square atlas, and returns its size.
glm::ivec2 layOut(std::vector<Region>& cells) {
    const auto padded = [](glm::ivec2 size) { return (size + 3 * kGutter - 1) / kGutter * kGutter; };
    double area = 0;
    for (const Region& cell : cells) area += static_cast<double>(padded(cell.size).x) * padded(cell.size).y;
    glm::ivec2 sheet(0);
    glm::ivec2 next(0);
    for (Region& cell : cells) {
        if (next.x >= std::sqrt(area)) next = {0, sheet.y};
        cell.corner = next + kGutter;
        sheet = max(sheet, next + padded(cell.size));
        next.x += padded(cell.size).x;
    }
    if (std::max(sheet.x, sheet.y) > kMaxPictureSide) {
        throw InputError("the atlas would be {}x{}, over the limit of {}; use smaller textures", sheet.x, sheet.y,
                         kMaxPictureSide);
    }
    return sheet;
}

Part pack(const std::vector<const Part*>& parts, const PictureReader& pictureOf) {
    std::vector<Region> cells;
    cells.reserve(parts.size());
    for (const Part* part : parts) cells.push_back({{}, pictureOf(part->material.albedo)->size()});
    const glm::ivec2 sheet = layOut(cells);

    Material material = parts.front()->material;
    for (const Slot& slot : kSlots) {
        std::shared_ptr<Picture> atlas;
        const bool srgb = (material.*slot.source).srgb;
        for (std::size_t index = 0; index < parts.size(); ++index) {
            const TextureSource& source = parts[index]->material.*slot.source;
            if (!source.exists()) continue;
            if (!atlas) atlas = std::make_shared<Picture>(sheet.x, sheet.y, slot.neutral);
            const auto [corner, size] = cells[index];
            const Picture picture = resized(*pictureOf(source), size, srgb);
            for (int y = -kGutter; y < size.y + kGutter; ++y) {
                for (int x = -kGutter; x < size.x + kGutter; ++x)
                    atlas->at(corner.x + x, corner.y + y) = picture.clamped(x, y);
            }
        }
        material.*slot.source = {.picture = atlas, .wrapU = Wrap::Clamp, .wrapV = Wrap::Clamp, .srgb = srgb};
    }

    auto mesh = std::make_shared<Mesh>();
    for (std::size_t index = 0; index < parts.size(); ++index) {
        Mesh moved = *parts[index]->mesh;
        for (Vertex& vertex : moved.vertices)
            vertex.uv = (vec2(cells[index].corner) + vertex.uv * vec2(cells[index].size)) / vec2(sheet);
        appendMesh(*mesh, moved);
    }
    return {mesh, material};
}

}  // namespace

Model packAtlases(const Model& model, const PictureReader& pictureOf) {
    std::vector<std::vector<const Part*>> families;
    for (const Part& part : model.parts) {
        const auto family = std::ranges::find_if(families, [&](const auto& members) {
            return canPack(part) && canPack(*members[0]) &&
                   withoutNameAndTextures(members[0]->material) == withoutNameAndTextures(part.material);
        });
        (family != families.end() ? *family : families.emplace_back()).push_back(&part);
    }
    Model packed;
    for (const auto& family : families)
        packed.parts.push_back(family.size() == 1 ? *family[0] : pack(family, pictureOf));
    return packed;
}

}  // namespace drawbench
