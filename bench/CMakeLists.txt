# Each NAME_bench.c is a program that prints one table. `./dev bench` runs them all.
file(GLOB benches CONFIGURE_DEPENDS *_bench.c)
pkg_check_modules(GME REQUIRED IMPORTED_TARGET libgme)
find_library(Z80EX z80ex REQUIRED)

add_library(zilch_bench_support STATIC)
zilch_sources(zilch_bench_support support)
target_compile_definitions(zilch_bench_support PUBLIC
    BENCH_SOURCE_DIR="${PROJECT_SOURCE_DIR}" BENCH_BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(zilch_bench_support PUBLIC zilch_host PkgConfig::GME ${Z80EX})

add_custom_target(benchmarks DEPENDS zilch)
foreach(source ${benches})
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    zilch_warnings(${name})
    target_link_libraries(${name} PRIVATE zilch_bench_support)
    add_dependencies(benchmarks ${name})
endforeach()
