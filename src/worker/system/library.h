#pragma once

namespace drawbench {

// Null when it is missing. A library stays loaded.
void* openLibrary(const char* name);
// The same, for one that is in the process already.
void* loadedLibrary(const char* name);
void* findSymbol(void* library, const char* name);

}  // namespace drawbench
