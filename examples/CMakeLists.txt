# The game that `./dev run` plays. It is built from a copy, so that nothing is written into the source tree.
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS
    starling/zilch.json starling/assets/* starling/src/* shared/* ${PROJECT_SOURCE_DIR}/sdk/asm/*)
add_custom_command(OUTPUT starling.pkg
    COMMAND ${CMAKE_COMMAND} -E rm -rf starling shared
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/starling starling
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/shared shared
    COMMAND zilch build starling
    COMMAND ${CMAKE_COMMAND} -E copy starling/build/game.pkg starling.pkg
    DEPENDS zilch ${inputs}
    COMMENT "Building the bundled game"
    VERBATIM)
add_custom_target(bundled_game ALL DEPENDS starling.pkg)
add_dependencies(playable bundled_game)
