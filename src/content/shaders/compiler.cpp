#include "content/shaders/compiler.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <cstring>
#include <list>
#include <regex>
#include <spirv-tools/optimizer.hpp>

#include "base/embedded.h"
#include "base/error.h"
#include "base/text.h"

namespace drawbench {
namespace {

using Reader = std::function<std::string(const Path&)>;

constexpr std::size_t kMaxIncludeDepth = 32;
constexpr std::size_t kMaxIncludes = 2000;

// A user's include is looked for beside the file that names it, then among the shipped ones.
class Includer final : public glslang::TShader::Includer {
public:
    Includer(const ShaderSource& source, const Reader& read) : source_(source), read_(read) {}

    IncludeResult* includeLocal(const char* name, const char* from, std::size_t depth) override {
        if (depth > kMaxIncludeDepth || results_.size() > kMaxIncludes)
            throw InputError("{}: the includes form a cycle; add a guard", from);
        if (source_.hook && std::string_view(name) == "drawbench_vertex_hook") return load(*source_.hook);
        const Path beside = resolvePath(Path(from).parent_path(), name);
        std::error_code ignored;
        if (!std::string_view(from).starts_with("drawbench:") && std::filesystem::is_regular_file(beside, ignored))
            return load(beside);
        return includeSystem(name, from, depth);
    }

    IncludeResult* includeSystem(const char* name, const char* /*from*/, std::size_t /*depth*/) override {
        for (const char* folder : {"shaders/include/", "shaders/"}) {
            const auto found = embeddedFiles().find(std::string(folder) + name);
            if (found != embeddedFiles().end())
                return keep(std::string("drawbench:") + name, std::string(found->second));
        }
        return keep("",
                    "no such file beside the shader; the shipped ones are drawbench.glsl, drawbench.hlsl and "
                    "drawbench_urp.hlsl");
    }

    void releaseInclude(IncludeResult* /*result*/) override {}

    IncludeResult* load(const Path& file) {
        return at(file.string(), [&] { return keep(file.generic_string(), std::string(asText(read_(file))) + "\n"); });
    }

    // Advice to append to a compile error, if its source line shows a known mistake; else empty.
    std::string remedyAt(const std::string& file, std::size_t lineNumber) const {
        const auto found = std::ranges::find(results_, file, &IncludeResult::headerName);
        if (found == results_.end()) return "";
        const std::vector<std::string> lines = split({found->headerData, found->headerLength}, '\n');
        const std::string line = lineNumber - 1 < lines.size() ? lines[lineNumber - 1] : "";
        if (line.contains("CBUFFER_START"))
            return "; delete the CBUFFER, and list its members under the material's `parameters`";
        for (const auto& [name, value] : source_.defines) {
            if (!value.starts_with("(dbBucket.") || !std::regex_search(line, std::regex("\\b" + name + "\\b")))
                continue;
            return file.starts_with("drawbench:")
                       ? fmt::format("; the shipped includes use the name \"{}\", so rename that parameter", name)
                       : fmt::format("; the parameter \"{}\" is a macro, so do not declare it", name);
        }
        return "";
    }

private:
    // Keeps the text alive for glslang, which treats a result with an empty name as an error message.
    IncludeResult* keep(const std::string& name, std::string text) {
        const std::string& kept = texts_.emplace_back(std::move(text));
        return &results_.emplace_back(name, kept.data(), kept.size(), nullptr);
    }

    const ShaderSource& source_;
    const Reader& read_;
    std::list<std::string> texts_;
    std::list<IncludeResult> results_;
};

std::string preambleFor(const ShaderSource& source) {
    std::string text;
    if (isHlsl(source.file)) {
        // Map half and fixed to min16float, as Unity does on phones. glslang's own half is 32 bits.
        for (const char* shape : {"", "2", "3", "4", "2x2", "3x3", "4x4"}) {
            text += fmt::format("#define half{0} min16float{0}\n#define fixed{0} min16float{0}\n", shape);
        }
    } else {
        text = "#extension GL_GOOGLE_include_directive : enable\n#extension GL_EXT_control_flow_attributes : enable\n";
        if (source.defines.contains("DB_MULTIVIEW")) text += "#extension GL_EXT_multiview : enable\n";
    }
    for (const auto& [name, value] : source.defines) text += fmt::format("#define {} {}\n", name, value);
    return text;
}

// Throws glslang's first error, as "file:line: message". The later ones mostly follow from it.
[[noreturn]] void throwFirstError(const std::string& log, const ShaderSource& source, const Includer& includer) {
    static const std::regex error(R"(ERROR: ([^\n]*))");
    std::smatch match;
    std::string message = std::regex_search(log, match, error) ? match.str(1) : log;
    static const std::regex hlslError(R"(([^\n]*)\((\d+)\): error at column \d+, ([^\n]*))");
    if (!message.contains(':') && std::regex_search(log, match, hlslError)) message = match.format("$1:$2: $3");
    static const std::regex place(R"(^(.*?):(\d{1,9}):)");
    const std::string remedy =
        std::regex_search(message, match, place) ? includer.remedyAt(match.str(1), std::stoul(match.str(2))) : "";
    if (!message.contains(source.file.filename().string()) && !source.builtIn) {
        message = source.file.string() + ": " + message;
    }
    throw InputError("{}{}", trimmed(message), remedy);
}

std::vector<uint> translate(const ShaderSource& source, const Reader& read) {
    [[maybe_unused]] static const bool started = glslang::InitializeProcess();
    static const std::map<Stage, EShLanguage> languages{
        {Stage::Vertex, EShLangVertex}, {Stage::Fragment, EShLangFragment}, {Stage::Compute, EShLangCompute}};
    const EShLanguage language = languages.at(source.stage);
    const bool hlsl = isHlsl(source.file);

    Includer includer(source, read);
    const auto* root =
        source.builtIn ? includer.includeSystem(source.file.string().c_str(), "", 0) : includer.load(source.file);
    const char* name = root->headerName.c_str();
    const auto length = static_cast<int>(root->headerLength);
    const std::string preamble = preambleFor(source);

    glslang::TShader shader(language);
    shader.setStringsWithLengthsAndNames(&root->headerData, &length, &name, 1);
    shader.setPreamble(preamble.c_str());
    shader.setEnvInput(hlsl ? glslang::EShSourceHlsl : glslang::EShSourceGlsl, language, glslang::EShClientVulkan, 100);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
    shader.setAutoMapBindings(true);
    shader.setAutoMapLocations(true);
    shader.setEntryPoint("main");
    if (hlsl) shader.setSourceEntryPoint(source.entry.c_str());
    const auto messages = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules |
                                                   (hlsl ? EShMsgReadHlsl | EShMsgHlslLegalization : 0));
    if (!shader.parse(GetDefaultResources(), 450, false, messages, includer))
        throwFirstError(shader.getInfoLog(), source, includer);

    glslang::TProgram program;
    program.addShader(&shader);
    const bool linked = program.link(messages) && program.mapIO();
    // For HLSL, glslang links without the entry point, and its public interface tells of that only in this log.
    if (std::string_view(program.getInfoLog()).contains("Entry point not found")) {
        throw InputError("{}: has no function \"{}\"; name yours with the material's `entry` key", name, source.entry);
    }
    if (!linked) throwFirstError(program.getInfoLog(), source, includer);
    std::vector<uint> spirv;
    glslang::SpvOptions options;
    options.disableOptimizer = !hlsl;
    GlslangToSpv(*program.getIntermediate(language), spirv, &options);
    return spirv;
}

std::vector<uint> wordsOf(const std::string& bytes) {
    std::vector<uint> words(bytes.size() / sizeof(uint));
    std::memcpy(words.data(), bytes.data(), words.size() * sizeof(uint));
    return words;
}

// The optimiser validates its input first.
std::vector<uint> runPasses(const std::vector<uint>& spirv, const std::vector<std::string>& passes) {
    spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_1);
    std::string problem;
    optimizer.SetMessageConsumer([&](spv_message_level_t level, const char*, const spv_position_t&, const char* text) {
        if (level <= SPV_MSG_ERROR && problem.empty()) problem = text;
    });
    std::vector<uint> result;
    if (!optimizer.RegisterPassesFromFlags(passes) || !optimizer.Run(spirv.data(), spirv.size(), &result)) {
        throw InputError("not valid SPIR-V for Vulkan 1.1 ({})", split(problem, '\n').front());
    }
    return result;
}

}  // namespace

bool isHlsl(const Path& file) {
    return extensionOf(file) == ".hlsl";
}

std::vector<uint> compileShader(const ShaderSource& source, const Reader& read) {
    const std::string name = source.file.string();
    const std::vector<uint> spirv = extensionOf(source.file) == ".spv"
                                        ? at(name, [&] { return wordsOf(read(source.file)); })
                                        : translate(source, read);
    return at(name, [&] {
        return runPasses(spirv, {"-O", "--remove-unused-interface-variables", "--eliminate-dead-code-aggressive"});
    });
}

std::vector<uint> relaxPrecision(const std::vector<uint>& spirv) {
    return runPasses(spirv, {"--relax-float-ops"});
}

}  // namespace drawbench
