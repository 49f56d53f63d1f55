find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)

add_library(phone_layer MODULE phone_layer/layer.cpp)
target_include_directories(phone_layer SYSTEM PRIVATE ${VULKAN_INCLUDE_DIR})
target_compile_definitions(phone_layer PRIVATE VK_NO_PROTOTYPES)
file(GENERATE OUTPUT layers/phone.json INPUT phone_layer/manifest.json.in)

add_library(nvml_stand_in SHARED counters/nvml.cpp)
set_target_properties(nvml_stand_in PROPERTIES OUTPUT_NAME nvidia-ml SOVERSION 1)

add_library(fuzz_targets STATIC fuzz/targets.cpp)
target_link_libraries(fuzz_targets PUBLIC drawbench_host drawbench_worker)
target_compile_definitions(fuzz_targets PUBLIC SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
add_library(fuzz_main OBJECT fuzz/main.cpp)
target_link_libraries(fuzz_main PUBLIC fuzz_targets)
if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
  add_executable(drawbench-fuzz)
  target_link_libraries(drawbench-fuzz PRIVATE fuzz_main -fsanitize=fuzzer)
endif()

file(GLOB test_sources CONFIGURE_DEPENDS *.cpp support/*.cpp)
add_executable(drawbench-tests ${test_sources})
compile_by_folder(drawbench-tests ${test_sources})
add_dependencies(drawbench-tests drawbench phone_layer nvml_stand_in)
target_include_directories(drawbench-tests PRIVATE counters)
target_compile_definitions(drawbench-tests PRIVATE NVML_STAND_IN="$<TARGET_FILE:nvml_stand_in>"
                           PHONE_LAYER_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/layers")
target_link_libraries(drawbench-tests PRIVATE fuzz_targets GTest::gmock_main rapidcheck astcenc::astcenc
                      meshoptimizer::meshoptimizer pugixml::pugixml)
if(NOT MSVC)
    # Tests compile three times as fast, and the code under test is optimised anyway.
    target_compile_options(drawbench-tests PRIVATE -O0)
endif()

include(GoogleTest)
gtest_discover_tests(drawbench-tests DISCOVERY_TIMEOUT 60 TEST_FILTER -Adb.*:OtherWorker.* PROPERTIES TIMEOUT 600)

# Each of these gets fresh devices.
add_library(no_vsock MODULE android/no_vsock.cpp)
# It is preloaded into adbd, which has no sanitizer.
target_compile_options(no_vsock PRIVATE -fno-sanitize=all)
target_link_options(no_vsock PRIVATE -fno-sanitize=all)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS adb_test.cpp)
file(STRINGS adb_test.cpp adb_tests REGEX "^TEST_F.Adb, ")
list(TRANSFORM adb_tests REPLACE ".*Adb, ([A-Za-z]+).*" "Adb.\\1")
foreach(test IN LISTS adb_tests)
    add_test(NAME ${test} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/android/lab.sh ${PROJECT_BINARY_DIR}/adbd
                                  $<TARGET_FILE:no_vsock> $<TARGET_FILE:drawbench-tests> --gtest_filter=${test})
    set_tests_properties(${test} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()

add_test(NAME Install.WorksWithoutTheCheckout COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test.sh ${PROJECT_BINARY_DIR})
