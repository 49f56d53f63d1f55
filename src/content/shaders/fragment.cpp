#include "content/shaders/fragment.h"

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/text.h"
#include "content/shaders/compiler.h"
#include "content/shaders/spirv.h"

namespace drawbench {
namespace {

// The number of components in each output of shaders/mesh.vert, by location.
constexpr std::array<uint, 8> kVaryingComponents{2, 3, 4, 3, 1, 3, 3, 3};

void requirePlainFragment(const SpirvModule& module) {
    const std::set<uint> everywhere{spv::CapabilityMatrix, spv::CapabilityShader, spv::CapabilityImageQuery,
                                    spv::CapabilityDerivativeControl};
    int entryPoints = 0;
    for (const auto& [op, operands] : module.instructions()) {
        if (op == spv::OpCapability && !everywhere.contains(operands[0])) {
            throw InputError(
                "needs SPIR-V capability {}, which is not enabled; keep to core fragment shading with 32-bit types",
                operands[0]);
        }
        if (op == spv::OpEntryPoint) entryPoints += operands[0] == spv::ExecutionModelFragment ? 1 : 2;
    }
    if (entryPoints != 1) throw InputError("must hold one entry point, a fragment shader");
}

uint bindingFor(const SpirvModule& module, const SpirvVariable& variable,
                const std::vector<std::string>& userTextures) {
    std::map<std::string, uint> bindings{{"dbAlbedoMap", kAlbedoBinding},
                                         {"_BaseMap", kAlbedoBinding},
                                         {"_MainTex", kAlbedoBinding},
                                         {"dbNormalMap", kNormalBinding},
                                         {"_BumpMap", kNormalBinding},
                                         {"dbMetallicRoughnessMap", kMetallicRoughnessBinding},
                                         {"dbShadowMap", kShadowBinding},
                                         {"dbEnvironmentMap", kEnvironmentBinding},
                                         {"unity_SpecCube0", kEnvironmentBinding}};
    for (uint index = 0; index < userTextures.size(); ++index)
        bindings[userTextures[index]] = kFirstUserBinding + index;
    for (const std::string prefix : {"", "sampler", "sampler_"}) {
        const auto named =
            variable.name.starts_with(prefix) ? bindings.find(variable.name.substr(prefix.size())) : bindings.end();
        if (named != bindings.end()) return named->second;
    }
    const uint binding = module.decoration(variable.id, spv::DecorationBinding).value_or(0);
    const bool inMaterialSet = module.decoration(variable.id, spv::DecorationDescriptorSet) == kMaterialSet;
    if (inMaterialSet && binding >= kAlbedoBinding && binding < kFirstUserBinding + userTextures.size()) return binding;
    throw InputError(
        "nothing is bound to \"{}\"; name a texture dbAlbedoMap or _BaseMap, or add it to the material's `textures`, "
        "and name an HLSL sampler \"sampler\" plus its texture's name",
        variable.name);
}

void requireSampledImage(const SpirvModule& module, const SpirvVariable& variable, uint binding) {
    const Instruction* type = &module.type(variable.type);
    if (type->op == spv::OpTypeSampler || binding == kShadowBinding) return;
    if (type->op == spv::OpTypeSampledImage) type = &module.type(type->operands[1]);
    const bool cube = binding == kEnvironmentBinding;
    // OpTypeImage's operands are: result, sampled type, dimension, depth, arrayed, multisampled, sampled.
    const bool plain = type->op == spv::OpTypeImage && module.floatComponents(type->operands[1]) == 1 &&
                       type->operands[2] == (cube ? spv::DimCube : spv::Dim2D) && type->operands[3] != 1 &&
                       type->operands[4] == 0 && type->operands[5] == 0 && type->operands[6] == 1;
    if (!plain) throw InputError("\"{}\" must be a plain {} texture", variable.name, cube ? "cube" : "2D");
}

void checkVarying(const SpirvModule& module, const SpirvVariable& variable, FragmentShader& linked) {
    const auto location = module.decoration(variable.id, spv::DecorationLocation);
    if (!location) return;
    const uint components = module.floatComponents(variable.type);
    if (variable.storage == spv::StorageClassOutput) {
        if (*location != 0 || components != 4)
            throw InputError("\"{}\": the one output is a vec4 at location 0", variable.name);
        return;
    }
    if (*location >= kVaryingComponents.size() || components != kVaryingComponents[*location]) {
        throw InputError(
            "input \"{}\" at location {} is not supplied; location 0 is vec2 uv, and the shipped include gives the "
            "rest",
            variable.name, *location);
    }
    linked.inputs.insert(*location);
}

std::optional<SpirvVariable> colorOutput(const SpirvModule& module) {
    for (const SpirvVariable& variable : module.variables()) {
        if (variable.storage == spv::StorageClassOutput && module.decoration(variable.id, spv::DecorationLocation))
            return variable;
    }
    return std::nullopt;
}

}  // namespace

FragmentShader linkFragment(const std::vector<uint>& spirv, const std::vector<std::string>& userTextures,
                            Precision precision) {
    SpirvModule module(precision == Precision::Half ? relaxPrecision(spirv) : spirv);
    requirePlainFragment(module);
    if (!colorOutput(module)) throw InputError("writes no colour; write a vec4 to output location 0");
    module.nameEntryPointMain();
    if (precision == Precision::Full) module.removeDecorations(spv::DecorationRelaxedPrecision);

    FragmentShader linked;
    for (const SpirvVariable& variable : module.variables()) {
        if (variable.storage == spv::StorageClassInput || variable.storage == spv::StorageClassOutput) {
            checkVarying(module, variable, linked);
        } else if (variable.storage == spv::StorageClassUniformConstant) {
            const uint binding = bindingFor(module, variable, userTextures);
            requireSampledImage(module, variable, binding);
            module.setDecoration(variable.id, spv::DecorationDescriptorSet, kMaterialSet);
            module.setDecoration(variable.id, spv::DecorationBinding, binding);
            linked.textures.insert(binding);
        } else if (variable.storage != spv::StorageClassPrivate) {
            const std::string block = module.nameOf(variable.type);
            if (block == "DbFrame" || block == "DbBucket" || block == "DbObject") continue;
            throw InputError(
                "nothing fills the uniform block \"{}\"; remove its declaration and list its members under the "
                "material's `parameters`",
                block);
        }
    }
    linked.shader = std::make_shared<const Shader>(Shader{module.words()});
    return linked;
}

Shader withCount(const Shader& linked, float count) {
    SpirvModule module(linked.spirv);
    if (const auto output = colorOutput(module)) module.overwriteRed(*output, count);
    return {module.words()};
}

}  // namespace drawbench
