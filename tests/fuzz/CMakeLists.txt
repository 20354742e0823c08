# Each NAME_fuzz.c is a libFuzzer target. An ordinary build only tells editors and clang-tidy how they compile.
add_library(zilch_fuzz_support STATIC EXCLUDE_FROM_ALL fuzz.c debugged_game.c ../cross/bare_console.c)
target_compile_options(zilch_fuzz_support PUBLIC -Wall -Wextra)
target_compile_definitions(zilch_fuzz_support PUBLIC
    TEST_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TEST_BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(zilch_fuzz_support PUBLIC zilch_pi zilch_host)

file(GLOB targets CONFIGURE_DEPENDS *_fuzz.c)
foreach(source ${targets})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} EXCLUDE_FROM_ALL ${source})
    target_link_libraries(${name} PRIVATE zilch_fuzz_support)
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
endforeach()
target_sources(scripts_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/cli/test_script.c)
