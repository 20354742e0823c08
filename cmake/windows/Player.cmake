# Makes players/windows.exe in a build of its own, in windows/, where the libraries' sources and objects also stay.
add_custom_target(windows_player USES_TERMINAL
    COMMAND ${CMAKE_COMMAND} -S ${PROJECT_SOURCE_DIR} -B ${PROJECT_BINARY_DIR}/windows -G Ninja --log-level=WARNING
        --toolchain ${PROJECT_SOURCE_DIR}/cmake/x86_64-windows.cmake -DZILCH_CORE_ONLY=ON -DZILCH_TESTS=ON
        -DZILCH_STRICT=${ZILCH_STRICT} -DZILCH_PLAYERS_DIR=${PROJECT_BINARY_DIR}/players
        -DCMAKE_C_COMPILER_LAUNCHER=${CMAKE_C_COMPILER_LAUNCHER}
    COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR}/windows --target shipped_player)
add_dependencies(all_players windows_player)
