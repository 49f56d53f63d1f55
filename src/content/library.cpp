#include "content/library.h"

#include "base/error.h"
#include "base/text.h"
#include "content/generated/models.h"
#include "content/geometry/atlas.h"
#include "content/geometry/billboard.h"
#include "content/geometry/cards.h"
#include "content/geometry/transparency.h"
#include "content/geometry/trim.h"
#include "content/shaders/instrument.h"
#include "protocol/asset_cache.h"

namespace drawbench {
namespace {

template <class Action>
auto inFile(const FileRef& file, const Action& action) {
    return at(fmt::format("{}: {}", file.key, file.path.string()), action);
}

}  // namespace

std::string Library::read(const Path& file) {
    std::string bytes = readFile(file);
    const std::string hash = fmt::format("{:016x}", hashOf(bytes));
    const std::scoped_lock lock(recordsMutex_);
    fileHashes_[file.lexically_normal()] = hash;
    return bytes;
}

void Library::note(const Path& file, const std::string& text) {
    const std::scoped_lock lock(recordsMutex_);
    notes_.insert(fmt::format("{}: {}.", file.filename().string(), text));
}

std::map<Path, std::string> Library::fileHashes() const {
    const std::scoped_lock lock(recordsMutex_);
    return fileHashes_;
}

std::set<std::string> Library::notes() const {
    const std::scoped_lock lock(recordsMutex_);
    return notes_;
}

std::shared_ptr<const GltfScene> Library::gltf(const FileRef& file) {
    return gltfs_.get(file, [&] {
        GltfScene scene = inFile(file, [&] {
            if (extensionOf(file.path) != ".glb" && extensionOf(file.path) != ".gltf") {
                throw InputError(
                    "a mesh is a .glb or .gltf file, \"cube\", \"quad\", or like {{\"generate\": \"tree\"}}");
            }
            return loadGltf(file.path, [this](const Path& part) { return read(part); });
        });
        for (const std::string& text : scene.notes) note(file.path, text);
        return scene;
    });
}

ModelRef Library::model(const MeshSource& source) {
    return models_.get(source, [&] {
        const auto* file = std::get_if<FileRef>(&source);
        if (file == nullptr) return generateModel(std::get<GeneratedMesh>(source));
        const auto scene = gltf(*file);
        return inFile(*file, [&] { return flatten(*scene); });
    });
}

std::shared_ptr<const Library::PlacedModels> Library::level(const FileRef& file) {
    return levels_.get(file, [&] { return instancesOf(*gltf(file)); });
}

std::shared_ptr<const PlacementTable> Library::table(const TablePlacement& source) {
    return tables_.get(source, [&] {
        PlacementTable parsed =
            inFile(source.file, [&] { return parsePlacementTable(asText(read(source.file.path)), source.leftHanded); });
        if (!parsed.ignoredColumns.empty())
            note(source.file.path, "these columns are not read: " + join(parsed.ignoredColumns, ", "));
        return parsed;
    });
}

std::shared_ptr<const Library::PlacedModels> Library::placeRows(const TablePlacement& source, const std::string& name,
                                                                const ModelRef& model) {
    return placedRows_.get({source, name, model},
                           [&] { return placeModel(name, model, table(source)->rows.at(name), true); });
}

std::shared_ptr<const std::vector<Placement>> Library::splitInstances(const Placement& placement) {
    return singles_.get(placement, [&] {
        std::vector<Placement> each;
        std::visit(
            [&](const auto& list) {
                for (const auto& instance : list) {
                    each.emplace_back(
                        std::make_shared<const PlacedInstances>(PlacedInstances{std::vector{instance}, {1}}));
                }
            },
            expand(placement)->instances);
        return each;
    });
}

MeshRef Library::reducedMesh(const Part& part, float simplify) {
    const Material& material = part.material;
    const float kept = material.isCard() && material.billboardHalfWidth == 0 ? 1 - material.thin : 1;
    MeshRef mesh = part.mesh;
    if (kept * simplify < 1) {
        mesh = reduced_.get({mesh, kept, simplify, material.isCard()}, [&] {
            // Fewer, larger cards cover about the same area.
            return material.isCard() ? thinCards(*mesh, kept * simplify, 1 / std::sqrt(simplify))
                                     : simplifyMesh(*mesh, simplify);
        });
    }
    if (!material.trim || !material.isCard() || !material.albedo.exists() || mesh->indices.empty()) return mesh;
    return trimmed_.get({mesh, material.albedo, visibleAlpha(material), material.trimCorners, material.trimPieces},
                        [&] {
                            const PictureRef albedo = picture(material.albedo);
                            return material.billboardHalfWidth > 0 ? trimCards(*mesh, silhouetteOf(*albedo), material)
                                                                   : trimCards(*mesh, *albedo, material);
                        });
}

MeshRef Library::swaying(const MeshRef& mesh, bool fromColor, vec2 heights) {
    return swaying_.get({mesh, fromColor, heights}, [&] {
        Mesh weighted = *mesh;
        for (Vertex& vertex : weighted.vertices) {
            vertex.setSway(fromColor ? static_cast<float>(vertex.color.r) / 255
                                     : (vertex.position.y - heights.x) / std::max(heights.y - heights.x, 1e-6F));
        }
        return weighted;
    });
}

ModelRef Library::atlased(const Model& model) {
    return atlased_.get(
        model, [&] { return packAtlases(model, [this](const TextureSource& source) { return picture(source); }); });
}

std::shared_ptr<const Part> Library::billboard(const Model& model) {
    return billboards_.get(model, [&] {
        return bakeBillboard(model, [this](const Material& material) { return picture(material.albedo); });
    });
}

PictureRef Library::picture(const TextureSource& source) {
    if (!source.file) return source.picture;
    const FileRef& file = *source.file;
    return pictures_.get({file.path, source.encoded}, [&] {
        return inFile(file,
                      [&] { return source.encoded ? decodePicture(*source.encoded) : decodePicture(read(file.path)); });
    });
}

TextureRef Library::texture(const PictureRef& picture, const TextureRecipe& recipe) {
    return textures_.get({picture, recipe}, [&] { return buildTexture(*picture, recipe); });
}

TextureRef Library::solidTexture(Rgba color) {
    return solidTextures_.get(color, [&] { return buildTexture(Picture(1, 1, color), {.srgb = false}); });
}

TextureRef Library::environment(vec3 skyColor) {
    return environments_.get(skyColor, [&] { return buildEnvironment(skyColor); });
}

ShaderRef Library::shader(const ShaderSource& source) {
    return shaders_.get(source,
                        [&] { return Shader{compileShader(source, [this](const Path& file) { return read(file); })}; });
}

std::shared_ptr<const FragmentShader> Library::fragmentShader(const ShaderSource& source,
                                                              const std::vector<std::string>& userTextures,
                                                              Precision precision) {
    return fragmentShaders_.get({source, userTextures, precision}, [&] {
        const ShaderRef compiled = shader(source);
        return at(source.file.string(), [&] { return linkFragment(compiled->spirv, userTextures, precision); });
    });
}

ShaderRef Library::countingShader(const ShaderRef& linked, float count) {
    return countShaders_.get({linked, count}, [&] { return withCount(*linked, count); });
}

ShaderRef Library::tallyingShader(const ShaderRef& shader, TallyBinding place) {
    return tallyingShaders_.get({shader, place}, [&] { return withTally(*shader, place); });
}

ShaderRef Library::countingPointShader(const ShaderRef& vertexShader, glm::uvec2 targetSize) {
    return pointShaders_.get({vertexShader, targetSize}, [&] { return asCountingPoint(*vertexShader, targetSize); });
}

ShaderRef Library::pointTallyShader() {
    const ShaderRef empty = shader({Stage::Fragment, "empty.frag"});
    return pointTallyShaders_.get(empty, [&] { return tallyingPoints(*empty); });
}

StaticCounts Library::staticCounts(const ShaderRef& shader) {
    return *staticCounts_.get(shader, [&] { return staticCountsOf(*shader); });
}

}  // namespace drawbench
