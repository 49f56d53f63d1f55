#include "worker/paths/depth_sort.h"

#include <array>
#include <numeric>

namespace drawbench {

void sortByKey(std::vector<SortItem>& items, std::vector<SortItem>& scratch, SortPrecision precision) {
    if (items.size() < 2) return;
    scratch.resize(items.size());
    // Least-significant-digit radix sort.
    for (uint shift = precision == SortPrecision::Exact ? 0 : 16; shift < 32; shift += 8) {
        std::array<uint, 256> places{};
        for (const SortItem& item : items) ++places[item.key >> shift & 0xffU];
        std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
        for (const SortItem& item : items) scratch[places[item.key >> shift & 0xffU]++] = item;
        items.swap(scratch);
    }
}

}  // namespace drawbench
