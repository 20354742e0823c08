# The notices that go on a card with the Pi's kernel. The build that makes the kernel leaves them beside it.
if(NOT CMAKE_SYSTEM_PROCESSOR STREQUAL raspberry-pi)
    return()
endif()
file(READ ${PROJECT_SOURCE_DIR}/LICENSE zilch)
file(READ /usr/share/doc/picolibc-aarch64-linux-gnu/copyright picolibc)
set(notices "\n==== Zilch\n\n${zilch}\n==== picolibc\n\n${picolibc}")
configure_file(notices.txt.in ${ZILCH_PLAYERS_DIR}/pi-notices.txt @ONLY)
