#include "content/scene.h"

#include "base/error.h"
#include "base/text.h"
#include "scenario/read_scenario.h"

namespace drawbench {
namespace {

class LayerBuilder {
public:
    LayerBuilder(const Layer& layer, const Path& folder, Library& library)
        : layer_(layer),
          folder_(folder),
          library_(library),
          key_("layers." + layer.name),
          materialNames_(layer.lods.size()) {}

    void addTo(Scene& scene) {
        const std::vector<PlacedModel> placed = placeModels();
        for (const PlacedModel& model : placed) {
            scene.items.push_back(buildItem(model));
            scene.bounds.include(worldBounds(boundsOf(*model.model), model.placement));
            scene.instances += countOf(model.placement);
            for (const Part& part : scene.items.back().lods[0].parts)
                scene.triangles += countOf(model.placement) * (part.mesh->indices.size() / 3);
        }
        if (placed.empty()) return;
        std::set<std::string> anywhere;
        for (std::size_t lod = 0; lod < layer_.lods.size(); ++lod) {
            requireMaterials(layer_.lods[lod].materials, materialNames_[lod]);
            anywhere.insert(materialNames_[lod].begin(), materialNames_[lod].end());
        }
        requireMaterials(layer_.materials, anywhere);
    }

private:
    MeshSource meshOfRows(const std::string& name, const TablePlacement& table) const {
        if (name.empty() && layer_.mesh) return *layer_.mesh;
        if (name.empty())
            throw InputError("{}: a row of {} names no model; add `mesh` to the layer", key_, table.file.path.string());
        if (layer_.models.contains(name)) return layer_.models.at(name);
        return meshNamed(name, folder_,
                         fmt::format("{}: model \"{}\" is not in `models`, so it is a file", table.file.key, name));
    }

    std::vector<PlacedModel> placeModels() const {
        if (const auto* table = std::get_if<TablePlacement>(&layer_.placement)) {
            std::vector<PlacedModel> placed;
            for (const auto& [name, rows] : library_.table(*table)->rows) {
                std::ranges::copy(*library_.placeRows(*table, name, library_.model(meshOfRows(name, *table))),
                                  std::back_inserter(placed));
            }
            return placed;
        }
        const MeshSource mesh = layer_.mesh.value_or(GeneratedMesh{});
        if (layer_.level) return *library_.level(std::get<FileRef>(mesh));
        return {{"", library_.model(mesh), std::get<Recipe>(layer_.placement)}};
    }

    // The layer's overrides are already baked into the billboard, so they must not replace its textures or colour.
    Model billboardOf(const Model& source) const {
        Part card = *library_.billboard(source);
        const Material baked = card.material;
        MaterialOverrides{layer_.materials.all}.applyTo(card.material);
        card.material.albedo = baked.albedo;
        card.material.color = baked.color;
        card.material.atlasCells = vec2(1);
        card.material.normalMap = baked.normalMap;
        card.material.metallicRoughness = baked.metallicRoughness;
        if (!card.material.isCard()) card.material.alpha = baked.alpha;
        MaterialOverrides{{}, layer_.materials.named}.applyTo(card.material);
        return {{card}};
    }

    Model buildLod(const Model& base, std::size_t index, const Box& box) {
        const Lod& lod = layer_.lods[index];
        Model model = lod.mesh ? *library_.model(*lod.mesh) : base;
        for (Part& part : model.parts) layer_.materials.applyTo(part.material);
        if (lod.billboard) model = billboardOf(model);
        for (Part& part : model.parts) {
            materialNames_[index].insert(part.material.name);
            lod.materials.applyTo(part.material);
            if (part.material.atlasCells != vec2(1) && (part.material.trim || layer_.atlas)) {
                throw InputError(
                    "{}: `atlas_cells` shows each instance another part of the texture, so it cannot go with `trim` or "
                    "`atlas`",
                    key_);
            }
            part.mesh = library_.reducedMesh(part, lod.billboard ? 1 : lod.simplify);
        }
        std::erase_if(model.parts, [](const Part& part) { return part.mesh->indices.empty(); });
        if (layer_.atlas) model = at(key_ + ".atlas", [&] { return *library_.atlased(model); });
        if (!layer_.swaysVertices()) return model;
        for (Part& part : model.parts) {
            part.mesh =
                library_.swaying(part.mesh, layer_.wind.weightFromColor && !lod.billboard, {box.low.y, box.high.y});
        }
        return model;
    }

    SceneItem buildItem(const PlacedModel& placed) {
        const Box box = boundsOf(*placed.model);
        SceneItem item{.layer = &layer_,
                       .name = placed.name.empty() ? layer_.name : layer_.name + "/" + placed.name,
                       .placement = placed.placement,
                       .sphere = vec4(box.center(), 0)};
        // The bounds include the original mesh too, so that trimming and thinning do not move a LOD's threshold.
        enclose(*placed.model, item);
        for (std::size_t lod = 0; lod < layer_.lods.size(); ++lod) {
            enclose(item.lods.emplace_back(buildLod(*placed.model, lod, box)), item);
        }
        item.reach += layer_.wind.reach() + layer_.bendStrength;
        return item;
    }

    static void enclose(const Model& model, SceneItem& item) {
        for (const Part& part : model.parts) {
            if (part.material.vertexHook) item.reach = std::max(item.reach, part.material.hookReach);
            for (const Vertex& vertex : part.mesh->vertices) {
                item.height = std::max(item.height, std::abs(vertex.position.y));
                const vec3 offset = vertex.position - vec3(item.sphere);
                const float outward = length(vec2(offset.x, offset.z)) + part.material.billboardHalfWidth;
                item.sphere.w = std::max(item.sphere.w, length(vec2(outward, offset.y)));
            }
        }
    }

    static Box worldBounds(const Box& model, const Placement& placement) {
        Box world;
        const auto include = [&](const Transform& transform) {
            for (int corner = 0; corner < 8; ++corner) world.include(transformPoint(transform, model.corner(corner)));
        };
        const auto* recipe = std::get_if<Recipe>(&placement);
        if (recipe == nullptr || recipe->count <= kMaxCellInstances) {
            const auto placed = expand(placement);
            for (std::size_t index = 0; index < countOf(placed->instances); ++index)
                include(transformAt(placed->instances, index));
            return world;
        }
        const float scale = std::max(recipe->scaleRange.x, recipe->scaleRange.y);
        const vec3 farthest = glm::max(abs(model.low), abs(model.high));
        const vec2 half = halfExtent(*recipe) + scale * length(vec2(farthest.x, farthest.z));
        return {recipe->center + vec3(-half.x, std::min(0.0F, model.low.y * scale), -half.y),
                recipe->center + vec3(half.x, std::max(0.0F, model.high.y * scale), half.y)};
    }

    static void requireMaterials(const MaterialOverrides& overrides, const std::set<std::string>& names) {
        for (const auto& [name, edits] : overrides.named) {
            if (names.contains(name)) continue;
            throw InputError("{}.materials.{}: the model has no such material; {}", overrides.key, name,
                             suggest(name, {names.begin(), names.end()}));
        }
    }

    const Layer& layer_;
    const Path& folder_;
    Library& library_;
    std::string key_;
    // The names of the materials in each LOD.
    std::vector<std::set<std::string>> materialNames_;
};

}  // namespace

Scene buildScene(const Scenario& scenario, Library& library) {
    Scene scene;
    for (const Layer& layer : scenario.layers) LayerBuilder(layer, scenario.folder, library).addTo(scene);
    return scene;
}

}  // namespace drawbench
