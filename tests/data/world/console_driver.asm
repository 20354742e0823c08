; Does to a world what a test tells it through port 1: an order's number, and then a WorldCopy of arguments.
; It answers each with a byte and the camera. The test supplies driven_world, a WorldHeader.
#include "init.asm"

#define STREAM_DIRECTORY_BANK 0
#include "world.asm"
#include "world_cells.asm"
#include "world_copy.asm"

struct Order $C000 {
    number      ds.b 1
    arguments   WorldCopy 1
}

org $2000 - 256             ; the test does not count the time of what follows
main:
    ld hl, driven_world
    call world_start
@order
    ld hl, Order
    ld bc, sizeof(Order) << 8 | 1
    inir
    ld hl, (Order.arguments.to.x)
    ld de, (Order.arguments.to.y)
    ld a, (Order.number)
    call obey
    out (1), a
    ld hl, world_camera
    ld bc, sizeof(world_camera) << 8 | 1
    otir
    jr @order

obey:
    dec a
    jp z, world_scroll_to
    dec a
    jp z, world_jump
    dec a
    jp z, world_solid
    ld hl, Order.arguments
    dec a
    jp z, world_copy
    call world_frame
    ld a, (WorldState.faults)
    ret
