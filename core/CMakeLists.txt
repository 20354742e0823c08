add_library(zilch_core STATIC)
zilch_sources(zilch_core .)
target_include_directories(zilch_core PUBLIC include ${PROJECT_SOURCE_DIR})
# The angle and noise ports are pinned bit for bit, which a fused multiply-add would break.
target_compile_options(zilch_core PRIVATE -ffp-contract=off -fno-semantic-interposition)
# Packing the Z80's registers into vectors stalls the loads that follow.
set_source_files_properties(z80/step.c z80/threaded.c z80/idle.c PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
# One huge function, on which full debugging data or UBSan's checks take minutes. step.c compiles the same
# instructions with both.
set_property(SOURCE z80/threaded.c APPEND PROPERTY COMPILE_OPTIONS -g1 $<$<BOOL:${ZILCH_SANITIZE}>:-fno-sanitize=undefined>)
# Tracing its every comparison would leave a fuzzer few runs.
target_compile_options(zilch_core PRIVATE $<$<BOOL:${ZILCH_FUZZ}>:-fno-sanitize-coverage=trace-cmp,stack-depth>)
set_target_properties(zilch_core PROPERTIES OUTPUT_NAME zilch POSITION_INDEPENDENT_CODE ON)

file(RELATIVE_PATH ZILCH_LIBDIR_TO_INCLUDEDIR ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(zilch.pc.in zilch.pc @ONLY)
install(TARGETS zilch_core)
install(DIRECTORY include/ TYPE INCLUDE)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/zilch.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
