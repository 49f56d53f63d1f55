#include "content/shaders/instrument.h"

#include <algorithm>
#include <bit>
#include <functional>
#include <stdexcept>

#include <utility>
#include "content/shaders/operations.h"
#include "content/shaders/spirv.h"

namespace drawbench {
namespace {

// A point carries its counts in the first location after the outputs of shaders/mesh.vert.
constexpr uint kCountsLocation = 8;

// The IDs of two values: what an invocation has executed so far.
struct Counts {
    uint operations;
    uint samples;
};

// A module whose code is being written again with instructions added.
class Rewriter {
public:
    explicit Rewriter(const Shader& shader)
        : module(shader.spirv),
          uintType(module.declareType(spv::OpTypeInt, {32, 0})),
          pairType(module.declareType(spv::OpTypeVector, {uintType, 2})) {}

    uint number(std::size_t value) { return module.declareConstant(uintType, static_cast<uint>(value)); }
    void emit(spv::Op op, std::vector<uint> operands = {}) { code_.push_back({op, std::move(operands)}); }

    // Emits an instruction that has a result, and returns the result's ID.
    uint compute(spv::Op op, uint type, std::vector<uint> operands) {
        const uint id = module.newId();
        operands.insert(operands.begin(), {type, id});
        emit(op, std::move(operands));
        return id;
    }

    void emitIf(uint condition, const std::function<void()>& emitBody) {
        const uint body = module.newId();
        const uint after = module.newId();
        emit(spv::OpSelectionMerge, {after, spv::SelectionControlMaskNone});
        emit(spv::OpBranchConditional, {condition, body, after});
        emit(spv::OpLabel, {body});
        emitBody();
        emit(spv::OpBranch, {after});
        emit(spv::OpLabel, {after});
    }

    // Copies the shader's code, makes each block count its work, and calls `atExit` before each return or discard.
    void copyCountingWork(const std::function<void(Counts)>& atExit) {
        const std::map<uint, Tally> work = workOfBlocks(module);
        const std::vector<Instruction> original(module.code().begin(), module.code().end());
        const Counts variables{module.declareVariable(uintType, spv::StorageClassPrivate, number(0)),
                               module.declareVariable(uintType, spv::StorageClassPrivate, number(0))};
        bool inEntryPoint = false;
        Tally uncounted;
        for (const Instruction& instruction : original) {
            const spv::Op op = instruction.op;
            if (op == spv::OpFunction) inEntryPoint = instruction.operands[1] == module.entryPoint().operands[1];
            // SPIR-V wants these first in their block.
            if (op != spv::OpPhi && op != spv::OpVariable && op != spv::OpLine && op != spv::OpNoLine) {
                increase(variables.operations, std::exchange(uncounted.operations, 0));
                increase(variables.samples, std::exchange(uncounted.samples, 0));
            }
            if (op == spv::OpLabel) uncounted = work.at(instruction.operands[0]);
            if (op == spv::OpKill || (op == spv::OpReturn && inEntryPoint))
                atExit({load(variables.operations), load(variables.samples)});
            code_.push_back(instruction);
        }
    }

    Shader finish() {
        module.replaceCode(code_);
        return {module.words()};
    }

    SpirvModule module;
    uint uintType;
    uint pairType;

private:
    uint load(uint variable) { return compute(spv::OpLoad, uintType, {variable}); }

    void increase(uint variable, std::uint64_t amount) {
        if (amount > 0)
            emit(spv::OpStore, {variable, compute(spv::OpIAdd, uintType, {load(variable), number(amount)})});
    }

    std::vector<Instruction> code_;
};

// Emits additions to a tally in memory.
class TallyWriter {
public:
    TallyWriter(Rewriter& code, TallyBinding place) : code_(code) {
        SpirvModule& module = code.module;
        constexpr uint kStorageImage = 2;
        const uint texels = module.declareType(
            spv::OpTypeImage, {code.uintType, spv::DimBuffer, 0, 0, 0, kStorageImage, spv::ImageFormatR32ui});
        words_ = module.declareVariable(texels, spv::StorageClassUniformConstant);
        module.decorate(words_, spv::DecorationDescriptorSet, place.set);
        module.decorate(words_, spv::DecorationBinding, place.binding);
        module.addCapability(spv::CapabilityImageBuffer);
    }

    void addInvocation(Counts counts) {
        addTo(offsetof(Tally, invocations), code_.number(1));
        addTo(offsetof(Tally, operations), counts.operations);
        addTo(offsetof(Tally, samples), counts.samples);
    }

private:
    // Phones have only 32-bit atomics, so an addition that wraps carries into the next word.
    void addTo(std::size_t offsetBytes, uint amount) {
        const std::size_t word = offsetBytes / sizeof(uint);
        const uint boolType = code_.module.declareType(spv::OpTypeBool);
        code_.emitIf(code_.compute(spv::OpINotEqual, boolType, {amount, code_.number(0)}), [&] {
            const uint before = addToWord(word, amount);
            const uint after = code_.compute(spv::OpIAdd, code_.uintType, {before, amount});
            code_.emitIf(code_.compute(spv::OpULessThan, boolType, {after, before}),
                         [&] { addToWord(word + 1, code_.number(1)); });
        });
    }

    // Returns what the word held before.
    uint addToWord(std::size_t word, uint amount) {
        const uint pointerType = code_.module.declareType(spv::OpTypePointer, {spv::StorageClassImage, code_.uintType});
        const uint texel =
            code_.compute(spv::OpImageTexelPointer, pointerType, {words_, code_.number(word), code_.number(0)});
        return code_.compute(
            spv::OpAtomicIAdd, code_.uintType,
            {texel, code_.number(spv::ScopeDevice), code_.number(spv::MemorySemanticsMaskNone), amount});
    }

    Rewriter& code_;
    uint words_ = 0;
};

uint declareCountsVarying(Rewriter& code, spv::StorageClass storage) {
    const uint varying = code.module.declareVariable(code.pairType, storage);
    code.module.decorate(varying, spv::DecorationLocation, kCountsLocation);
    code.module.decorate(varying, spv::DecorationFlat);
    return varying;
}

// The block gl_PerVertex, whose first members are the position and the point size.
uint builtInOutputsOf(const SpirvModule& module) {
    for (const SpirvVariable& variable : module.variables()) {
        if (variable.storage == spv::StorageClassOutput && module.nameOf(variable.type) == "gl_PerVertex")
            return variable.id;
    }
    throw std::logic_error("the vertex shader writes no position");
}

}  // namespace

Shader withTally(const Shader& shader, TallyBinding place) {
    Rewriter code(shader);
    if (code.module.entryPoint().operands[0] == spv::ExecutionModelFragment &&
        !code.module.hasExecutionMode(spv::ExecutionModeDepthReplacing))
        code.module.addExecutionMode(spv::ExecutionModeEarlyFragmentTests);
    TallyWriter tally(code, place);
    code.copyCountingWork([&](Counts counts) { tally.addInvocation(counts); });
    return code.finish();
}

Shader asCountingPoint(const Shader& vertexShader, glm::uvec2 targetSize) {
    Rewriter code(vertexShader);
    SpirvModule& module = code.module;
    const uint varying = declareCountsVarying(code, spv::StorageClassOutput);
    const uint floatType = module.declareType(spv::OpTypeFloat, {32});
    const uint vectorType = module.declareType(spv::OpTypeVector, {floatType, 4});
    const auto real = [&](float value) { return module.declareConstant(floatType, std::bit_cast<uint>(value)); };
    const auto setBuiltIn = [&](uint member, uint type, uint value) {
        const uint pointerType = module.declareType(spv::OpTypePointer, {spv::StorageClassOutput, type});
        code.emit(
            spv::OpStore,
            {code.compute(spv::OpAccessChain, pointerType, {builtInOutputsOf(module), code.number(member)}), value});
    };
    code.copyCountingWork([&](Counts counts) {
        code.emit(spv::OpStore, {varying, code.compute(spv::OpCompositeConstruct, code.pairType,
                                                       {counts.operations, counts.samples})});
        // The point fills the first pixel. Anywhere between pixels, it would cover samples of several with MSAA.
        const vec2 centre = 1.0F / vec2(targetSize) - 1.0F;
        setBuiltIn(
            0, vectorType,
            code.compute(spv::OpCompositeConstruct, vectorType, {real(centre.x), real(centre.y), real(0.5F), real(1)}));
        setBuiltIn(1, floatType, real(1));
    });
    return code.finish();
}

Shader tallyingPoints(const Shader& emptyFragmentShader) {
    Rewriter code(emptyFragmentShader);
    const uint varying = declareCountsVarying(code, spv::StorageClassInput);
    TallyWriter tally(code, kBucketTally);
    code.copyCountingWork([&](Counts /*ownWork*/) {
        const uint carried = code.compute(spv::OpLoad, code.pairType, {varying});
        tally.addInvocation({code.compute(spv::OpCompositeExtract, code.uintType, {carried, 0}),
                             code.compute(spv::OpCompositeExtract, code.uintType, {carried, 1})});
    });
    return code.finish();
}

}  // namespace drawbench
