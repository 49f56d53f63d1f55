cmake_minimum_required(VERSION 4.4)
project(drawbench VERSION 0.2.0 LANGUAGES C CXX
        DESCRIPTION "Headless Vulkan benchmark for ways of drawing many objects")

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
    message(FATAL_ERROR "drawbench needs GCC 16 or later, and ${CMAKE_CXX_COMPILER} is GCC ${CMAKE_CXX_COMPILER_VERSION}. "
                        "Set CC and CXX to a newer one, and delete the build folder.")
endif()

set(DRAWBENCH_WORKER_HEADERS "" CACHE PATH "A host build's worker-headers folder: builds only drawbench-worker, from those")
option(DRAWBENCH_WERROR "Treat compiler warnings as errors" OFF)
option(DRAWBENCH_MALI_COUNTERS "Fetch Arm's libGPUCounters, for bandwidth on Mali" ${ANDROID})
option(DRAWBENCH_UNITY "Compile the host and the tests a folder at a time" ON)
option(DRAWBENCH_TESTS "Build the tests and benchmarks" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_COMPILE_WARNING_AS_ERROR ${DRAWBENCH_WERROR})
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# No file uses modules, and scanning for them would slow every build.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(NOT MSVC)
    # Fused multiply-adds would make placement differ between x86 and Arm.
    add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wpedantic -Wshadow
                        -Wno-missing-field-initializers)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND LINUX)
    # The programs carry GCC 16's C++ library, so that a package runs on systems with an older one. Its symbols are
    # hidden, because drivers and Debian's libraries use the system's copy.
    set(own_cxx_library -static-libstdc++ LINKER:--exclude-libs,libstdc++.a)
endif()

include(GNUInstallDirs)
find_package(Threads REQUIRED)
set(worker_only ${DRAWBENCH_WORKER_HEADERS})
include(cmake/worker.cmake)
if(worker_only)
    return()
endif()
include(cmake/unity.cmake)
include(cmake/host.cmake)
include(cmake/package.cmake)

if(DRAWBENCH_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
endif()
