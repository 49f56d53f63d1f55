#include "content/shaders/spirv.h"

#include <algorithm>
#include <array>

namespace drawbench {
namespace {

constexpr std::ptrdiff_t kHeaderWords = 5;

std::string stringAt(const Instruction& instruction, std::size_t operand) {
    return reinterpret_cast<const char*>(&instruction.operands[operand]);
}

bool decorates(const Instruction& instruction, uint id, spv::Decoration kind) {
    return instruction.op == spv::OpDecorate && instruction.operands[0] == id && instruction.operands[1] == kind;
}

}  // namespace

SpirvModule::SpirvModule(const std::vector<uint>& words) : header_(words.begin(), words.begin() + kHeaderWords) {
    for (auto word = words.begin() + kHeaderWords; word != words.end(); word += *word >> spv::WordCountShift) {
        instructions_.push_back(
            {static_cast<spv::Op>(*word & spv::OpCodeMask), {word + 1, word + (*word >> spv::WordCountShift)}});
    }
}

std::vector<uint> SpirvModule::words() const {
    std::vector<uint> words = header_;
    for (const auto& [op, operands] : instructions_) {
        words.push_back(static_cast<uint>(operands.size() + 1) << spv::WordCountShift | op);
        words.insert(words.end(), operands.begin(), operands.end());
    }
    return words;
}

std::vector<SpirvVariable> SpirvModule::variables() const {
    std::vector<SpirvVariable> found;
    for (const auto& [op, operands] : instructions_) {
        if (op != spv::OpVariable || operands[2] == spv::StorageClassFunction) continue;
        found.push_back({operands[1], static_cast<spv::StorageClass>(operands[2]), type(operands[0]).operands[2],
                         nameOf(operands[1])});
    }
    return found;
}

const Instruction& SpirvModule::type(uint id) const {
    static const Instruction unknown{spv::OpNop};
    const auto found = std::ranges::find_if(instructions_, [&](const Instruction& instruction) {
        return instruction.op >= spv::OpTypeVoid && instruction.op <= spv::OpTypeFunction &&
               instruction.operands[0] == id;
    });
    return found != instructions_.end() ? *found : unknown;
}

uint SpirvModule::floatComponents(uint typeId) const {
    const auto& [op, operands] = type(typeId);
    if (op == spv::OpTypeVector) return floatComponents(operands[1]) * operands[2];
    return op == spv::OpTypeFloat && operands[1] == 32 ? 1 : 0;
}

std::string SpirvModule::nameOf(uint id) const {
    for (const Instruction& instruction : instructions_) {
        if (instruction.op == spv::OpName && instruction.operands[0] == id) return stringAt(instruction, 1);
    }
    return "";
}

std::optional<uint> SpirvModule::decoration(uint id, spv::Decoration kind) const {
    for (const Instruction& instruction : instructions_) {
        if (decorates(instruction, id, kind)) return instruction.operands.back();
    }
    return std::nullopt;
}

void SpirvModule::setDecoration(uint id, spv::Decoration kind, uint value) {
    for (Instruction& instruction : instructions_) {
        if (decorates(instruction, id, kind)) instruction.operands.back() = value;
    }
}

void SpirvModule::removeDecorations(spv::Decoration kind) {
    std::erase_if(instructions_, [&](const Instruction& instruction) {
        return (instruction.op == spv::OpDecorate && instruction.operands[1] == kind) ||
               (instruction.op == spv::OpMemberDecorate && instruction.operands[2] == kind);
    });
}

void SpirvModule::nameEntryPointMain() {
    Instruction& entry = *std::ranges::find(instructions_, spv::OpEntryPoint, &Instruction::op);
    const auto name = entry.operands.begin() + 2;
    const auto after = entry.operands.erase(name, name + std::ssize(stringAt(entry, 2)) / 4 + 1);
    entry.operands.insert(after, {std::bit_cast<uint>(std::array{'m', 'a', 'i', 'n'}), 0});
}

void SpirvModule::overwriteCounts(const SpirvVariable& output, float value) {
    const uint entry = std::ranges::find(instructions_, spv::OpEntryPoint, &Instruction::op)->operands[1];
    const uint constant = newId();
    std::vector<Instruction> edited;
    uint function = 0;
    for (const Instruction& instruction : instructions_) {
        if (instruction.op == spv::OpFunction) {
            if (function == 0)
                edited.push_back(
                    {spv::OpConstant, {type(output.type).operands[1], constant, std::bit_cast<uint>(value)}});
            function = instruction.operands[1];
        }
        if (instruction.op == spv::OpReturn && function == entry) {
            const uint before = newId();
            const uint between = newId();
            const uint after = newId();
            edited.push_back({spv::OpLoad, {output.type, before, output.id}});
            edited.push_back({spv::OpCompositeInsert, {output.type, between, constant, before, 0}});
            edited.push_back({spv::OpCompositeInsert, {output.type, after, constant, between, 1}});
            edited.push_back({spv::OpStore, {output.id, after}});
        }
        edited.push_back(instruction);
    }
    instructions_ = std::move(edited);
}

}  // namespace drawbench
