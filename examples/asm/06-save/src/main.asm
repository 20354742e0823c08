; Saved data. The pad moves the bird, A saves its place, and B loads it, as does the next start.
#include "init.asm"
#include "assets.inc"
#include "input.asm"
#include "bird.asm"

struct Place <- Input {
    x ds.w 1
    y ds.w 1
}

main:
    load_assets()
    show_bg(IMAGE_DUSK)
    print_fg(FONT_TEXT, 2, 2, "A saves, B loads")
    call load
@frame
    call next_frame
    add_word(Place.x, Input.dx)
    add_word(Place.y, Input.dy)
    ld hl, Input.pressed
    bit PAD.a, (hl)
    call nz, save
    ld hl, Input.pressed
    bit PAD.b, (hl)
    call nz, load
    ld de, (Place.x)
    ld bc, (Place.y)
    call draw_bird
    jr @frame

save:
    ld bc, Place
    ld hl, sizeof(Place)
    out (IO.save_load), a       ; A = 0 for success
    print_fg(FONT_TEXT, 2, 4, "Saved.      ")
    and a
    ret z
    print_fg(FONT_TEXT, 2, 4, "Cannot save!")
    ret

load:
    ld bc, Place
    ld hl, sizeof(Place)
    in a, (IO.save_load)
    print_fg(FONT_TEXT, 2, 4, "Loaded.     ")
    and a
    ret z
    print_fg(FONT_TEXT, 2, 4, "No save yet.")
    ld hl, 108
    ld (Place.x), hl
    ld hl, 84
    ld (Place.y), hl
    ret
