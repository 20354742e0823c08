add_library(zilch_random_games STATIC random_game.c)
target_link_libraries(zilch_random_games PUBLIC zilch_core)
add_library(zilch_bare_console STATIC bare_console.c)
target_link_libraries(zilch_bare_console PUBLIC zilch_random_games)

foreach(check paths_check replay_check)
    add_executable(cross_${check} ${check}.c)
    target_compile_options(cross_${check} PRIVATE -Wall -Wextra)
    target_link_libraries(cross_${check} PRIVATE zilch_bare_console)
endforeach()

# With a toolchain file, CTest runs these under the emulator that it names.
add_test(NAME cross_replays COMMAND cross_replay_check ${PROJECT_SOURCE_DIR}/tests/data)
add_test(NAME cross_random_games COMMAND cross_paths_check 0 $<IF:$<BOOL:${CMAKE_CROSSCOMPILING}>,40,100>)
set_tests_properties(cross_replays cross_random_games PROPERTIES TIMEOUT 600)
