#include <gtest/gtest.h>

#include "shaders/instance.h"
#include "tests/fuzz/targets.h"

namespace drawbench {
namespace {

class Mutations : public testing::TestWithParam<const char*> {};

// Seeded edits of a valid sample: each is read or refused, and nothing else.
TEST_P(Mutations, AreReadOrRefused) {
    const FuzzTarget& target = fuzzTargets().at(GetParam());
    ASSERT_TRUE(target.read(target.sample));
    const std::vector<std::string> insertions{"null", "-1", "1e308", "nan", "\"", "[]",   "{}",
                                              "*",    ".",  ",",     ";",   "\n", "\xff", std::string(1, '\0')};
    uint state = 0;
    const auto pick = [&](std::size_t count) { return hashBits(++state) % count; };
    for (int trial = 0; trial < 1000; ++trial) {
        std::string bytes = target.sample;
        for (std::size_t edits = 1 + pick(3); edits > 0 && !bytes.empty(); --edits) {
            const std::size_t place = pick(bytes.size());
            const std::size_t length = pick(2) * pick(8);
            bytes.replace(place, length,
                          pick(2) == 0 ? insertions[pick(insertions.size())]
                                       : target.sample.substr(pick(target.sample.size()), length));
        }
        ASSERT_NO_THROW(target.read(bytes)) << bytes;
    }
}

INSTANTIATE_TEST_SUITE_P(Parsers, Mutations,
                         testing::Values("patches", "tables", "protocol", "device-text", "reports"));

}  // namespace
}  // namespace drawbench
