# Builds NAME.pkg from copies of an example and of further folders, so that nothing is written into the source tree.
function(add_game name)
    file(GLOB_RECURSE inputs CONFIGURE_DEPENDS
        ${name}/zilch.json ${name}/assets/* ${name}/src/* shared/*
        ${PROJECT_SOURCE_DIR}/sdk/asm/* ${PROJECT_SOURCE_DIR}/sdk/assets/*
        ${PROJECT_SOURCE_DIR}/sdk/c/* ${PROJECT_SOURCE_DIR}/sdk/lib/*)
    set(copying)
    foreach(path ${name}/assets ${name}/src ${ARGN})
        list(APPEND copying
            COMMAND ${CMAKE_COMMAND} -E rm -rf ${path}
            COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/${path} ${path})
    endforeach()
    add_custom_command(OUTPUT ${name}.pkg
        ${copying}
        COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/${name}/zilch.json ${name}
        COMMAND zilch build ${name}
        COMMAND ${CMAKE_COMMAND} -E copy ${name}/build/game.pkg ${name}.pkg
        DEPENDS zilch ${inputs}
        COMMENT "Building examples/${name}"
        VERBATIM)
    add_custom_target(${name} ALL DEPENDS ${name}.pkg)
    add_dependencies(playable ${name})
endfunction()

add_game(starling shared)

# The game that `./dev run` plays.
find_program(SDCC sdcc)
if(SDCC)
    add_game(emberwick)
else()
    message(WARNING "SDCC is not installed, so there is no bundled game. The rest of Zilch is built as usual.")
endif()
