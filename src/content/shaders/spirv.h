// A minimal reader and editor of SPIR-V.
#pragma once

#include <optional>
#include <span>
#define SPV_ENABLE_UTILITY_CODE
#include <spirv/unified1/spirv.hpp>
#include <string>

#include "protocol/assets.h"

namespace drawbench {

struct Instruction {
    spv::Op op;
    std::vector<uint> operands;
};

struct SpirvVariable {
    uint id = 0;
    spv::StorageClass storage{};
    // The ID of the type that the variable points to.
    uint type = 0;
    std::string name;
};

// A valid SPIR-V module, opened for reading its interface and for small edits.
class SpirvModule {
public:
    explicit SpirvModule(const std::vector<uint>& words);

    std::vector<uint> words() const;
    const std::vector<Instruction>& instructions() const { return instructions_; }

    // The module's global variables.
    std::vector<SpirvVariable> variables() const;
    const Instruction& type(uint id) const;
    // 1 to 4 for 32-bit floats and their vectors, else 0.
    uint floatComponents(uint typeId) const;
    std::string nameOf(uint id) const;
    std::optional<uint> decoration(uint id, spv::Decoration kind) const;

    // The decoration must be there already.
    void setDecoration(uint id, spv::Decoration kind, uint value);
    void removeDecorations(spv::Decoration kind);
    void nameEntryPointMain();
    // Makes the entry point end by setting the first component of this vec4 output.
    void overwriteRed(const SpirvVariable& output, float value);

    const Instruction& entryPoint() const;
    // The instructions of all the functions, which come last in a module.
    std::span<const Instruction> code() const;
    void replaceCode(const std::vector<Instruction>& code);

    uint newId() { return header_[3]++; }
    // These three return the ID of what they declare. A type or a constant that is there already is used again.
    uint declareType(spv::Op op, const std::vector<uint>& operands = {});
    uint declareConstant(uint typeId, uint bits);
    // An input or an output joins the entry point's interface.
    uint declareVariable(uint typeId, spv::StorageClass storage, std::optional<uint> initialiser = std::nullopt);
    void decorate(uint id, spv::Decoration kind, std::optional<uint> value = std::nullopt);
    void addCapability(spv::Capability capability);
    bool hasExecutionMode(spv::ExecutionMode mode) const;
    void addExecutionMode(spv::ExecutionMode mode);

private:
    void addGlobal(Instruction instruction);

    std::vector<uint> header_;
    std::vector<Instruction> instructions_;
};

}  // namespace drawbench
