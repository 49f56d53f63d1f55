#include "content/shaders/operations.h"

#include <algorithm>
#include <set>
#include "content/shaders/spirv.h"

namespace drawbench {
namespace {

bool within(spv::Op op, spv::Op first, spv::Op last) {
    return op >= first && op <= last;
}

bool samplesTexture(spv::Op op) {
    return within(op, spv::OpImageSampleImplicitLod, spv::OpImageDrefGather);
}

// Conversions, arithmetic, comparisons, logic, bit operations and derivatives. SPIR-V numbers each family in a run.
bool actsOnEachComponent(spv::Op op) {
    return within(op, spv::OpConvertFToU, spv::OpQuantizeToF16) || within(op, spv::OpSNegate, spv::OpSMulExtended) ||
           within(op, spv::OpAny, spv::OpFUnordGreaterThanEqual) ||
           within(op, spv::OpShiftRightLogical, spv::OpBitCount) || within(op, spv::OpDPdx, spv::OpFwidthCoarse);
}

class OperationCounter {
public:
    explicit OperationCounter(const SpirvModule& module) : module_(module) {
        for (const auto& [op, operands] : module.instructions()) {
            bool hasResult = false;
            bool hasType = false;
            spv::HasResultAndType(op, &hasResult, &hasType);
            if (hasResult && hasType) typeOf_[operands[1]] = operands[0];
        }
    }

    // The operands of these instructions are the result's type, the result, and then the arguments.
    uint operationsIn(const Instruction& instruction) const {
        const auto& [op, operands] = instruction;
        const auto sizeOf = [&](std::size_t operand) { return componentsOf(operands[operand]); };
        switch (op) {
            case spv::OpVectorTimesMatrix:
            case spv::OpMatrixTimesMatrix:
                // Each component of the result is a dot product with a column of the right-hand matrix.
                return sizeOf(1) * componentsIn(module_.type(typeOf_.at(operands[3])).operands[1]);
            case spv::OpExtInst:
                // A built-in function's arguments follow its set and its number.
                return operands.size() > 4 ? std::max(sizeOf(1), sizeOf(4)) : 0;
            default:
                // For a dot product, or a matrix times a vector, the first argument has a component for each
                // multiply-add.
                return actsOnEachComponent(op) ? std::max(sizeOf(1), sizeOf(2)) : 0;
        }
    }

private:
    uint componentsOf(uint value) const { return typeOf_.contains(value) ? componentsIn(typeOf_.at(value)) : 0; }

    uint componentsIn(uint typeId) const {
        const auto& [op, operands] = module_.type(typeId);
        if (op == spv::OpTypeVector || op == spv::OpTypeMatrix) return componentsIn(operands[1]) * operands[2];
        return op == spv::OpTypeVoid ? 0 : 1;
    }

    const SpirvModule& module_;
    std::map<uint, uint> typeOf_;
};

}  // namespace

StaticCounts staticCountsOf(const Shader& shader) {
    const std::set<spv::Op> structure{spv::OpFunction,    spv::OpFunctionEnd,    spv::OpLabel,
                                      spv::OpVariable,    spv::OpSelectionMerge, spv::OpLoopMerge,
                                      spv::OpAccessChain, spv::OpLine,           spv::OpNoLine};
    const SpirvModule module(shader.spirv);
    StaticCounts counts;
    for (const Instruction& instruction : module.code()) {
        if (!structure.contains(instruction.op)) ++counts.instructions;
        if (samplesTexture(instruction.op)) ++counts.textureSamples;
    }
    return counts;
}

std::map<uint, Tally> workOfBlocks(const SpirvModule& module) {
    const OperationCounter counter(module);
    std::map<uint, Tally> blocks;
    Tally* block = nullptr;
    for (const Instruction& instruction : module.code()) {
        if (instruction.op == spv::OpLabel) block = &blocks[instruction.operands[0]];
        if (block == nullptr) continue;
        block->operations += counter.operationsIn(instruction);
        if (samplesTexture(instruction.op) || instruction.op == spv::OpImageRead) ++block->samples;
    }
    return blocks;
}

std::optional<Tally> fixedWorkOf(const Shader& shader) {
    const SpirvModule module(shader.spirv);
    // Without these, every block runs once.
    for (const spv::Op op : {spv::OpBranchConditional, spv::OpSwitch, spv::OpLoopMerge, spv::OpFunctionCall}) {
        if (std::ranges::count(module.code(), op, &Instruction::op) > 0) return std::nullopt;
    }
    Tally work{.invocations = 1};
    for (const auto& [label, ofBlock] : workOfBlocks(module)) work += ofBlock;
    return work;
}

}  // namespace drawbench
