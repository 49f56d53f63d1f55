#pragma once

#include <map>
#include <string_view>

namespace drawbench {

// The files of shaders/, schema/ and scenarios/, compiled in, by their path in the source tree.
const std::map<std::string_view, std::string_view>& embeddedFiles();

}  // namespace drawbench
