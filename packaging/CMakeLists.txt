# What an installation has besides programs, and the .deb and the tarball that `./dev package` makes of it.

# described(FILE FOLDER WORD...): installs what `zilch WORD...` prints.
function(described file folder)
    add_custom_command(OUTPUT ${file} COMMAND zilch ${ARGN} > ${file} DEPENDS zilch)
    target_sources(descriptions PRIVATE ${file})
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${file} DESTINATION ${folder})
endfunction()

add_custom_target(descriptions ALL)
add_dependencies(playable descriptions)
described(zilch.1 ${CMAKE_INSTALL_MANDIR}/man1 manpage)
described(zilch.bash share/bash-completion/completions completion bash)
described(_zilch share/zsh/vendor-completions completion zsh)
described(zilch.fish share/fish/vendor_completions.d completion fish)

install(FILES zilch.desktop DESTINATION share/applications)
install(FILES zilch.xml DESTINATION share/mime/packages)
install(FILES zilch.svg DESTINATION share/icons/hicolor/scalable/apps)

# The manual's links lead to the SDK and the firmware.
set(manual share/doc/zilch)
install(FILES ../README.md ../CHANGELOG.md ../LICENSE DESTINATION ${manual})
install(FILES ../LICENSE DESTINATION ${manual} RENAME copyright)
install(DIRECTORY ../docs ../examples DESTINATION ${manual} PATTERN build EXCLUDE PATTERN *.saves EXCLUDE)
foreach(folder sdk hardware)
    file(CREATE_LINK ../../zilch/${folder} ${CMAKE_CURRENT_BINARY_DIR}/${folder} SYMBOLIC)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${folder} DESTINATION ${manual})
endforeach()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME zilch)
set(CPACK_PACKAGE_FILE_NAME zilch-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Zilch authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "VGS-Zero game console and development kit")
set(CPACK_PACKAGE_DESCRIPTION "Zilch plays games for the VGS-Zero console, and builds, debugs and ships them.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS sdcc)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS retroarch)
include(CPack)
