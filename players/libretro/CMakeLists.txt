# zilch_libretro.so and its info file. It needs libretro's header, and no library but C's.
find_path(LIBRETRO_INCLUDE_DIR libretro-common/libretro.h)
if(NOT LIBRETRO_INCLUDE_DIR)
    message(WARNING "There will be no libretro core: libretro-common/libretro.h, of retroarch-dev, is missing.")
    return()
endif()

add_library(zilch_libretro MODULE ../common/code_memory.c)
zilch_sources(zilch_libretro .)
target_include_directories(zilch_libretro SYSTEM PRIVATE ${LIBRETRO_INCLUDE_DIR})
target_compile_definitions(zilch_libretro PRIVATE ZILCH_VERSION="${PROJECT_VERSION}")
target_link_libraries(zilch_libretro PRIVATE zilch_core)
# The frontend sees only the retro_ functions.
target_link_options(zilch_libretro PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
set_target_properties(zilch_libretro PROPERTIES
    PREFIX "" C_VISIBILITY_PRESET hidden LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(playable zilch_libretro)

configure_file(zilch_libretro.info.in ${PROJECT_BINARY_DIR}/zilch_libretro.info @ONLY)
# Debian's RetroArch looks in the folder of its architecture.
if(CMAKE_LIBRARY_ARCHITECTURE)
    install(TARGETS zilch_libretro DESTINATION lib/${CMAKE_LIBRARY_ARCHITECTURE}/libretro)
else()
    install(TARGETS zilch_libretro DESTINATION ${CMAKE_INSTALL_LIBDIR}/libretro)
endif()
install(FILES ${PROJECT_BINARY_DIR}/zilch_libretro.info DESTINATION share/libretro/info)
