; Worlds of up to 4096 x 4096 pixels that scroll with no loading screens, and their actors: docs/worlds.md.
; Include it after "assets.inc". world.h says what each routine does, and these are their registers:
;
;   world_start           HL = a WORLD_
;   world_stop
;   world_frame
;   world_scroll_to       HL = x, DE = y
;   world_jump            HL = x, DE = y
;   world_solid           HL = x, DE = y                    A = 1, and Z clear, if it is solid
;   world_change          HL = a CHANGE_
;   world_restore         HL = a CHANGE_
;   world_copy            HL = the address of a WorldCopy   A = 1, and Z clear, if it was done
;   world_follow          HL = an actor, or 0
;   world_remove_object   HL = the object's index
;   actor_add             HL = an ANIM_, DE = x, BC = y     HL = the actor; 0, and Z set, if there is no room
;   actor_remove          HL = an actor
;   actor_play            HL = an actor, DE = an ANIM_
;   actor_move            HL = an actor, DE = dx, BC = dy   A = BLOCKED_ bits; Z is set if there are none
;   actor_walk            as actor_move
;   actor_gap             HL, DE = actors                   HL = the gap
;
; Each keeps IX, and may change every other register, the alternate ones too.
; Every position and distance is in 12.4 fixed point: multiply pixels by PIXEL.
; SPDX-License-Identifier: MIT-0
#include "vgszero.inc"

#define PIXEL 16

; The engine has the 4 KiB from here. C's variables and stack lie below it, and assembly's stack above.
#ifdef ZILCH_WITH_C
#define STREAM_RAM $F000
#else
#define STREAM_RAM $E800
#endif

#define MAX_ACTORS 32
#define ACTOR_NO_OBJECT $FFFF
#define ACTOR_ALIVE $01
#define ACTOR_SOLID $02
#define ACTOR_HIDDEN $04
#define ACTOR_NEW $08
#define BLOCKED_X $01
#define BLOCKED_Y $02

struct WorldPoint {
    x           ds.w 1
    y           ds.w 1
}

struct WorldCopy {
    to          WorldPoint 1
    from        WorldPoint 1
    columns     ds.b 1
    rows        ds.b 1
}

struct Actor {
    x           ds.w 1
    y           ds.w 1
    half_width  ds.w 1
    half_height ds.w 1
    home        ds.b 4
    type        ds.w 1
    animation   ds.w 1
    ticks       ds.w 1
    object      ds.w 1
    flags       ds.b 1
    flip        ds.b 1
    data        ds.b 10
}

struct actors STREAM_RAM + $400 {
    all         Actor MAX_ACTORS
}

struct world_camera STREAM_RAM + $D80 {
    x           ds.w 1
    y           ds.w 1
}

struct actors_unseen <- world_camera {
    count       ds.b 1
}
