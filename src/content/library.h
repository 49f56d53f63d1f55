#pragma once

#include <set>

#include "base/memo.h"
#include "content/gltf/gltf.h"
#include "content/placement_table.h"
#include "content/shaders/compiler.h"
#include "content/shaders/fragment.h"
#include "content/shaders/operations.h"
#include "content/textures/texture.h"
#include "scenario/scenario.h"

namespace drawbench {

// Loads, builds and caches one scenario's content. The same request returns the same object, so that variants share it
// on the host, on the wire and on the GPU. Safe to use from several threads.
class Library {
public:
    using PlacedModels = std::vector<PlacedModel>;

    ModelRef model(const MeshSource& source);
    std::shared_ptr<const PlacedModels> level(const FileRef& file);
    std::shared_ptr<const PlacementTable> table(const TablePlacement& source);
    std::shared_ptr<const PlacedModels> placeRows(const TablePlacement& source, const std::string& name,
                                                  const ModelRef& model);
    // Splits a placement into one placement for each instance.
    std::shared_ptr<const std::vector<Placement>> splitInstances(const Placement& placement);

    // The part's mesh after `simplify` and its material's `thin` and `trim`. It may be empty.
    MeshRef reducedMesh(const Part& part, float simplify);
    // A copy of the mesh with a wind weight in each vertex: its red channel if `fromColor`, else its height within
    // `heights` (lowest, highest).
    MeshRef swaying(const MeshRef& mesh, bool fromColor, vec2 heights);
    ModelRef atlased(const Model& model);
    std::shared_ptr<const Part> billboard(const Model& model);

    // Null when the source names no texture.
    PictureRef picture(const TextureSource& source);
    TextureRef texture(const PictureRef& picture, const TextureRecipe& recipe);
    TextureRef solidTexture(Rgba color);
    TextureRef environment(vec3 skyColor);

    ShaderRef shader(const ShaderSource& source);
    std::shared_ptr<const FragmentShader> fragmentShader(const ShaderSource& source,
                                                         const std::vector<std::string>& userTextures,
                                                         Precision precision);
    // The same fragment shader, changed to output `count`; see withCount().
    ShaderRef countingShader(const ShaderRef& linked, float count);
    // These three return shaders that count the work that they execute; see content/shaders/instrument.h.
    ShaderRef tallyingShader(const ShaderRef& shader, TallyBinding place);
    ShaderRef countingPointShader(const ShaderRef& vertexShader, glm::uvec2 targetSize);
    ShaderRef pointTallyShader();
    StaticCounts staticCounts(const ShaderRef& shader);

    // XXH3 of each file that was read, in hexadecimal.
    std::map<Path, std::string> fileHashes() const;
    // Notes for the user on what the files hold that is not drawn or read.
    std::set<std::string> notes() const;

private:
    std::string read(const Path& file);
    void note(const Path& file, const std::string& text);
    std::shared_ptr<const GltfScene> gltf(const FileRef& file);

    mutable std::mutex recordsMutex_;
    std::map<Path, std::string> fileHashes_;
    std::set<std::string> notes_;

    Memo<FileRef, GltfScene> gltfs_;
    Memo<MeshSource, Model> models_;
    Memo<FileRef, PlacedModels> levels_;
    Memo<TablePlacement, PlacementTable> tables_;
    Memo<std::tuple<TablePlacement, std::string, ModelRef>, PlacedModels> placedRows_;
    Memo<Placement, std::vector<Placement>> singles_;
    Memo<std::tuple<MeshRef, float, float, bool>, Mesh> reduced_;
    Memo<std::tuple<MeshRef, TextureSource, float, int, int>, Mesh> trimmed_;
    Memo<std::tuple<MeshRef, bool, vec2>, Mesh> swaying_;
    Memo<Model, Model> atlased_;
    Memo<Model, Part> billboards_;
    Memo<std::pair<Path, std::shared_ptr<const std::string>>, Picture> pictures_;
    Memo<std::pair<PictureRef, TextureRecipe>, Texture> textures_;
    Memo<Rgba, Texture> solidTextures_;
    Memo<vec3, Texture> environments_;
    Memo<ShaderSource, Shader> shaders_;
    Memo<std::tuple<ShaderSource, std::vector<std::string>, Precision>, FragmentShader> fragmentShaders_;
    Memo<std::pair<ShaderRef, float>, Shader> countShaders_;
    Memo<std::pair<ShaderRef, TallyBinding>, Shader> tallyingShaders_;
    Memo<std::pair<ShaderRef, glm::uvec2>, Shader> pointShaders_;
    Memo<ShaderRef, Shader> pointTallyShaders_;
    Memo<ShaderRef, StaticCounts> staticCounts_;
};

}  // namespace drawbench
