// A minimal reader and editor of SPIR-V.
#pragma once

#include <optional>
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
    // Makes the entry point end by setting the first two components of this vec4 output.
    void overwriteCounts(const SpirvVariable& output, float value);

private:
    uint newId() { return header_[3]++; }

    std::vector<uint> header_;
    std::vector<Instruction> instructions_;
};

}  // namespace drawbench
