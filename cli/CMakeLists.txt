# Each commands/NAME.c defines `const Command command_NAME`; the list of them is made from the folder.
file(GLOB commands CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/commands commands/*.c)
list(TRANSFORM commands REPLACE "(.*)\\.c" "\\1")
list(TRANSFORM commands REPLACE "(.+)" "COMMAND(\\1)" OUTPUT_VARIABLE entries)
list(JOIN entries "\n" entries)
file(CONFIGURE OUTPUT command_list.h CONTENT "${entries}\n")

add_executable(zilch)
zilch_sources(zilch .)
target_include_directories(zilch PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(zilch PRIVATE ZILCH_VERSION="${PROJECT_VERSION}")
target_link_libraries(zilch PRIVATE PkgConfig::EDIT zilch_host)
set_target_properties(zilch PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS zilch)

# The original's tools are links to `zilch`, so that existing Makefiles work.
foreach(tool vgs0 vgsasm vgsmml vgsplay bmp2chr csv2bin makerom makebgm makese makepkg)
    if(tool IN_LIST commands)
        file(CREATE_LINK zilch ${PROJECT_BINARY_DIR}/${tool} SYMBOLIC)
        install(FILES ${PROJECT_BINARY_DIR}/${tool} TYPE BIN)
    endif()
endforeach()

# The SDK is at ../share/zilch/sdk from an installed program, and at sdk/ beside one in a build folder.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/sdk ${PROJECT_BINARY_DIR}/sdk SYMBOLIC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/sdk ${PROJECT_SOURCE_DIR}/hardware DESTINATION share/zilch OPTIONAL)
