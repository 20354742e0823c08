# Adds every C file under the given folders to a target, and holds them to the strict warnings.
# NAME_windows.c is for the Windows player alone.
function(zilch_sources target)
    list(TRANSFORM ARGN APPEND "/*.c" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    list(FILTER sources EXCLUDE REGEX "_windows\\.c$")
    target_sources(${target} PRIVATE ${sources})
    zilch_warnings(${target})
endfunction()

function(zilch_warnings target)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes
        -Wcast-qual -Wwrite-strings -Wformat=2 -Wundef -Wvla $<$<BOOL:${ZILCH_STRICT}>:-Werror>)
endfunction()
