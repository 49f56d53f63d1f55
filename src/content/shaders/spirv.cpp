#include "content/shaders/spirv.h"

#include <algorithm>
#include <array>

namespace drawbench {
namespace {

constexpr std::ptrdiff_t kHeaderWords = 5;

std::string stringAt(const Instruction& instruction, std::size_t operand) {
    return reinterpret_cast<const char*>(&instruction.operands[operand]);
}

bool declaresType(const Instruction& instruction) {
    return instruction.op >= spv::OpTypeVoid && instruction.op <= spv::OpTypeFunction;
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
        return declaresType(instruction) && instruction.operands[0] == id;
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

void SpirvModule::overwriteRed(const SpirvVariable& output, float value) {
    const uint constant = declareConstant(type(output.type).operands[1], std::bit_cast<uint>(value));
    std::vector<Instruction> edited;
    uint function = 0;
    for (const Instruction& instruction : code()) {
        if (instruction.op == spv::OpFunction) function = instruction.operands[1];
        if (instruction.op == spv::OpReturn && function == entryPoint().operands[1]) {
            const uint before = newId();
            const uint after = newId();
            edited.push_back({spv::OpLoad, {output.type, before, output.id}});
            edited.push_back({spv::OpCompositeInsert, {output.type, after, constant, before, 0}});
            edited.push_back({spv::OpStore, {output.id, after}});
        }
        edited.push_back(instruction);
    }
    replaceCode(edited);
}

const Instruction& SpirvModule::entryPoint() const {
    return *std::ranges::find(instructions_, spv::OpEntryPoint, &Instruction::op);
}

std::span<const Instruction> SpirvModule::code() const {
    return {std::ranges::find(instructions_, spv::OpFunction, &Instruction::op), instructions_.end()};
}

void SpirvModule::replaceCode(const std::vector<Instruction>& code) {
    instructions_.resize(instructions_.size() - this->code().size());
    instructions_.insert(instructions_.end(), code.begin(), code.end());
}

void SpirvModule::addGlobal(Instruction instruction) {
    instructions_.insert(instructions_.end() - std::ssize(code()), std::move(instruction));
}

uint SpirvModule::declareType(spv::Op op, const std::vector<uint>& operands) {
    for (const Instruction& known : instructions_) {
        if (known.op == op && std::ranges::equal(std::span(known.operands).subspan(1), operands))
            return known.operands[0];
    }
    const uint id = newId();
    Instruction declared{op, {id}};
    std::ranges::copy(operands, std::back_inserter(declared.operands));
    addGlobal(std::move(declared));
    return id;
}

uint SpirvModule::declareConstant(uint typeId, uint bits) {
    for (const auto& [op, operands] : instructions_) {
        if (op == spv::OpConstant && operands[0] == typeId && operands[2] == bits) return operands[1];
    }
    const uint id = newId();
    addGlobal({spv::OpConstant, {typeId, id, bits}});
    return id;
}

uint SpirvModule::declareVariable(uint typeId, spv::StorageClass storage, std::optional<uint> initialiser) {
    const uint id = newId();
    Instruction variable{spv::OpVariable, {declareType(spv::OpTypePointer, {storage, typeId}), id, storage}};
    if (initialiser) variable.operands.push_back(*initialiser);
    addGlobal(std::move(variable));
    if (storage == spv::StorageClassInput || storage == spv::StorageClassOutput)
        std::ranges::find(instructions_, spv::OpEntryPoint, &Instruction::op)->operands.push_back(id);
    return id;
}

void SpirvModule::decorate(uint id, spv::Decoration kind, std::optional<uint> value) {
    Instruction decoration{spv::OpDecorate, {id, kind}};
    if (value) decoration.operands.push_back(*value);
    instructions_.insert(std::ranges::find_if(instructions_, declaresType), std::move(decoration));
}

void SpirvModule::addCapability(spv::Capability capability) {
    instructions_.insert(instructions_.begin(), {spv::OpCapability, {capability}});
}

bool SpirvModule::hasExecutionMode(spv::ExecutionMode mode) const {
    return std::ranges::any_of(instructions_, [&](const Instruction& instruction) {
        return instruction.op == spv::OpExecutionMode && instruction.operands[1] == mode;
    });
}

void SpirvModule::addExecutionMode(spv::ExecutionMode mode) {
    if (hasExecutionMode(mode)) return;
    const auto entry = std::ranges::find(instructions_, spv::OpEntryPoint, &Instruction::op);
    instructions_.insert(entry + 1, {spv::OpExecutionMode, {entry->operands[1], mode}});
}

}  // namespace drawbench
