#include "tests/support/workspace.h"

namespace drawbench {
namespace {

constexpr const char* kHeader =
    "#version 450\nlayout(location = 0) in vec2 uv;\nlayout(location = 0) out vec4 color;\n";

class Shaders : public Workspace {
protected:
    // Returns the setting that uses it.
    std::string glsl(const std::string& body) const {
        write("leaf.frag", kHeader + body);
        return wall("shader=leaf.frag");
    }

    PlannedVariant plan(const std::vector<std::string>& settings) const {
        return *PreparedScenario(parse(kWall, settings), idealDevice()).planned(0);
    }

    bool hasReducedPrecision(const std::vector<std::string>& settings) const {
        const std::vector<uint> words = plan(settings).plan.buckets[0].fragmentShader->spirv;
        // OpDecorate with three words, and RelaxedPrecision as its last.
        for (std::size_t word = 5; word < words.size(); word += words[word] >> 16U) {
            if (words[word] == (3U << 16U | 71U) && words[word + 2] == 0) return true;
        }
        return false;
    }
};

TEST_F(Shaders, APlainShaderGetsUvAndOwnsItsDiscardInEveryPass) {
    const std::string shader =
        glsl("void main() { if (uv.y > 0.25) discard; color = vec4(step(0.5, uv.x), 1, 0, 1); }");
    for (const Inspection& variant :
         inspectAll(kWall, {shader, kAllPaths, "sweep.layers.wall.material.prepass=[false, true]"})) {
        EXPECT_TRUE(isNear(colorAt(variant, 8, 8), {0, 255, 0}));
        EXPECT_TRUE(isNear(colorAt(variant, 56, 8), {255, 255, 0}));
        EXPECT_TRUE(isNear(colorAt(variant, 8, 56), {0, 0, 0}));
        EXPECT_EQ(variant.fragmentsUndiscarded.mean(), variant.fragments.mean() / 4);
    }
}

TEST_F(Shaders, IncludesDefinesParametersAndTextures) {
    write("lib/level.glsl", "float level() { return LEVEL * strength; }");
    write("mask.png", Picture(2, 2, {0, 128, 0, 255}));
    const std::string shader = glsl(R"(#include "drawbench.glsl"
        #include "lib/level.glsl"
        uniform sampler2D mask;
        void main() { color = vec4(level(), texture(mask, uv).g, dbBaseColor().b * dbNormal().z * shift.y, 1); })");
    const auto variants = inspectAll(
        kWall, {shader, wall(R"(parameters={"strength": 0.5, "shift": [9, 0.5]})"),
                wall(R"(textures.mask={"file": "mask.png", "srgb": false})"),
                R"(sweep={"layers.wall.material.defines.LEVEL": [1, 2], "path": ["per-draw", "indirect"]})"});
    for (std::size_t index = 0; index < variants.size(); ++index)
        EXPECT_TRUE(isNear(colorAt(variants[index]), {index < 2 ? 188 : 255, 188, 188})) << index;
}

TEST_F(Shaders, AUrpFragmentFunctionDrawsWhatTheBuiltInShaderDoes) {
    write("leaf.hlsl", R"(#include "drawbench_urp.hlsl"
        TEXTURE2D(_BaseMap);
        SAMPLER(sampler_BaseMap);
        half4 frag(Varyings IN, FRONT_FACE_TYPE face : FRONT_FACE_SEMANTIC) : SV_Target {
            half4 albedo = SAMPLE_TEXTURE2D(_BaseMap, sampler_BaseMap, IN.uv) * _BaseColor * IN.color;
            clip(albedo.a - _Cutoff);
            half3 normal = normalize(IN.normalWS) * IS_FRONT_VFACE(face, 1.0, -1.0);
            Light sun = GetMainLight();
            half3 light = sun.color * (dot(normal, sun.direction) * _Wrap + 0.5) + SampleSH(normal);
            return half4(MixFog(albedo.rgb * light, IN.fogFactor), 1);
        })");
    expectSamePictures(inspectAll(
        R"({"target": {"width": 200, "height": 200}, "environment": {"fog": {"end": 40}}, "measure": {"quality": false},
        "layers": {"tree": {"mesh": {"generate": "tree", "leaves": 50}}},
        "variants": {"built-in": {}, "urp": {"layers.tree.materials.leaf": {"shader": "leaf.hlsl", "parameters": {"_Wrap": 0.5}}}},
        "sweep": {"path": ["per-draw", "indirect"]}})"));
}

TEST_F(Shaders, HlslHalfIsReducedPrecisionAndTheKeyOverridesTheSource) {
    write("half.hlsl", "half4 frag(half2 uv : TEXCOORD0) : SV_Target { return half4(uv * uv, 0, 1); }");
    write("float.hlsl", "float4 frag(float2 uv : TEXCOORD0) : SV_Target { return float4(uv * uv, 0, 1); }");
    EXPECT_TRUE(hasReducedPrecision({wall("shader=half.hlsl")}));
    EXPECT_FALSE(hasReducedPrecision({wall("shader=float.hlsl")}));
    EXPECT_FALSE(hasReducedPrecision({wall("shader=half.hlsl"), wall("precision=full")}));
    EXPECT_TRUE(hasReducedPrecision({wall("shader=float.hlsl"), wall("precision=half")}));
}

TEST_F(Shaders, SpirvIsTakenAsItIsAndCheckedFirst) {
    const std::vector<uint> words =
        plan({glsl("void main() { color = vec4(0, 1, 1, 1); }")}).plan.buckets[0].fragmentShader->spirv;
    const std::string_view bytes(reinterpret_cast<const char*>(words.data()), words.size() * sizeof(uint));
    write("leaf.spv", bytes);
    EXPECT_TRUE(isNear(colorAt(inspectOne(kWall, {wall("shader=leaf.spv")})), {0, 255, 255}));
    write("leaf.spv", bytes.substr(0, bytes.size() - 8));
    EXPECT_THAT(errorOf(kWall, {wall("shader=leaf.spv")}), HasSubstr("leaf.spv: not valid SPIR-V"));
}

TEST_F(Shaders, AVertexHookMovesVerticesOnEveryPath) {
    write("hook.glsl",
          "void dbVertex(inout DbVertex vertex) { vertex.position.x += slide * vertex.scale - vertex.origin.x; }");
    for (const Inspection& path :
         inspectAll(kWall, {wall("vertex_hook=hook.glsl"), wall("parameters.slide=0.5"),
                            "layers.wall.placement.center=[-1, 0, 0]", wall("hook_reach=1.5"), kAllPaths})) {
        EXPECT_TRUE(isNear(colorAt(path, 31), {0, 0, 0}));
        EXPECT_TRUE(isNear(colorAt(path, 32), {255, 255, 255}));
    }
}

TEST_F(Shaders, OptionsAreCompiledOut) {
    write("white.png", Picture(1, 1, Rgba(255)));
    const auto costOf = [&](const std::vector<std::string>& settings) {
        return plan(settings).shaders.at("wall/default").fragment;
    };
    const std::string albedo = wall("texture=white.png");
    EXPECT_EQ(costOf({}).textureSamples, 0U);
    EXPECT_EQ(costOf({albedo, wall("normal_texture=white.png"), wall("shader=simple")}).textureSamples, 1U);
    EXPECT_EQ(costOf({albedo, wall("normal_texture=white.png"), wall("metallic_roughness_texture=white.png"),
                      wall("shader=pbr")})
                  .textureSamples,
              4U);
    EXPECT_LT(costOf({albedo}).instructions, costOf({albedo, wall("alpha=clip")}).instructions);
    EXPECT_LT(costOf({wall("shader=simple")}).instructions,
              costOf({wall("shader=simple"), wall("sides=both")}).instructions);
}

TEST_F(Shaders, ErrorsShowTheUsersFileAndLine) {
    EXPECT_THAT(errorOf(kWall, {glsl("void main() {\n color = vec4(missing);\n}")}),
                HasSubstr("leaf.frag:5: 'missing' : undeclared identifier"));
    write("inner.glsl", "\nfloat f() { return nope; }\n");
    EXPECT_THAT(errorOf(kWall, {glsl("#include \"inner.glsl\"\nvoid main() { color = vec4(f()); }")}),
                HasSubstr("inner.glsl:2: 'nope'"));
    write("bad.hlsl", "\nhalf4 frag() : SV_Target {\n return nope;\n}");
    EXPECT_THAT(errorOf(kWall, {wall("shader=bad.hlsl")}), HasSubstr("bad.hlsl:3: 'nope'"));
    write("bad.hlsl", "\nhalf4 frag() : SV_Target {\n return 1 +;\n}");
    EXPECT_THAT(errorOf(kWall, {wall("shader=bad.hlsl")}), HasSubstr("bad.hlsl:3"));
    write("hook.glsl", "void dbVertex(inout DbVertex vertex) {\n nope(); }");
    EXPECT_THAT(errorOf(kWall, {wall("vertex_hook=hook.glsl")}), HasSubstr("hook.glsl:2"));
}

TEST_F(Shaders, AFalseDefineIsUndefined) {
    const auto variants = inspectAll(
        kWall, {glsl("void main() {\n#ifdef KEYWORD\ncolor = vec4(1);\n#else\ncolor = vec4(1, 0, 0, 1);\n#endif\n}"),
                "sweep." + wall("defines.KEYWORD=[false, true]")});
    EXPECT_TRUE(isNear(colorAt(variants[0]), {255, 0, 0}));
    EXPECT_TRUE(isNear(colorAt(variants[1]), {255, 255, 255}));
}

TEST_F(Shaders, WhatThePipelineCannotSupplyIsRefused) {
    const auto errorFor = [&](const std::string& body) { return errorOf(kWall, {glsl(body)}); };
    EXPECT_THAT(errorFor("uniform sampler2D bark; void main() { color = texture(bark, uv); }"),
                HasSubstr("nothing is bound to \"bark\""));
    EXPECT_THAT(errorFor("uniform Mine { vec4 c; }; void main() { color = c; }"),
                HasSubstr("nothing fills the uniform block \"Mine\""));
    EXPECT_THAT(errorFor("layout(location = 1) in vec4 v; void main() { color = v; }"),
                HasSubstr("location 1 is not supplied"));
    EXPECT_THAT(errorFor("uniform sampler3D dbAlbedoMap; void main() { color = texture(dbAlbedoMap, uv.xyy); }"),
                HasSubstr("plain 2D texture"));
    EXPECT_THAT(errorOf(kWall, {glsl("float wrap; void main() { color = vec4(wrap); }"), wall("parameters.wrap=1")}),
                HasSubstr("is a macro, so do not declare it"));
    write("self.glsl", "#include \"self.glsl\"\n");
    EXPECT_THAT(errorFor("#include \"self.glsl\"\nvoid main() {}"), HasSubstr("cycle"));
    write("other.hlsl", "half4 Fragment() : SV_Target { return 1; }");
    EXPECT_THAT(errorOf(kWall, {wall("shader=other.hlsl")}), HasSubstr("has no function \"frag\""));
}

}  // namespace
}  // namespace drawbench
