; All that Starling keeps in RAM, and the numbers that its files share.

#define THING_COUNT 32
#define BAND_COUNT 12
#define MOST_LIVES 3
#define MOST_BONUS 9

enum Mode {
    title
    play
    over
}

; The sprite slots, from the front.
enum Slot {
    logo_left
    logo_right
    bird
    things
}

; What a thing is: an index into "kinds" in things.asm.
enum Kind {
    none
    star
    heart
    bat
    storm
    spark
    pop
}

struct Thing {
    kind    ds.b 1
    x       ds.w 1      ; of its centre, in pixels
    y       ds.b 1
    age     ds.b 1      ; in frames
}

; A strip of the scenery that scrolls at its own rate.
struct Band {
    scroll  ds.w 1      ; in 256ths of a pixel
}

; The part that is saved.
struct Record $C000 {
    version ds.b 1
    best    ds.w 1
}

struct Input <- Record {
    held    ds.b 1      ; a bit is 1 while its button is down
    pressed ds.b 1      ; and here for the first frame only
    clock   ds.w 1      ; frames since the start
}

struct Scenery <- Input {
    next    ds.b 1      ; the band that the next interrupt begins
    bands   Band BAND_COUNT
}

; This and all that follows is cleared for each round.
struct Game <- Scenery {
    mode    ds.b 1
    delay   ds.b 1      ; frames before the pad counts again, when the game is over
    score   ds.w 1      ; in tens
    lives   ds.b 1
    bonus   ds.b 1      ; multiplies every score
    streak  ds.b 1      ; stars caught since one was missed
    speed   ds.b 1      ; in 16ths of a pixel a frame
    spare   ds.b 1      ; the 16ths that have yet to make a pixel
    step    ds.b 1      ; the whole pixels of this frame
}

struct Waves <- Game {
    count   ds.b 1
    next    ds.w 1      ; the entry of a wave that comes next
    height  ds.b 1      ; of this wave's middle
    gap     ds.b 1      ; pixels until that entry
}

; Its position is its centre. Positions and speeds are in 256ths of a pixel.
struct Bird <- Waves {
    x       ds.w 1
    y       ds.w 1
    dx      ds.w 1
    dy      ds.w 1
    wings   ds.b 1      ; frames left of a wingbeat
    safe    ds.b 1      ; frames in which nothing hurts it
}

struct World <- Bird {
    things  Thing THING_COUNT
    digits  ds.b 7      ; a number on its way to the screen
    last    ds.b 0
}
