#include "tests/fuzz/targets.h"

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/text.h"
#include "content/placement_table.h"
#include "devices/android.h"
#include "judge/gate.h"
#include "protocol/channel.h"
#include "report/formats.h"
#include "report/terminal_format.h"
#include "results/merge.h"
#include "scenario/experiment.h"
#include "worker/system/dumpsys.h"

namespace drawbench {
namespace {

template <void (*Read)(const std::string&)>
bool accepts(const std::string& bytes) {
    try {
        Read(bytes);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

// The first line is a scenario, and each other a --set.
void readPatches(const std::string& bytes) {
    const std::vector<std::string> lines = split(bytes, '\n');
    const Experiment experiment = parseExperiment(lines[0], "fuzz.json", {lines.begin() + 1, lines.end()});
    if (experiment.baseline >= experiment.variants.size()) throw std::logic_error("there is no baseline");
}

void readTable(const std::string& bytes) {
    for (const auto& [model, rows] : parsePlacementTable(asText(bytes), bytes.size() % 2 == 0).rows) {
        for (const Transform& row : rows) {
            if (any(isnan(row.x + row.y + row.z))) throw std::logic_error("a row is not a number");
        }
    }
}

void readDeviceText(const std::string& bytes) {
    for (const AdbEntry& device : parseAdbDevices(bytes)) obstacleOf(device);
    parseProperties(bytes);
    Conditions conditions;
    readThermalService(bytes, conditions);
    readBatteryService(bytes, conditions);
}

void readReport(const std::string& bytes) {
    Report report = parseReport(bytes);
    report.folder = "/nonexistent";
    Report merged = mergeReports({report, report}, report.folder);
    applyGate(report, merged, {});
    for (const auto& [name, format] : formats()) format(merged);
    for (const Run& run : merged.runs) formatTerminal(run);
}

// What is written can be read back, so a channel shakes hands with itself.
struct Loopback final : Transport {
    std::size_t read(std::span<char> bytes) override {
        const std::size_t size = waiting.copy(bytes.data(), bytes.size());
        waiting.erase(0, size);
        return size;
    }
    std::size_t write(std::span<const char> bytes) override {
        waiting.append(bytes.data(), bytes.size());
        return bytes.size();
    }
    std::string waiting;
};

bool readMessages(const std::string& bytes) {
    const auto decodes = [&](const auto& receive) {
        Loopback link;
        Channel channel(link);
        link.waiting = bytes;
        try {
            (channel.*receive)();
            return true;
        } catch (const std::exception&) {
            return false;
        }
    };
    const bool request = decodes(&Channel::receiveRequest);
    return decodes(&Channel::receiveReply) || request;
}

std::string sampleMessage() {
    Loopback link;
    const auto mesh = std::make_shared<const Mesh>(Mesh{{Vertex{}}, {0, 0, 0}});
    Channel(link).send(
        Request(Load{0, {.groups = {GroupPlan{}}, .buckets = {{.name = "leaf", .mesh = mesh, .textures = {{1}}}}}}));
    return link.waiting;
}

}  // namespace

const std::map<std::string, FuzzTarget>& fuzzTargets() {
    static const std::map<std::string, FuzzTarget> targets{
        {"patches",
         {accepts<readPatches>,
          R"({"layers": {"a": {"mesh": "cube", "lods": {"b": {"distance": 9}}}}, "variants": {"v": {}, "w": {"path": "merged"}}})"
          "\nsweep.layers.*.count=[1, 2e3]\nlayers.a.material.color=#102030\nbudgets.fps.p95=72\nbaseline=w\n"
          R"(claim={"text": "", "figures": {"v/count=1": {"fps": 2}}, "checks": [{"metric": "fps", "min": 1}]})"}},
        {"tables",
         {accepts<readTable>,
          "Trees\nX;Pos Y (m);z;yaw;scale;model\r\n1,5;2;-3e1;90;1;\"oak;1\"\n;;\n# rock\n4;5;6;0;-2;\n"}},
        {"protocol", {readMessages, sampleMessage()}},
        {"device-text",
         {accepts<readDeviceText>,
          "1W device usb:1 model:Quest_2\nA no permissions (x)\n[ro.product.device]: [eureka]\nThermal Status: 1\n"
          "Current temperatures from HAL:\n\tTemperature{mValue=44.25, mType=1}\n  level: 5\n  scale: 100\n  "
          "temperature: 314\n"}},
        {"reports",
         {accepts<readReport>,
          plainText(parseJson(readFile(SOURCE_FOLDER "/tests/data/report-format-1-every-part.json")))}}};
    return targets;
}

}  // namespace drawbench
