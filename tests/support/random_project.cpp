#include "tests/support/random_project.h"

#include <fmt/core.h>

#include <boost/algorithm/string/replace.hpp>

#include "base/picture.h"
#include "content/gltf/export.h"
#include "tests/support/workspace.h"

namespace drawbench {
namespace {

constexpr int kPathMetres = 600;

constexpr const char* kWater = R"(#version 450
#include "drawbench.glsl"
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() {
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < TAPS; ++tap) sum += dbAlbedo(uv + float(tap) * 1e-6);
    float ripple = 0.0;
    for (float octave = 1.0; octave <= octaves; ++octave) ripple += sin(uv.x * octave) * 1e-4;
    // More to come.
    color = sum / float(TAPS) + ripple;
})";

constexpr const char* kFlutter = R"(void dbVertex(inout DbVertex vertex) {
    for (int gust = 0; gust < GUSTS; ++gust) vertex.position.z += sin(vertex.position.x + float(gust)) * 1e-5;
    // More to come.
})";

// The same pattern at any size. A leaf is a disc with clear corners.
std::string texture(int side, Rgba color, bool isLeaf = false) {
    return encodePng(paint(side, side, [&](int x, int y) {
        const vec2 place = (vec2(x, y) + 0.5F) / static_cast<float>(side);
        const float shade = (static_cast<int>(place.x * 16) + static_cast<int>(place.y * 16)) % 2 == 0 ? 1 : 0.6F;
        return Rgba(vec3(color) * shade, isLeaf && distance(place, vec2(0.5F)) > 0.45F ? 0 : 255);
    }));
}

// A flat, upright square of this many cells on a side, so it looks the same however finely it is cut.
std::string panel(uint cells, float metres = 2) {
    Mesh mesh;
    for (uint corner = 0; corner < (cells + 1) * (cells + 1); ++corner) {
        const vec2 place = vec2(glm::uvec2(corner % (cells + 1), corner / (cells + 1))) / static_cast<float>(cells);
        mesh.vertices.emplace_back(Vertex{.position = vec3(place * metres, 0), .uv = place}).setNormal({0, 0, 1});
        if (corner % (cells + 1) == cells || corner / (cells + 1) == cells) continue;
        const uint above = corner + cells + 1;
        mesh.indices.insert(mesh.indices.end(), {corner, corner + 1, above, above, corner + 1, above + 1});
    }
    Part part{.mesh = std::make_shared<const Mesh>(mesh)};
    part.material = defaultMaterial("panel");
    return exportGlb({{part}}, [](const TextureSource&) { return nullptr; });
}

Json shuffled(const Json& value, Dice& dice) {
    if (!value.is_object()) return value;
    std::vector<std::string> keys = keysOf(value);
    Json reordered = Json::object();
    while (!keys.empty()) {
        const std::string key = dice.oneOf(keys);
        std::erase(keys, key);
        reordered[key] = shuffled(value[key], dice);
    }
    return reordered;
}

// One random edit of a project.
class Editor {
public:
    Editor(Project& project, Dice& dice) : files_(project.files), layers_(project.scenario["layers"]), dice_(dice) {}

    std::string edit() {
        const auto kind = dice_.oneOf<std::vector<Edit> (Editor::*)()>(
            {&Editor::counts, &Editor::meshes, &Editor::materials, &Editor::loops, &Editor::lods, &Editor::hooks,
             &Editor::textures});
        const auto [description, candidates, apply] = dice_.oneOf((this->*kind)());
        const std::string layer = dice_.oneOf(candidates);
        apply(layers_[layer]);
        return fmt::format("{}, in {}", description, layer);
    }

private:
    struct Edit {
        const char* description;
        // The layers that it makes sense for.
        std::vector<std::string> layers;
        std::function<void(Json& layer)> apply;
    };

    std::vector<Edit> counts() {
        const auto count = [](Json& layer) { return layer["count"].get<int>(); };
        return {{"more are planted", all_,
                 [=, this](Json& layer) {
                     layer["count"] = count(layer) + 1 + count(layer) * dice_.between(10, 300) / 100;
                 }},
                {"half are lost", all_, [=](Json& layer) { layer["count"] = count(layer) / 2; }},
                {"the count is left at zero", all_, [](Json& layer) { layer["count"] = 0; }},
                {"the layer is deleted in a merge", all_, [](Json& layer) { layer = nullptr; }},
                {"the layer is pasted twice", all_, [this](Json layer) { layers_["copy"] = std::move(layer); }},
                {"the layer is dragged underground", all_, [](Json& layer) { layer["placement"]["center"][1] = -50; }}};
    }

    std::vector<Edit> meshes() {
        return {{"the model is exported with more triangles",
                 {"signs"},
                 [this](Json&) { files_["sign.glb"] = panel(dice_.between(3, 30)); }},
                {"the model is exported in centimetres",
                 {"signs"},
                 [this](Json&) { files_["sign.glb"] = panel(2, 0.02F); }},
                {"the wrong model is picked",
                 {"houses", "crates", "bushes", "flags"},
                 [](Json& layer) { layer["mesh"] = {{"generate", "rock"}}; }},
                {"the model is scaled up", all_, [this](Json& layer) {
                     layer["placement"]["scale"] = layer["placement"].value("scale", 1.0) * dice_.between(13, 30) / 10;
                 }}};
    }

    std::vector<Edit> materials() {
        const auto set = [](const char* key, const Json& value) {
            return [=](Json& layer) { layer["material"][key] = value; };
        };
        return {{"the shader becomes PBR",
                 {"houses", "crates", "rocks", "bushes", "signs", "glass", "flags"},
                 set("shader", "pbr")},
                {"an opaque material is blended", {"houses", "crates", "rocks", "signs"}, set("alpha", "blend")},
                {"an opaque material is clipped", {"houses", "crates", "rocks", "signs"}, set("alpha", "clip")},
                {"a closed mesh is made two-sided", {"houses", "crates", "rocks"}, set("sides", "both")},
                {"the leaves lose their cut-out", {"bushes"}, set("alpha", "opaque")},
                {"the colour is left at the debug magenta",
                 {"houses", "crates", "rocks", "bushes", "signs", "glass", "flags"},
                 set("color", "#ff00ff")}};
    }

    std::vector<Edit> loops() {
        const auto addCode = [this](const char* code) {
            return [=, this](Json&) { boost::replace_first(files_["water.frag"], "// More to come.", code); };
        };
        return {{"the blur takes more taps",
                 {"water"},
                 [this](Json& layer) { layer["material"]["defines"]["TAPS"] = 4 + dice_.between(1, 60); }},
                {"a parameter makes a loop longer",
                 {"water"},
                 [this](Json& layer) { layer["material"]["parameters"]["octaves"] = 3 + dice_.between(1, 40); }},
                {"a loop is added for one corner",
                 {"water"},
                 addCode("if (uv.x < 0.2) for (int i = 0; i < 50; ++i) ripple = sin(ripple);")},
                {"one more sample is taken", {"water"}, addCode("ripple += dbAlbedo(uv * 3.0).r * 1e-4;")}};
    }

    std::vector<Edit> lods() {
        return {{"the LODs are dropped", {"rocks"}, [](Json& layer) { layer.erase("lods"); }},
                {"the LOD starts farther away",
                 {"rocks"},
                 [this](Json& layer) { layer["lods"]["far"]["distance"] = dice_.between(17, 60); }},
                {"the LOD keeps more triangles",
                 {"rocks"},
                 [this](Json& layer) { layer["lods"]["far"]["simplify"] = dice_.between(4, 9) / 10.0; }},
                {"the LOD starts under the camera's nose",
                 {"rocks"},
                 [](Json& layer) { layer["lods"]["far"]["distance"] = 1.3; }},
                {"the cull distance is mistyped", all_, [](Json& layer) { layer["cull_distance"] = 4; }}};
    }

    std::vector<Edit> hooks() {
        return {{"the hook's loop is longer",
                 {"flags"},
                 [this](Json& layer) { layer["material"]["defines"]["GUSTS"] = dice_.oneOf<int>({3, 5, 20, 400}); }},
                {"the hook does more",
                 {"flags"},
                 [this](Json&) {
                     boost::replace_first(files_["flutter.glsl"], "// More to come.",
                                          "vertex.position.y += cos(vertex.position.z) * 1e-5;");
                 }},
                {"the hook is put on another layer",
                 {"houses", "crates", "rocks", "bushes", "signs", "glass", "water"},
                 [](Json& layer) {
                     layer["material"]["vertex_hook"] = "flutter.glsl";
                     layer["material"]["defines"]["GUSTS"] = 2;
                 }}};
    }

    std::vector<Edit> textures() {
        const auto fileOf = [this](Json& layer) -> std::string& { return files_.at(layer["material"]["texture"]); };
        const std::vector<std::string> textured{"signs", "water", "bushes"};
        return {{"the texture is saved at a higher resolution",
                 {"signs"},
                 [=, this](Json& layer) {
                     fileOf(layer) = texture(dice_.oneOf<int>({256, 512, 1024}), {200, 180, 90, 255});
                 }},
                {"the texture is overwritten by another", textured,
                 [=](Json& layer) { fileOf(layer) = texture(64, {90, 20, 160, 255}); }},
                {"the texture is unassigned", textured, [](Json& layer) { layer["material"].erase("texture"); }},
                {"compression is turned off", textured, [](Json& layer) { layer["material"]["compression"] = "none"; }},
                {"mipmaps are turned off", textured, [](Json& layer) { layer["material"]["mipmaps"] = "none"; }},
                {"a plain material gets a texture", {"houses", "crates", "flags", "glass"}, [](Json& layer) {
                     layer["material"]["texture"] = "sign.png";
                 }}};
    }

    std::map<std::string, std::string>& files_;
    Json& layers_;
    Dice& dice_;
    std::vector<std::string> all_{"houses", "crates", "rocks", "bushes", "signs", "glass", "water", "flags"};
};

}  // namespace

Project randomProject(Dice& dice) {
    Project project{Json::parse(R"({
        "name": "level", "target": {"width": 192, "height": 108}, "measure": {"quality": false}, "camera": {"far": 40},
        "layers": {
            "houses": {"mesh": "cube", "placement": {"scale": 2}, "material": {"color": "#aa7733"}},
            "rocks": {"mesh": {"generate": "rock"}, "lods": {"far": {"distance": 13, "simplify": 0.2}}},
            "crates": {"mesh": "cube", "material": {"color": "#aa7733"}},
            "bushes": {"mesh": "quad", "placement": {"scale": 2}, "material": {"texture": "leaf.png", "alpha": "clip", "sides": "both"}},
            "signs": {"mesh": "sign.glb", "placement": {"yaw": 0}, "material": {"texture": "sign.png"}},
            "glass": {"mesh": "quad", "placement": {"yaw": 0, "scale": 2}, "material": {"alpha": "blend", "color": "#20406080"}},
            "water": {"mesh": "quad", "placement": {"yaw": 0, "scale": 2}, "material": {"shader": "water.frag", "texture": "water.png", "defines": {"TAPS": 4}, "parameters": {"octaves": 3}}},
            "flags": {"mesh": "quad", "placement": {"yaw": 0}, "material": {"color": "#cc2222", "vertex_hook": "flutter.glsl", "defines": {"GUSTS": 2}}}}})"),
                    {{"water.frag", kWater},
                     {"flutter.glsl", kFlutter},
                     {"sign.glb", panel(2)},
                     {"sign.png", texture(64, {200, 180, 90, 255})},
                     {"water.png", texture(64, {40, 90, 200, 255})},
                     {"leaf.png", texture(64, {50, 160, 40, 255}, true)}}};
    Json& scenario = project.scenario;
    scenario["path"] = dice.oneOf<std::string>({"per-draw", "instanced", "merged", "indirect"});
    for (const auto& [frame, x] : {std::pair{0, 0}, {dice.between(150, 400), kPathMetres}})
        scenario["camera"]["keyframes"].push_back({{"frame", frame}, {"position", {x, 3, 10}}, {"look_at", {x, 1, 0}}});
    for (Json& layer : scenario["layers"]) {
        layer["count"] = dice.between(4, 40);
        layer["placement"].update({{"pattern", "scatter"},
                                   {"size", {14, 12}},
                                   {"seed", dice.between(1, 1000)},
                                   {"center", {dice.between(0, kPathMetres), 1, -2}}});
    }
    scenario["layers"]["ground"] = {{"mesh", {{"generate", "ground"}, {"size", 2.2 * kPathMetres}}}};
    return project;
}

std::string doHarm(Project& project, Dice& dice) {
    return Editor(project, dice).edit();
}

std::string doNoHarm(Project& project, Dice& dice) {
    const int kind = dice.between(0, 2);
    if (kind == 0) return "nothing";
    if (kind == 1) {
        project.scenario = shuffled(project.scenario, dice);
        return "the keys are reordered";
    }
    auto file = project.files.extract(
        std::next(project.files.begin(), dice.between(0, static_cast<int>(project.files.size()) - 1)));
    const std::string name = file.key();
    file.key() = "final-" + name;
    project.scenario = Json::parse(boost::replace_all_copy(project.scenario.dump(), name, file.key()));
    project.files.insert(std::move(file));
    return name + " is renamed";
}

}  // namespace drawbench
