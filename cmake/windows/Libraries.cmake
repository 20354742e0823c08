# The libraries inside the Windows player, from Debian's source packages, since it has none built for Windows.
# Their own build scripts would take minutes to test the compiler and to build parts that the player never calls.
set(packages libsdl2 libpng1.6 zlib jansson)
set(sources ${PROJECT_BINARY_DIR}/sources)
if(NOT EXISTS ${sources}/jansson)
    execute_process(COMMAND ${CMAKE_CURRENT_LIST_DIR}/fetch-sources ${sources} ${packages} COMMAND_ERROR_IS_FATAL ANY)
endif()

# other_library(NAME FOLDER INCLUDE_FOLDER PATTERN...)
function(other_library name folder headers)
    list(TRANSFORM ARGN PREPEND ${sources}/${folder}/ OUTPUT_VARIABLE patterns)
    file(GLOB files ${patterns})
    add_library(${name} STATIC ${files})
    target_include_directories(${name} SYSTEM PUBLIC ${sources}/${headers})
    target_compile_options(${name} PRIVATE -O1 -w)
    set_target_properties(${name} PROPERTIES C_EXTENSIONS ON)
endfunction()

other_library(zlib zlib zlib adler32.c compress.c crc32.c deflate.c inf*.c trees.c uncompr.c zutil.c)

other_library(png libpng1.6 libpng1.6 png.c pngerror.c pngget.c pngmem.c pngr*.c pngset.c pngtrans.c pngw*.c)
configure_file(${sources}/libpng1.6/scripts/pnglibconf.h.prebuilt ${sources}/libpng1.6/pnglibconf.h COPYONLY)
target_compile_definitions(png PRIVATE _WINDOWS_)  # it includes windows.h, which is slow, and uses none of it
target_link_libraries(png PUBLIC zlib)

other_library(jansson jansson/src jansson/src *.c)
configure_file(${sources}/jansson/android/jansson_config.h ${sources}/jansson/src/jansson_config.h COPYONLY)
file(CONFIGURE OUTPUT ${sources}/jansson/src/jansson_private_config.h CONTENT "")
target_compile_definitions(jansson PRIVATE HAVE_STDINT_H WIN32_LEAN_AND_MEAN)

set(parts . atomic audio audio/disk audio/dummy audio/wasapi core/windows cpuinfo dynapi events file
    filesystem/windows haptic haptic/dummy hidapi joystick joystick/hidapi joystick/windows libm loadso/windows
    locale locale/dummy misc misc/dummy power render render/direct3d* render/software sensor sensor/dummy stdlib
    thread thread/windows timer timer/windows video video/dummy video/windows)
list(TRANSFORM parts APPEND /*.c)
other_library(sdl libsdl2/src libsdl2/include ${parts} thread/generic/SDL_syscond.c)
target_compile_options(sdl PRIVATE -include ${CMAKE_CURRENT_LIST_DIR}/sdl_parts.h)
target_compile_definitions(sdl PUBLIC SDL_MAIN_HANDLED)
target_link_libraries(sdl PUBLIC gdi32 imm32 ole32 oleaut32 setupapi uuid version winmm)

list(TRANSFORM packages REPLACE "(.+)" "${sources}/\\1/debian/copyright" OUTPUT_VARIABLE library_notices)
