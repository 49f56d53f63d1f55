// libFuzzer's entry points. DRAWBENCH_FUZZ names the target, and the last argument is a folder for its corpus.
#include <cstdlib>

#include <fstream>
#include "base/files.h"
#include "tests/fuzz/targets.h"

namespace {
const drawbench::FuzzTarget* target = nullptr;
}

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
    const char* name = std::getenv("DRAWBENCH_FUZZ");
    target = &drawbench::fuzzTargets().at(name != nullptr ? name : "");
    const drawbench::Path corpus = (*argv)[*argc - 1];
    if (is_directory(corpus)) std::ofstream(corpus / "sample", std::ios::binary) << target->sample;
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    target->read({data, size});
    return 0;
}
// NOLINTEND(readability-identifier-naming)
