#include "measure/packing.h"

#include <set>

namespace drawbench {

std::vector<std::vector<std::size_t>> packLaunches(const std::vector<Subject>& subjects,
                                                   const std::vector<SubjectPair>& pairs, std::uint64_t memoryBytes) {
    std::vector<std::set<std::size_t>> sets;
    const auto fits = [&](std::set<std::size_t> set, const SubjectPair& pair) {
        set.insert({pair.first, pair.second});
        std::uint64_t bytes = 0;
        for (const std::size_t index : set) bytes += subjects[index].estimatedBytes;
        return bytes <= memoryBytes;
    };
    const auto place = [&](const SubjectPair& pair) {
        if (subjects[pair.first].plan == nullptr || subjects[pair.second].plan == nullptr) return;
        if (pair.first != pair.second && !fits({}, pair)) return;
        const auto set = std::ranges::find_if(sets, [&](const auto& candidate) { return fits(candidate, pair); });
        (set != sets.end() ? *set : sets.emplace_back()).insert({pair.first, pair.second});
    };
    std::ranges::for_each(pairs, place);
    for (std::size_t index = 0; index < subjects.size(); ++index) {
        if (std::ranges::none_of(sets, [&](const auto& set) { return set.contains(index); })) place({index, index});
    }
    std::vector<std::vector<std::size_t>> lists;
    lists.reserve(sets.size());
    for (const auto& set : sets) lists.emplace_back(set.begin(), set.end());
    return lists;
}

}  // namespace drawbench
