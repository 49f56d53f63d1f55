#include "plan/shading.h"

#include <algorithm>

#include "base/error.h"

namespace drawbench {
namespace {

void defineIf(Defines& defines, const char* name, bool condition) {
    if (condition) defines[name] = "1";
}

bool usesVertexColors(const Part& part) {
    return part.material.vertexColors &&
           (part.material.vertexHook ||
            std::ranges::any_of(part.mesh->vertices, [](const Vertex& v) { return v.color != Rgba(255); }));
}

void defineBackFaces(Defines& defines, const Material& material) {
    static const std::map<BackFaces, const char*> macros{{BackFaces::Flip, "DB_BACK_FLIP"},
                                                         {BackFaces::View, "DB_BACK_VIEW"},
                                                         {BackFaces::Abs, "DB_BACK_ABS"},
                                                         {BackFaces::Keep, "DB_BACK_KEEP"},
                                                         {BackFaces::Hemisphere, "DB_BACK_HEMISPHERE"}};
    // With no back faces drawn there is nothing to flip.
    const bool flips = material.backFaces == BackFaces::Flip || material.backFaces == BackFaces::View;
    defineIf(defines, macros.at(material.backFaces), !flips || material.sides != Sides::Front);
}

void defineUserMacros(Defines& defines, const Material& material) {
    int index = 0;
    for (const auto& [name, parameter] : material.parameters) {
        defines[name] = fmt::format("(dbBucket.parameters[{}].{:.{}})", index++, "xyzw", parameter.components);
    }
    for (const auto& [name, value] : material.defines) {
        if (value) defines[name] = *value;
    }
}

void defineBuiltInShading(Defines& defines, const ShadedPass& pass, View view) {
    const Material& material = pass.draw.part->material;
    static const std::map<FaceCulling, const char*> facings{
        {FaceCulling::None, "(gl_FrontFacing ? 1.0 : -1.0)"}, {FaceCulling::Back, "1.0"}, {FaceCulling::Front, "-1.0"}};
    defines["DB_FACING"] = facings.at(pass.state.culling);
    if (view == View::Rasterised) return;
    defineIf(defines, "DB_ALBEDO_MAP", material.albedo.exists() && (view != View::Plain || material.isCard()));
    defineIf(defines, "DB_VERTEX_COLORS", usesVertexColors(*pass.draw.part));
    defineIf(defines, "DB_TINT", pass.draw.item->layer->tint > 0);
    defineBackFaces(defines, material);
    if (isDebugView(view)) {
        static const std::map<View, const char*> macros{
            {View::Mip, "DB_VIEW_MIP"},           {View::Alpha, "DB_VIEW_ALPHA"},
            {View::Lod, "DB_VIEW_LOD"},           {View::Instance, "DB_VIEW_INSTANCE"},
            {View::Distance, "DB_VIEW_DISTANCE"}, {View::Normals, "DB_VIEW_NORMALS"}};
        defines[macros.at(view)] = "1";
        defineIf(defines, "DB_CARD", material.isCard());
        return;
    }
    const bool pbr = material.shading == Shading::Pbr;
    defineIf(defines, "DB_SIMPLE", material.shading == Shading::Simple);
    defineIf(defines, "DB_VERTEX_LIGHT",
             material.shading == Shading::Simple && material.lighting == LightingRate::Vertex);
    defineIf(defines, "DB_SEASON", material.season > 0);
    defineIf(defines, "DB_PBR", pbr);
    defineIf(defines, "DB_NORMAL_MAP", pbr && material.normalMap.exists());
    defineIf(defines, "DB_METALLIC_ROUGHNESS_MAP", pbr && material.metallicRoughness.exists());
    defineIf(defines, "DB_EMISSIVE", material.shading != Shading::Unlit && vec3(material.emissive) != vec3(0));
}

std::shared_ptr<const FragmentShader> buildFragment(const ShadedPass& pass, const PlanContext& context) {
    const Material& material = pass.draw.part->material;
    const View view = context.view;
    const bool custom =
        material.shading == Shading::Custom && view != View::Rasterised && view != View::Plain && !isDebugView(view);
    if (pass.depthOnly && !custom && pass.alpha == AlphaMode::Opaque && !countsFragments(view)) return nullptr;

    const bool alphaOnly = pass.depthOnly || countsFragments(view) || view == View::LeafCoverage || view == View::Plain;
    ShaderSource source{Stage::Fragment, alphaOnly ? "depth.frag" : "mesh.frag"};
    if (isDebugView(view)) source.file = "debug.frag";
    defineIf(source.defines, "DB_SOURCE_PUSHED", pass.state.source == InstanceSource::Pushed);
    defineIf(source.defines, "DB_SHADOWS", context.plan.shadowSize > 0 && !pass.depthOnly);
    defineIf(source.defines, "DB_FOG", context.scenario.fog);
    static const std::map<AlphaMode, const char*> alphaMacros{{AlphaMode::Opaque, "DB_ALPHA_OPAQUE"},
                                                              {AlphaMode::Clip, "DB_ALPHA_CLIP"},
                                                              {AlphaMode::Blend, "DB_ALPHA_BLEND"},
                                                              {AlphaMode::Coverage, "DB_ALPHA_COVERAGE"}};
    source.defines[alphaMacros.at(pass.alpha)] = "1";
    if (!custom) {
        defineBuiltInShading(source.defines, pass, view);
        return context.library.fragmentShader(source, {}, material.precision);
    }

    source.file = material.shaderFile.path;
    source.builtIn = false;
    source.entry = material.entry;
    defineIf(source.defines, "DB_DEPTH_PASS", pass.depthOnly);
    defineUserMacros(source.defines, material);
    std::vector<std::string> textures;
    textures.reserve(material.textures.size());
    for (const auto& [name, texture] : material.textures) textures.push_back(name);
    constexpr uint kMostTextures = kLastUserBinding - kFirstUserBinding + 1;
    if (textures.size() > kMostTextures) throw InputError("textures: a material takes at most {}", kMostTextures);
    return context.library.fragmentShader(source, textures, material.precision);
}

ShaderRef buildVertex(const ShadedPass& pass, const PlanContext& context, const std::set<uint>& outputs) {
    const Material& material = pass.draw.part->material;
    const Layer& layer = *pass.draw.item->layer;
    ShaderSource source{Stage::Vertex, "mesh.vert"};
    Defines& defines = source.defines;
    defines[defineFor(pass.state.source)] = "1";
    for (const uint location : outputs) defines[fmt::format("DB_OUT_{}", location)] = "1";
    defineIf(defines, "DB_UNIFORM_SCALE",
             isPacked(context.plan.groups[pass.draw.group].placement) && !layer.movesInstances());
    defineIf(defines, "DB_MULTIVIEW", context.plan.target.stereo == Stereo::Multiview && pass.kind == PassKind::Scene);
    defineIf(defines, "DB_VERTEX_COLORS", usesVertexColors(*pass.draw.part));
    defineIf(defines, "DB_TINT", layer.tint > 0);
    defineIf(defines, "SOFTWARE_RENDERER",
             context.device.isSoftware() && pass.state.source == InstanceSource::PackedBuffer);
    defineIf(defines, "DB_BILLBOARD", material.billboardHalfWidth > 0);
    defineIf(defines, "DB_FIRST_WAVE", layer.swaysVertices() && layer.wind.waves[0].z > 0);
    defineIf(defines, "DB_SECOND_WAVE", layer.swaysVertices() && layer.wind.waves[1].z > 0);
    if (material.atlasCells != vec2(1))
        defines["DB_ATLAS_CELLS"] = fmt::format("vec2({}, {})", material.atlasCells.x, material.atlasCells.y);
    if (material.lighting == LightingRate::Vertex) defineBackFaces(defines, material);
    if (material.vertexHook) {
        source.hook = material.vertexHook->path;
        defines["DB_HOOK"] = "1";
        defineUserMacros(defines, material);
    }
    return context.library.shader(source);
}

}  // namespace

const char* defineFor(InstanceSource source) {
    static const std::map<InstanceSource, const char*> macros{
        {InstanceSource::Pushed, "DB_SOURCE_PUSHED"},
        {InstanceSource::Resident, "DB_SOURCE_RESIDENT"},
        {InstanceSource::MatrixAttributes, "DB_SOURCE_MATRIX_ATTRIBUTES"},
        {InstanceSource::PackedAttributes, "DB_SOURCE_PACKED_ATTRIBUTES"},
        {InstanceSource::MatrixBuffer, "DB_SOURCE_MATRIX_BUFFER"},
        {InstanceSource::PackedBuffer, "DB_SOURCE_PACKED_BUFFER"},
        {InstanceSource::Baked, "DB_SOURCE_BAKED"},
        {InstanceSource::BakedWithOrigin, "DB_SOURCE_BAKED_WITH_ORIGIN"}};
    return macros.at(source);
}

uint varyingBytesOf(const Program& program) {
    // The size of each output of shaders/mesh.vert, by location, with two bytes for a mediump number.
    constexpr std::array<uint, 8> kOutputBytes{8, 6, 8, 12, 2, 12, 6, 6};
    uint bytes = sizeof(vec4);
    if (!program.fragment) return bytes;
    for (const uint location : program.fragment->inputs) bytes += kOutputBytes.at(location);
    return bytes;
}

Program buildProgram(const ShadedPass& pass, const PlanContext& context) {
    const auto fragment = buildFragment(pass, context);
    return {buildVertex(pass, context, fragment ? fragment->inputs : std::set<uint>()), fragment};
}

}  // namespace drawbench
