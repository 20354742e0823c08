# The web player, which is two files in the players' folder: web.wasm, and web.html for `zilch bundle` to fill in.
# An ordinary build gets the target web_player, which makes them in a build of its own, in wasm32/.
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL wasm32)
    add_custom_target(web_player USES_TERMINAL
        COMMAND ${CMAKE_COMMAND} -S ${PROJECT_SOURCE_DIR} -B ${PROJECT_BINARY_DIR}/wasm32 -G Ninja --log-level=WARNING
            --toolchain ${PROJECT_SOURCE_DIR}/cmake/wasm32.cmake -DZILCH_CORE_ONLY=ON -DZILCH_TESTS=ON
            -DZILCH_STRICT=${ZILCH_STRICT} -DZILCH_PLAYERS_DIR=${PROJECT_BINARY_DIR}/players
            -DCMAKE_C_COMPILER_LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER}
        COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR}/wasm32 --target web_module)
    add_dependencies(all_players web_player)
    return()
endif()
set(ZILCH_PLAYERS_DIR ${PROJECT_BINARY_DIR}/players CACHE PATH "Where the finished player goes")

# core/z80/wasm32/ takes the place of the other fast paths, and what is seldom run is made small.
set(core ${PROJECT_SOURCE_DIR}/core)
file(GLOB replaced ${core}/z80/threaded.c ${core}/z80/translator.c ${core}/z80/x86_64/*.c)
set_property(SOURCE ${replaced} TARGET_DIRECTORY zilch_core PROPERTY HEADER_FILE_ONLY ON)
file(GLOB seldom_run ${core}/console/video/painter_portable.c ${core}/console/video/plain.c
    ${core}/console/maths/*.c ${core}/sound/*_file.c)
set_property(SOURCE ${seldom_run} TARGET_DIRECTORY zilch_core APPEND PROPERTY COMPILE_OPTIONS -Oz)
set_property(SOURCE ${core}/z80/step.c TARGET_DIRECTORY zilch_core APPEND PROPERTY COMPILE_OPTIONS -Os)
# Packing the offset and the fuel into one vector slows every instruction.
set_property(SOURCE ${core}/z80/wasm32/switched.c TARGET_DIRECTORY zilch_core PROPERTY COMPILE_OPTIONS -fno-slp-vectorize)
target_compile_options(zilch_core PRIVATE -g0 -Wno-unused-command-line-argument)
set_target_properties(zilch_core PROPERTIES POSITION_INDEPENDENT_CODE OFF)

add_executable(web_module module.c ../common/button_latch.c ../common/pacer.c ../common/sound_queue.c)
zilch_warnings(web_module)
target_link_libraries(web_module PRIVATE zilch_core)
target_link_options(web_module PRIVATE -nostdlib LINKER:--no-entry,--compress-relocations,--strip-all)
set_target_properties(web_module PROPERTIES OUTPUT_NAME web SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${ZILCH_PLAYERS_DIR})

# Joins files into a variable. Scripts thus become one module, in which they need no imports.
function(join variable)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
    foreach(file ${ARGN})
        file(READ ${file} text)
        string(APPEND all "${text}")
    endforeach()
    string(REGEX REPLACE "\nimport [^;]*;" "" all "${all}")
    set(${variable} "${all}" PARENT_SCOPE)
endfunction()

join(notice ${PROJECT_SOURCE_DIR}/LICENSE)
join(style page.css)
join(worklet sound_queue.js worklet.js)
join(script bytes.js page.js machine.js display.js sound_queue.js speaker.js controls.js saves.js save_files.js
    menu.js main.js)
configure_file(page.html ${ZILCH_PLAYERS_DIR}/web.html @ONLY)
