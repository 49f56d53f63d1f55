#include "worker/system/library.h"

#ifdef _WIN32
#include <windows.h>
#else
#include <dlfcn.h>
#endif

namespace drawbench {

#ifdef _WIN32
void* openLibrary(const char* name) {
    return LoadLibraryA(name);
}
void* loadedLibrary(const char* name) {
    return GetModuleHandleA(name);
}
void* findSymbol(void* library, const char* name) {
    return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}
#else
void* openLibrary(const char* name) {
    return dlopen(name, RTLD_NOW);
}
void* loadedLibrary(const char* name) {
    return dlopen(name, RTLD_NOW | RTLD_NOLOAD);
}
void* findSymbol(void* library, const char* name) {
    return dlsym(library, name);
}
#endif

}  // namespace drawbench
