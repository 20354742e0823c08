; The log. There is no picture: the messages go to the terminal, and tests can expect them.
#include "init.asm"

#define LOG_PORT $00

main:
    ld hl, "Hello, log!"
    call log_text
    xor a                       ; a 0 ends the message
    out (LOG_PORT), a

    ld b, 3
@count
    ld hl, "Countdown: "
    call log_text
    ld a, b
    add a, '0'
    out (LOG_PORT), a
    xor a
    out (LOG_PORT), a
    djnz @count
    halt

; Adds the text at HL to the message.
log_text:
    ld a, (hl++)
    and a
    ret z
    out (LOG_PORT), a
    jr log_text
