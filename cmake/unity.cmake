# Most of a file's compile time goes to the headers that it shares with its neighbours. So this compiles each folder of
# a target as one unit, in which the files' private names must differ. The many tests are split by initial.
function(compile_by_folder target)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${DRAWBENCH_UNITY} UNITY_BUILD_MODE GROUP
                          UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
    foreach(source IN LISTS ARGN)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME group)
        cmake_path(GET source FILENAME name)
        if(group STREQUAL tests)
            foreach(initials a-c d-l m-r s-z)
                if(name MATCHES "^[${initials}]")
                    set(group ${initials})
                endif()
            endforeach()
        endif()
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()
