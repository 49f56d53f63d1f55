#include "scenario/experiment.h"

#include <ranges>

#include "base/embedded.h"
#include "base/error.h"
#include "base/text.h"
#include "scenario/axes.h"
#include "scenario/patch.h"
#include "scenario/read_scenario.h"
#include "scenario/schema.h"

namespace drawbench {
namespace {

constexpr std::string_view kShippedFolder = "scenarios/";

void requireFewVariants(const Json& document) {
    auto count = static_cast<double>(std::max<std::size_t>(1, document.value("variants", Json::object()).size()));
    for (const Json& values : document.value("sweep", Json::object())) count *= static_cast<double>(values.size());
    if (count > kMaxVariants) {
        throw InputError("sweep: makes {:.0f} variants, over the limit of {}; sweep fewer values", count, kMaxVariants);
    }
}

Variant makeVariant(Json document, const std::vector<const AxisValue*>& choices, const std::vector<Axis>& axes,
                    const Path& folder) {
    std::vector<std::string> labels;
    Json coordinates = Json::object();
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        const AxisValue& choice = *choices[axis];
        at(choice.place, [&] {
            for (const auto& [key, value] : choice.patch.items()) applyPatch(document, key, value);
            validate(document, Completeness::Partial);
        });
        labels.push_back(choice.label);
        coordinates[axes[axis].name] = choice.value;
    }
    const std::string name = labels.empty() ? kOnlyVariantName : join(labels, "/");
    return at(labels.empty() ? "" : "variant " + name, [&] {
        validate(document, Completeness::Whole);
        const auto resolved = std::make_shared<const Json>(withDefaults(document));
        return Variant{name,     std::make_shared<const Json>(coordinates), std::make_shared<const Json>(document),
                       resolved, readScenario(*resolved, folder),           pictureSignature(*resolved)};
    });
}

// Variant indices count through the axes with the last one fastest.
void expandAxes(Json document, const Path& folder, Experiment& experiment) {
    requireFewVariants(document);
    experiment.sweeps = !document.value("sweep", Json::object()).empty();
    const std::vector<Axis> axes = readAxes(document);
    for (const auto& [key, schema] : scenarioSchema()["properties"].items()) {
        if (schema.contains("x-fixed")) document.erase(key);
    }
    std::size_t count = 1;
    for (const Axis& axis : axes) count *= axis.values.size();
    for (std::size_t index = 0; index < count; ++index) {
        std::vector<const AxisValue*> choices;
        std::size_t stride = count;
        const std::size_t pairingsBefore = experiment.pairings.size();
        for (const Axis& axis : axes) {
            stride /= axis.values.size();
            const std::size_t place = index / stride % axis.values.size();
            choices.push_back(&axis.values[place]);
            if (place == axis.baseline) continue;
            experiment.pairings.push_back({index, index - place * stride + axis.baseline * stride, axis.name});
        }
        if (experiment.pairings.size() == pairingsBefore) experiment.baseline = index;
        Variant variant = makeVariant(document, choices, axes, folder);
        if (std::ranges::count(experiment.variants, variant.name, &Variant::name) > 0) {
            throw InputError("two variants are both named \"{}\"; rename one", variant.name);
        }
        experiment.variants.push_back(std::move(variant));
    }
}

void noteOverriddenSettings(const Json& document, const std::vector<std::string>& settings, Experiment& experiment) {
    for (const std::string& setting : settings) {
        const std::string key = setting.substr(0, setting.find('='));
        if (!document.value("sweep", Json::object()).contains(key)) continue;
        experiment.notes.push_back(fmt::format(
            "--set {0} has no effect, because the scenario sweeps that key; add --set sweep.{0}=null.", key));
    }
}

bool setsTarget(const Json& document) {
    const Json target = document.value("target", Json::object());
    return std::ranges::any_of(std::array{"preset", "width", "height", "stereo"},
                               [&](const char* key) { return target.contains(key); });
}

}  // namespace

Experiment parseExperiment(std::string_view text, const Path& file, const std::vector<std::string>& settings,
                           const std::string& devicePreset) {
    return at(file.string(), [&] {
        Json document = parseJson(asText(text));
        if (!document.is_object()) throw InputError("a scenario is an object with a `layers` key");
        if (document.contains("runs")) throw InputError("this is a report; `compare` and `report` read those");
        removeNulls(document);
        validate(document, Completeness::Partial);
        for (const std::string& setting : settings) {
            at("--set " + setting, [&] {
                applySetting(document, setting);
                validate(document, Completeness::Partial);
            });
        }
        Experiment experiment{.file = file.string(), .name = document.value("name", file.stem().string())};
        if (!devicePreset.empty() && !setsTarget(document)) {
            document["target"]["preset"] = devicePreset;
            experiment.notes.push_back(
                fmt::format("The scenario sets no target, so this headset gets the {} preset.", devicePreset));
        }
        const Path folder = file.parent_path();
        expandAxes(document, document.contains("folder") ? resolvePath(folder, document["folder"]) : folder,
                   experiment);

        noteOverriddenSettings(document, settings, experiment);

        document["name"] = experiment.name;
        experiment.document = std::make_shared<const Json>(withDefaults(document));
        const Json& measure = experiment.document->at("measure");
        experiment.margin = measure["margin"];
        if (measure["quality"].is_boolean()) experiment.scoresQuality = measure["quality"].get<bool>();
        experiment.readsCounter = measure["bandwidth"];
        experiment.peakBytesPerSecond = measure.value("peak_gb_per_s", 0.0) * 1e9;
        experiment.budgets = readBudgets(document.value("budgets", Json::object()));
        if (document.contains("claim")) {
            validate({{"layers", Json::object()}, {"claim", document["claim"]}}, Completeness::Whole);
            experiment.claim = readClaim(experiment.document->at("claim"), experiment.variantNames(),
                                         experiment.variants[experiment.baseline].name);
        }
        return experiment;
    });
}

Experiment loadExperiment(const std::string& nameOrFile, const std::vector<std::string>& settings,
                          const std::string& devicePreset) {
    const Path file = nameOrFile;
    std::error_code ignored;
    if (!file.has_extension() && !std::filesystem::is_regular_file(file, ignored)) {
        const auto shipped = embeddedFiles().find(fmt::format("{}{}.json", kShippedFolder, nameOrFile));
        if (shipped != embeddedFiles().end())
            return parseExperiment(shipped->second, file.filename(), settings, devicePreset);
        throw InputError("{}: neither a file nor a shipped scenario; {}", nameOrFile,
                         suggest(nameOrFile, shippedScenarios()));
    }
    return parseExperiment(at(nameOrFile, [&] { return readFile(file, kMaxTextBytes); }), file, settings, devicePreset);
}

Variant patched(const Variant& variant, const Json& patch) {
    const AxisValue choice{variant.name, variant.name, patch};
    return makeVariant(*variant.written, {&choice}, {{"variants"}}, variant.scenario.folder);
}

Experiment experimentOf(const Experiment& source, const std::vector<Variant>& variants) {
    Json document = *variants[0].written;
    for (const char* key : {"name", "folder", "measure"}) {
        if (source.document->contains(key)) document[key] = source.document->at(key);
    }
    for (const Variant& variant : variants)
        document["variants"][variant.name] = patchBetween(*variants[0].written, *variant.written);
    Experiment experiment = parseExperiment(plainText(document), source.file);
    experiment.sweeps = source.sweeps;
    return experiment;
}

std::vector<std::string> shippedScenarios() {
    std::vector<std::string> names;
    for (const auto& [path, text] : embeddedFiles()) {
        if (!path.starts_with(kShippedFolder)) continue;
        names.push_back(Path(path.substr(kShippedFolder.size())).replace_extension().generic_string());
    }
    return names;
}

std::vector<std::string> Experiment::variantNames() const {
    return variants | std::views::transform(&Variant::name) | std::ranges::to<std::vector>();
}

std::optional<std::size_t> Experiment::indexOf(const std::string& variant) const {
    const auto found = std::ranges::find(variants, variant, &Variant::name);
    return found != variants.end() ? std::optional<std::size_t>(found - variants.begin()) : std::nullopt;
}

std::size_t findVariant(const Experiment& experiment, const std::string& name) {
    if (const auto index = name.empty() ? experiment.baseline : experiment.indexOf(name)) return *index;
    throw InputError("{}: no variant \"{}\"; {}", experiment.file, name, suggest(name, experiment.variantNames()));
}

}  // namespace drawbench
