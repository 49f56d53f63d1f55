# The program that users run. It never loads Vulkan.
find_package(Boost 1.74 REQUIRED COMPONENTS filesystem)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SPIRV-Tools-opt REQUIRED)
find_package(SPIRV-Tools-link REQUIRED)
find_package(glslang REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(astcenc REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml REQUIRED)
find_package(spdlog REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(STB_LIBRARY stb REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_path(SPIRV_INCLUDE_DIR spirv/unified1/spirv.hpp REQUIRED)

file(GLOB_RECURSE embedded_files CONFIGURE_DEPENDS shaders/* schema/*.json scenarios/*.json src/report/page/*)
add_custom_command(
    OUTPUT embedded.cpp
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=embedded.cpp -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${embedded_files}"
            -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${embedded_files} cmake/embed.cmake
    VERBATIM)

# From the folder above the program's, in the build and when installed.
set(android_workers share/drawbench/android)

set(host_folders base stats results scenario content plan devices measure inspect judge workflows report)
list(TRANSFORM host_folders REPLACE ".+" "src/\\0/*.cpp")
file(GLOB_RECURSE host_sources CONFIGURE_DEPENDS ${host_folders})
add_library(drawbench_host STATIC ${host_sources} embedded.cpp)
compile_by_folder(drawbench_host ${host_sources})
target_compile_definitions(drawbench_host PUBLIC DRAWBENCH_RELEASE="${PROJECT_VERSION}"
                           DRAWBENCH_ANDROID_WORKERS="${android_workers}"
                           DRAWBENCH_WORKER_NAME="drawbench-worker${CMAKE_EXECUTABLE_SUFFIX}")
target_include_directories(drawbench_host SYSTEM PUBLIC ${CSV_INCLUDE_DIR} ${STB_INCLUDE_DIR} ${SPIRV_INCLUDE_DIR})
target_link_libraries(drawbench_host
    PUBLIC drawbench_shared fmt::fmt nlohmann_json::nlohmann_json
    PRIVATE Threads::Threads Boost::filesystem glslang::SPIRV glslang::glslang-default-resource-limits SPIRV-Tools-opt
            TinyGLTF::TinyGLTF meshoptimizer::meshoptimizer astcenc::astcenc PNG::PNG pugixml::pugixml spdlog::spdlog
            ${CSV_LIBRARY} ${STB_LIBRARY} ${CMAKE_DL_LIBS})

file(GLOB cli_sources CONFIGURE_DEPENDS src/cli/*.cpp)
add_executable(drawbench ${cli_sources})
compile_by_folder(drawbench ${cli_sources})
target_link_libraries(drawbench PRIVATE drawbench_host CLI11::CLI11)
target_link_options(drawbench PRIVATE ${own_cxx_library})
add_dependencies(drawbench drawbench-worker)
install(TARGETS drawbench)
install(DIRECTORY ${PROJECT_BINARY_DIR}/${android_workers}/ DESTINATION ${android_workers} OPTIONAL)
