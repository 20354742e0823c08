add_library(zilch_random_games STATIC random_game.c)
target_link_libraries(zilch_random_games PUBLIC zilch_core)

# With a toolchain file, CTest runs this under the emulator that it names.
add_executable(cross_paths_check paths_check.c)
target_compile_options(cross_paths_check PRIVATE -Wall -Wextra)
target_link_libraries(cross_paths_check PRIVATE zilch_random_games)
file(GLOB probes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/data/probes/*.pkg)
add_test(NAME cross_probes COMMAND cross_paths_check probes ${probes})
add_test(NAME cross_random_games COMMAND cross_paths_check random 0 60)
set_tests_properties(cross_probes cross_random_games PROPERTIES TIMEOUT 600)
