// Loads shared libraries at run time, on POSIX and on Windows.
#pragma once

namespace drawbench {

// Returns null when the library is missing. A library is never unloaded.
void* openLibrary(const char* name);
// Returns null unless the library is already loaded in this process.
void* loadedLibrary(const char* name);
void* findSymbol(void* library, const char* name);

}  // namespace drawbench
