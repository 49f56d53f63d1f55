#include "workflows/init.h"

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/json.h"
#include "base/text.h"
#include "content/library.h"

namespace drawbench {
namespace {

constexpr int kTrees = 100;
constexpr double kEyeHeight = 1.7;
// Trees stand this many of their widths apart, on average.
constexpr double kSpacing = 1.2;

// The scenario is for people to edit, so its numbers are kept short.
double readable(double value) {
    return roundedTo(value, 3);
}

struct Inputs {
    std::vector<Path> models;
    std::vector<Path> textures;
    std::vector<Path> shaders;
};

Inputs sortInputs(const std::vector<Path>& files) {
    const std::set<std::string> shaders{".frag", ".glsl", ".fs", ".hlsl", ".spv"};
    Inputs inputs;
    for (const Path& file : files) {
        const std::string extension = extensionOf(file);
        if (extension == ".glb" || extension == ".gltf") {
            inputs.models.push_back(file);
        } else if (extension == ".png" || extension == ".jpg" || extension == ".jpeg") {
            inputs.textures.push_back(file);
        } else if (shaders.contains(extension)) {
            inputs.shaders.push_back(file);
        } else {
            throw InputError(
                "{}: not a model (.glb, .gltf), texture (.png, .jpg) or shader (.frag, .glsl, .hlsl, .spv)",
                file.string());
        }
    }
    return inputs;
}

// The names of the cut-out materials, which are taken to be the leaves. If there are none, the one empty entry stands
// for all of the model's materials.
std::vector<std::optional<std::string>> leafMaterials(const Model& model) {
    std::vector<std::optional<std::string>> names;
    for (const Part& part : model.parts) {
        if (part.material.isCard()) names.emplace_back(part.material.name);
    }
    if (names.empty()) names.emplace_back();
    return names;
}

// Scatters the models on a ground, and puts a camera among them. Every distance is in proportion to the models' size.
class Starter {
public:
    Starter(const std::vector<Path>& files, const Path& scenarioFile)
        : inputs_(sortInputs(files)), folder_(std::filesystem::absolute(scenarioFile).parent_path()) {}

    std::vector<std::string> notes;

    Json build(const std::string& name) {
        if (inputs_.models.empty()) addLayer("trees", {{"generate", "tree"}}, GeneratedMesh{Generated::Tree});
        for (const Path& model : inputs_.models) {
            addLayer(layers_.empty() ? "trees" : fmt::format("trees{}", layers_.size() + 1), relative(model),
                     FileRef{model, "model"});
        }
        const double side = readable(std::sqrt(kTrees) * widestModel_ * kSpacing);
        for (Json& layer : layers_) layer["placement"]["size"] = {side, side};
        // The ground lies just below the models, so that nothing shares its plane.
        layers_["ground"] = {{"mesh", {{"generate", "ground"}, {"size", side * 3}}},
                             {"placement", {{"center", {0, -readable(tallestModel_ / 500), 0}}}}};

        // A model that is not in metres would otherwise be seen from above.
        const double eye = tallestModel_ >= 2 ? kEyeHeight : readable(tallestModel_ * 0.5);
        Json scenario{
            {"format", 1},
            {"name", name},
            {"target", {{"preset", "quest2"}, {"software_scale", 0.25}}},
            {"camera",
             {{"position", {clearing(side), eye, readable(side * 0.3)}}, {"look_at", {0, readable(eye * 1.3), 0}}}},
            {"environment", {{"fog", {{"start", readable(side * 0.2)}, {"end", readable(side * 1.5)}}}}},
            {"layers", layers_},
            {"variants", variants()}};
        if (inputs_.textures.size() < 2) return scenario;
        for (const Path& texture : inputs_.textures)
            scenario["sweep"][leafKeys_[0] + ".texture"].push_back(relative(texture));
        return scenario;
    }

private:
    std::string relative(const Path& file) const { return std::filesystem::proximate(file, folder_).generic_string(); }

    // Chooses the camera's x: the place on a line across the forest that is farthest from any tree.
    double clearing(double side) const {
        std::vector<vec3> origins;
        for (uint seed = 1; seed <= modelCount(); ++seed) {
            const auto placed = expand(Recipe{.pattern = Pattern::Scatter,
                                              .count = kTrees / modelCount(),
                                              .seed = seed,
                                              .size = vec2(static_cast<float>(side))});
            for (std::size_t index = 0; index < countOf(placed->instances); ++index)
                origins.push_back(originOf(transformAt(placed->instances, index)));
        }
        std::map<float, double> byRoom;
        for (int percent = -30; percent <= 30; ++percent) {
            const double x = readable(side * percent / 100);
            float room = kUnlimited;
            for (const vec3 origin : origins) room = std::min(room, distance(origin, vec3(x, 0, side * 0.28)));
            byRoom[room] = x;
        }
        return byRoom.rbegin()->second;
    }

    uint modelCount() const { return std::max(1U, static_cast<uint>(inputs_.models.size())); }

    void addLayer(const std::string& name, const Json& mesh, const MeshSource& source) {
        const ModelRef model = library_.model(source);
        const Box box = boundsOf(*model);
        widestModel_ = std::max<double>({widestModel_, box.size().x, box.size().z});
        tallestModel_ = std::max<double>(tallestModel_, box.size().y);
        Json layer{{"mesh", mesh},
                   {"count", kTrees / modelCount()},
                   {"placement", {{"pattern", "scatter"}, {"seed", layers_.size() + 1}, {"scale", {0.8, 1.2}}}}};
        // A model whose origin is in its middle is lifted out of the ground.
        if (box.low.y < -0.1 * box.size().y) layer["placement"]["center"] = {0, -readable(box.low.y), 0};
        for (const std::optional<std::string>& leaf : leafMaterials(*model)) {
            leafKeys_.push_back(fmt::format("layers.{}.{}", name, leaf ? "materials." + *leaf : "material"));
            hasCards_ = hasCards_ || leaf || !inputs_.textures.empty();
            if (!leaf && inputs_.textures.size() + inputs_.shaders.size() > 0) {
                notes.push_back(
                    fmt::format("{} has no cut-out material, so all of it gets your shader or texture; export its "
                                "leaves with alpha clipping",
                                plainText(mesh)));
            }
            if (inputs_.textures.empty()) continue;
            Json& material = leaf ? layer["materials"][*leaf] : layer["material"];
            material = {{"texture", relative(inputs_.textures[0])}, {"alpha", "clip"}, {"sides", "both"}};
        }
        layers_[name] = layer;
    }

    Json variants() const {
        const auto forLeaves = [&](const char* key, const Json& value) {
            Json patch = Json::object();
            for (const std::string& leaf : leafKeys_) patch[leaf + "." + key] = value;
            return patch;
        };
        Json all{{"built-in", Json::object()}};
        for (const Path& shader : inputs_.shaders) {
            const std::string stem = shader.stem().string();
            all[all.contains(stem) ? relative(shader) : stem] = forLeaves("shader", relative(shader));
        }
        if (inputs_.shaders.empty()) all["pbr"] = forLeaves("shader", "pbr");
        if (inputs_.shaders.empty() && hasCards_) all["trimmed"] = forLeaves("trim", true);
        return all;
    }

    Inputs inputs_;
    Path folder_;
    Library library_;
    Json layers_ = Json::object();
    // The dotted key of each leaf material.
    std::vector<std::string> leafKeys_;
    bool hasCards_ = false;
    double widestModel_ = 1e-3;
    double tallestModel_ = 1e-3;
};

}  // namespace

StarterScenario starterScenario(const std::vector<Path>& files, const Path& scenarioFile) {
    Starter starter(files, scenarioFile);
    const std::string text = prettyJson(starter.build(scenarioFile.stem().string()));
    return {"// Compare the variants with `drawbench run`; `drawbench keys` lists every key.\n" + text, starter.notes};
}

}  // namespace drawbench
