# The Raspberry Pi's kernel, players/kernel8.img: docs/raspberry-pi.md.
#
# The C files in this folder need the Pi's processor. Those in portable/ reach hardware only through board.h, if at
# all, and an ordinary build makes them into the library zilch_pi, with model/ in the board's place. It also gets the
# target pi_player, which makes the kernel in a build of its own, in raspberry-pi/.
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL raspberry-pi)
    add_library(zilch_pi STATIC EXCLUDE_FROM_ALL)
    zilch_sources(zilch_pi portable model)
    target_link_libraries(zilch_pi PUBLIC zilch_host)

    # `zilch bundle` reads card images as the kernel does.
    zilch_sources(zilch portable/fat)
    target_sources(zilch PRIVATE portable/card.c)

    add_custom_target(pi_player USES_TERMINAL
        COMMAND ${CMAKE_COMMAND} -S ${PROJECT_SOURCE_DIR} -B ${PROJECT_BINARY_DIR}/raspberry-pi -G Ninja
            --log-level=WARNING --toolchain ${PROJECT_SOURCE_DIR}/cmake/aarch64-pi.cmake -DZILCH_CORE_ONLY=ON
            -DZILCH_STRICT=${ZILCH_STRICT} -DZILCH_PLAYERS_DIR=${PROJECT_BINARY_DIR}/players
            -DCMAKE_C_COMPILER_LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER}
        COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR}/raspberry-pi --target kernel)
    add_dependencies(all_players pi_player)
    return()
endif()
set(ZILCH_PLAYERS_DIR ${PROJECT_BINARY_DIR}/players CACHE PATH "Where the finished player goes")

set_target_properties(zilch_core PROPERTIES POSITION_INDEPENDENT_CODE OFF)

file(GLOB sources CONFIGURE_DEPENDS *.c *.S)
set_source_files_properties(start.S PROPERTIES LANGUAGE C COMPILE_OPTIONS -xassembler-with-cpp)
set(shared base/buffer.c base/diagnostics.c base/font.c base/memory.c base/text.c
    players/common/button_latch.c players/common/buttons.c players/common/pacer.c players/common/pad_script.c
    players/common/sound_queue.c)
list(TRANSFORM shared PREPEND ${PROJECT_SOURCE_DIR}/)
add_executable(kernel ${sources} ${shared})
zilch_sources(kernel portable)
target_compile_definitions(kernel PRIVATE _XOPEN_SOURCE=700 ZILCH_VERSION="${PROJECT_VERSION}")
target_link_libraries(kernel PRIVATE zilch_core)
target_link_options(kernel PRIVATE -T${CMAKE_CURRENT_SOURCE_DIR}/kernel.ld
    LINKER:--gc-sections,--build-id=none,--no-warn-rwx-segments,--fix-cortex-a53-843419)
set_target_properties(kernel PROPERTIES SUFFIX .elf LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/kernel.ld)
add_custom_command(TARGET kernel POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E make_directory ${ZILCH_PLAYERS_DIR}
    COMMAND ${CMAKE_OBJCOPY} -O binary $<TARGET_FILE:kernel> ${ZILCH_PLAYERS_DIR}/kernel8.img
    BYPRODUCTS ${ZILCH_PLAYERS_DIR}/kernel8.img)
