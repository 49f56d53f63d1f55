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

}  // namespace drawbench
