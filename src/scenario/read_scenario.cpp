#include "scenario/read_scenario.h"

#include "scenario/reader.h"
#include "scenario/schema.h"

namespace drawbench {
namespace {

MeshSource readMesh(const Reader& mesh) {
    if (mesh.json().is_string()) return meshNamed(mesh.as<std::string>(), mesh.folder(), mesh.key());
    return GeneratedMesh{mesh["generate"].as<Generated>(), mesh.find<int>("leaves").value_or(0),
                         mesh.find<float>("size").value_or(0), mesh["seed"].as<uint>(), mesh["texture_size"].as<int>()};
}

Recipe readRecipe(const Reader& placement, uint count) {
    Recipe recipe{.pattern = placement["pattern"].as<Pattern>(),
                  .count = count,
                  .seed = placement["seed"].as<uint>(),
                  .spacing = placement["spacing"].as<float>(),
                  .center = placement["center"].as<vec3>(),
                  .scaleRange = placement["scale"].as<vec2>()};
    const float gridSide = std::max(0.001F, recipe.spacing * std::sqrt(static_cast<float>(count)));
    recipe.size = placement.find<vec2>("size").value_or(vec2(gridSide));
    recipe.yawRange = placement.find<vec2>("yaw").value_or(vec2(0, recipe.pattern == Pattern::Scatter ? 360 : 0));
    return recipe;
}

// A key that would be ignored is refused, so that no one compares two equal variants believing them different.
void refusePatternKeys(const Reader& layer, const char* reason) {
    if (layer.has("count")) layer["count"].fail(fmt::format("{}; remove this key", reason));
    const Json defaults = defaultsOf(scenarioSchema()["$defs"]["layer"]["properties"]["placement"]);
    for (const auto& [name, value] : layer.members("placement")) {
        const bool forTable = !layer["level"].as<bool>() && (name == "file" || name == "space");
        if (!forTable && value.json() != defaults.value(name, Json()))
            value.fail(fmt::format("{}; remove this key", reason));
    }
}

void readPlacement(const Reader& keys, Layer& layer) {
    const Reader placement = keys["placement"];
    layer.level = keys["level"].as<bool>();
    if (layer.level) {
        refusePatternKeys(keys, "a level's nodes place its instances");
        if (!layer.mesh || !std::holds_alternative<FileRef>(*layer.mesh))
            keys["level"].fail("needs a glTF file as `mesh`");
    } else if (placement.has("file")) {
        refusePatternKeys(keys, "the placement file places the instances and sets their count");
        layer.placement = TablePlacement{placement["file"].as<FileRef>(), placement["space"].json() == "unity"};
    } else {
        if (!layer.mesh) keys.fail("has no `mesh`; add one, such as \"cube\" or a .glb file");
        layer.placement = readRecipe(placement, keys.find<uint>("count").value_or(1));
    }
}

void readLods(const Reader& keys, PathKind path, Layer& layer) {
    for (const auto& [name, lod] : keys.members("lods")) {
        const bool bySize = lod.has("screen_size");
        if (bySize == lod.has("distance")) lod.fail("needs either `distance` or `screen_size`, and not both");
        if (!layer.lods.empty() && bySize != layer.lodsByScreenSize) {
            lod.fail("one layer's LODs must all use `distance` or all use `screen_size`");
        }
        layer.lodsByScreenSize = bySize;
        const auto threshold = lod[bySize ? "screen_size" : "distance"].as<float>();
        if (std::ranges::count(layer.lods, threshold, &Lod::threshold) > 0) lod.fail("starts where another LOD does");
        layer.lods.push_back({name, threshold, lod.has("mesh") ? std::optional(readMesh(lod["mesh"])) : std::nullopt,
                              lod["simplify"].as<float>(), lod["billboard"].as<bool>(),
                              lod.find<PathKind>("path").value_or(path), readMaterialOverrides(lod)});
    }
    if (layer.lods.size() >= kMaxLods) keys["lods"].fail(fmt::format("takes at most {} LODs", kMaxLods - 1));
    std::ranges::sort(layer.lods, {},
                      [&](const Lod& lod) { return layer.lodsByScreenSize ? -lod.threshold : lod.threshold; });
    layer.lods.insert(layer.lods.begin(), Lod{.path = path});
}

Layer readLayer(const std::string& name, const Reader& keys, PathKind path) {
    const auto wave = [](const Reader& wind) {
        return vec4(wind["speed"].as<float>(), wind["frequency"].as<float>(), wind["amplitude"].as<float>(), 0);
    };
    Layer layer{.name = name,
                .materials = readMaterialOverrides(keys),
                .cullDistance = keys.find<float>("cull_distance"),
                .tint = keys["tint"].as<float>(),
                .uniqueMaterials = keys["unique_materials"].as<bool>(),
                .atlas = keys["atlas"].as<bool>(),
                .wind = {{wave(keys["wind"]), wave(keys["wind"]["second"])},
                         keys["wind"]["weight"].json() == "color",
                         keys["wind"]["stage"].json() == "instance"},
                .bendRadius = keys["bend"]["radius"].as<float>(),
                .bendStrength = keys["bend"]["strength"].as<float>(),
                .castsShadows = keys["cast_shadows"].as<bool>()};
    if (keys.has("mesh")) layer.mesh = readMesh(keys["mesh"]);
    for (const auto& [model, mesh] : keys.members("models")) layer.models[model] = readMesh(mesh);
    readPlacement(keys, layer);
    readLods(keys, keys.find<PathKind>("path").value_or(path), layer);
    return layer;
}

Target readTarget(const Reader& keys) {
    const Json stereo = keys["stereo"].json();
    const Stereo kind = stereo == "two-pass" ? Stereo::TwoPass : Stereo::Multiview;
    return {.size = {keys["width"].as<int>(), keys["height"].as<int>()},
            .scale = keys["scale"].as<float>(),
            .softwareScale = keys["software_scale"].as<float>(),
            .msaa = keys["msaa"].as<uint>(),
            .fxaa = keys["fxaa"].as<bool>(),
            .stereo = stereo == Json(false) ? Stereo::Off : kind,
            .anyStereo = stereo == Json(true),
            .eyeDistance = keys["eye_distance"].as<float>(),
            .foveation = keys["foveation"].as<uint>(),
            .refreshHz = keys["refresh_hz"].as<float>(),
            .compositorShare = keys["compositor_share"].as<float>(),
            .pixelsPerDegree = keys["pixels_per_degree"].as<float>()};
}

Camera readCamera(const Reader& keys) {
    Camera camera{.position = keys.find<vec3>("position"),
                  .lookAt = keys.find<vec3>("look_at"),
                  .fov = keys["fov"].as<float>(),
                  .nearDistance = keys.find<float>("near"),
                  .farDistance = keys.find<float>("far"),
                  .orbit = keys["orbit"].as<float>(),
                  .frames = keys["frames"].as<uint>()};
    for (const auto& [index, key] : keys.members("keyframes")) {
        const auto frame = key["frame"].as<uint>();
        if (!camera.keyframes.empty() && frame <= camera.keyframes.back().frame) {
            key["frame"].fail("must be later than the keyframe before it");
        }
        camera.keyframes.push_back({frame, {key["position"].as<vec3>(), key["look_at"].as<vec3>()}});
    }
    if (!camera.keyframes.empty() && (camera.orbit != 0 || camera.position || camera.lookAt)) {
        keys["keyframes"].fail("replaces `orbit`, `position` and `look_at`; remove those");
    }
    if (camera.farDistance && *camera.farDistance <= camera.nearDistance.value_or(0))
        keys["far"].fail("must be beyond `near`");
    return camera;
}

Lighting readLighting(const Reader& keys) {
    const auto sun = keys["sun_direction"].as<vec3>();
    if (length(sun) == 0) keys["sun_direction"].fail("has no direction; try [0, 1, 0]");
    const vec4 sky(vec3(keys["sky"].as<vec4>()), 1);
    Lighting lighting{vec4(normalize(sun), 0), keys["sun_color"].as<vec4>(), vec4(keys["ambient"].as<float>()), sky,
                      sky};
    if (!keys.has("fog")) return lighting;
    const Reader fog = keys["fog"];
    const float depth = fog["end"].as<float>() - fog["start"].as<float>();
    if (depth <= 0) fog["end"].fail("must be beyond `start`");
    lighting.fogColor = fog.find<vec4>("color").value_or(sky);
    lighting.fogRamp = vec4(1, -fog["start"].as<float>(), 0, 0) / depth;
    return lighting;
}

IndirectKeys readIndirect(const Reader& keys) {
    const auto unlessAuto = [&](const char* key) {
        return keys[key].json().is_boolean() ? keys.find<bool>(key) : std::nullopt;
    };
    return {keys["workgroup_size"].as<uint>(), keys["passes"].json() == 2, unlessAuto("subgroups"),
            unlessAuto("multi_draw"),          unlessAuto("sort"),         keys["streaming_mb"].as<double>(),
            keys.find<bool>("reuse_commands")};
}

}  // namespace

Scenario readScenario(const Json& resolved, const Path& folder) {
    const Reader keys(resolved, scenarioSchema(), folder);
    Scenario scenario{.folder = folder,
                      .target = readTarget(keys["target"]),
                      .camera = readCamera(keys["camera"]),
                      .lighting = readLighting(keys["environment"]),
                      .fog = keys["environment"].has("fog"),
                      .options = {keys["culling"]["mode"].as<CullMode>(), keys["instanced"]["batch_size"].as<uint>(),
                                  keys["merged"]["cell_size"].as<float>(), keys["instance_fetch"].as<InstanceFetch>(),
                                  keys["reuse_commands"].as<bool>(), keys["position_stream"].as<bool>()},
                      .occlusion = keys["culling"]["occlusion"].as<bool>(),
                      .occluderSize = keys["culling"]["occluder_size"].as<float>(),
                      .recullDistance = keys["recull"]["distance"].as<float>(),
                      .recullAngle = keys["recull"]["angle"].as<float>(),
                      .indirect = readIndirect(keys["indirect"]),
                      .residentConstants = keys["per_draw"]["constants"].json() == "resident",
                      .engineCostUs = keys["per_draw"]["engine_cost_us"].as<double>()};
    for (const auto& [index, point] : keys["environment"].members("walker"))
        scenario.walker.push_back(point.as<vec3>());
    if (keys.has("shadows")) {
        const Reader shadows = keys["shadows"];
        scenario.shadows = {shadows["size"].as<uint>(), shadows["distance"].as<float>(),
                            shadows["list"].json() == "own"};
    }
    if (keys["instance_format"].json() != "auto")
        scenario.instanceFormat = keys["instance_format"].as<InstanceFormat>();
    for (const auto& [name, layer] : keys.members("layers")) {
        scenario.layers.push_back(readLayer(name, layer, keys["path"].as<PathKind>()));
    }
    return scenario;
}

MeshSource meshNamed(const std::string& name, const Path& folder, const std::string& key) {
    if (name == "cube") return GeneratedMesh{Generated::Cube};
    if (name == "quad") return GeneratedMesh{Generated::Quad};
    return FileRef{resolvePath(folder, name), key};
}

}  // namespace drawbench
