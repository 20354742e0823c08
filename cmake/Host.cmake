# The libraries that need an operating system: base/, and above it players/ and tools/.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Iconv REQUIRED)
pkg_check_modules(HOST REQUIRED IMPORTED_TARGET sdl2 libpng zlib libzstd expat jansson samplerate)
pkg_check_modules(EDIT REQUIRED IMPORTED_TARGET libedit)  # for the zilch program alone

add_library(zilch_host STATIC)
zilch_sources(zilch_host base players/common players/desktop tools)
target_compile_definitions(zilch_host PUBLIC _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)
target_link_libraries(zilch_host PUBLIC zilch_core PkgConfig::HOST Threads::Threads Iconv::Iconv m)
if(APPLE)
    # Its names for the times in struct stat.
    target_compile_definitions(zilch_host PUBLIC _DARWIN_C_SOURCE st_mtim=st_mtimespec st_ctim=st_ctimespec)
endif()
