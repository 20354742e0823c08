# As much of cmake/Host.cmake's library as a shipped game uses, with base/windows/ in the place of POSIX.

# Adds to `files` the C file of each header that a file includes, and so on from those.
function(follow_includes file)
    file(STRINGS ${file} headers REGEX "^#include \"(base|players)/")
    list(TRANSFORM headers REPLACE "^#include \"(.+)\\.h\".*" "${PROJECT_SOURCE_DIR}/\\1")
    foreach(module ${headers})
        get_filename_component(name ${module} NAME)
        set(source ${PROJECT_SOURCE_DIR}/base/windows/${name}_windows.c)
        if(NOT EXISTS ${source})
            set(source ${module}.c)
        endif()
        foreach(next ${module}.h ${source})
            if(EXISTS ${next} AND NOT next IN_LIST files)
                list(APPEND files ${next})
                follow_includes(${next})
            endif()
        endforeach()
    endforeach()
    set(files ${files} PARENT_SCOPE)
endfunction()

set(files ${PROJECT_SOURCE_DIR}/base/windows/posix_windows.c)
follow_includes(${PROJECT_SOURCE_DIR}/players/shipped/main.c)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})

add_library(zilch_host STATIC ${files})
zilch_warnings(zilch_host)
target_include_directories(zilch_host PUBLIC ${PROJECT_SOURCE_DIR}/base/windows)
target_compile_definitions(zilch_host PUBLIC
    _XOPEN_SOURCE=700 _USE_MATH_DEFINES WIN32_LEAN_AND_MEAN SDL_DISABLE_IMMINTRIN_H)
# The compiler takes printf's formats for Microsoft's, though the library's are C's. Other builds check them.
target_compile_options(zilch_host PUBLIC -include ${PROJECT_SOURCE_DIR}/base/windows/posix.h -Wno-format)
target_link_libraries(zilch_host PUBLIC zilch_core png jansson sdl)
