#include "results/executed_work.h"

namespace drawbench {

Tally MaterialWork::at(WorkStage stage, std::size_t checkedFrame) const {
    const auto found = stages.find(stage);
    return found != stages.end() && checkedFrame < found->second.size() ? found->second[checkedFrame] : Tally{};
}

Tally totalOf(const ExecutedWork& work, WorkStage stage, std::size_t checkedFrame) {
    Tally total;
    for (const auto& [name, material] : work) total += material.at(stage, checkedFrame);
    return total;
}

std::map<std::string, std::vector<std::uint64_t>> fragmentsOfLayers(const ExecutedWork& work,
                                                                    std::size_t checkedFrames) {
    std::map<std::string, std::vector<std::uint64_t>> layers;
    for (const auto& [name, material] : work) {
        for (std::size_t frame = 0; frame < checkedFrames; ++frame) {
            const std::uint64_t fragments = material.at(WorkStage::Fragment, frame).invocations;
            if (fragments > 0 && !material.layer.empty())
                layers.try_emplace(material.layer, checkedFrames).first->second[frame] += fragments;
        }
    }
    return layers;
}

}  // namespace drawbench
