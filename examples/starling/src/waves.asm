; Things come in waves, picked by chance. As they pass the game gets faster, and can pick harder ones.

#define TOP_SPEED 56
#define WAVE_COUNT 12
#define WAVES_TO_A_HEART 16

; An entry of a wave: what comes, how far below the wave's middle, and the pixels until the next entry.
#macro entry(what, below, gap_after) {
    db what, below, gap_after
}

; From the easiest to the hardest.
wave_list:
    dw row, arch, stairs, escort, valley, hurdle, gate, flock, ring, slalom, ambush, tunnel

#macro stars(first, second, third) {
    entry(Kind.star, first, 20)
    entry(Kind.star, second, 20)
    entry(Kind.star, third, 20)
}

#macro end_wave() {
    db Kind.none
}

row:
    stars(0, 0, 0)
    stars(0, 0, 0)
    end_wave()
arch:
    stars(16, 0, -12)
    stars(-12, 0, 16)
    end_wave()
stairs:
    stars(30, 20, 10)
    stars(0, -10, -20)
    end_wave()
escort:
    stars(-16, -16, -16)
    entry(Kind.bat, 16, 20)
    stars(-16, -8, 0)
    end_wave()
valley:
    stars(-16, -2, 12)
    entry(Kind.storm, -26, 0)
    stars(20, 12, -2)
    end_wave()
hurdle:
    stars(14, -2, -16)
    entry(Kind.storm, 16, 0)
    stars(-24, -16, -2)
    end_wave()
gate:
    stars(0, 0, 0)
    entry(Kind.storm, -40, 0)
    entry(Kind.storm, 40, 0)
    stars(0, 0, 0)
    end_wave()
flock:
    entry(Kind.bat, 24, 48)
    entry(Kind.bat, 12, 48)
    entry(Kind.bat, 0, 48)
    entry(Kind.bat, -12, 20)
    stars(-32, -32, -32)
    end_wave()
ring:
    entry(Kind.star, 0, 16)
    entry(Kind.star, -22, 24)
    entry(Kind.star, -36, 0)
    entry(Kind.storm, 0, 0)
    entry(Kind.star, 36, 24)
    entry(Kind.star, -22, 16)
    entry(Kind.star, 0, 20)
    entry(Kind.bat, 32, 0)
    end_wave()
slalom:
    entry(Kind.storm, -20, 0)
    stars(24, 24, 12)
    entry(Kind.star, 0, 30)
    entry(Kind.storm, 24, 0)
    stars(-20, -20, -8)
    entry(Kind.star, 4, 30)
    entry(Kind.storm, -20, 0)
    entry(Kind.star, 24, 0)
    end_wave()
ambush:
    stars(0, 0, 0)
    entry(Kind.bat, -36, 0)
    entry(Kind.bat, 36, 20)
    stars(0, 0, 0)
    entry(Kind.bat, 0, 0)
    end_wave()
tunnel:
    entry(Kind.storm, -36, 0)
    entry(Kind.storm, 40, 0)
    stars(0, 0, 0)
    entry(Kind.storm, -44, 0)
    entry(Kind.storm, 32, 0)
    stars(-6, -6, -6)
    entry(Kind.bat, 10, 0)
    end_wave()

gift:
    entry(Kind.heart, 0, 20)
    end_wave()

; The only wave behind the title.
parade:
    stars(8, 8, 8)
    stars(14, 18, 14)
    stars(4, -8, -16)
    entry(Kind.storm, 22, 0)
    entry(Kind.star, -20, 20)
    entry(Kind.star, -16, 20)
    entry(Kind.bat, -38, 0)
    stars(-8, 4, 8)
    end_wave()

reset_waves:
    ld hl, parade - 1           ; the end of a wave, so that a new one is picked
    ld (Waves.next), hl
    ret

run_waves:
    ld a, (Waves.gap)
    sub (Game.step)
    ld (Waves.gap), a
    ret nc
@entry
    ld hl, (Waves.next)
    ld a, (hl++)
    and a
    jr z, pick_wave
    ld c, a
    ld a, (Waves.height)
    add a, (hl++)
    ld e, a
    ld a, (hl++)
    ld (Waves.gap), a
    ld (Waves.next), hl
    call add_thing
    ld a, (Waves.gap)
    and a
    jr z, @entry
    ret

pick_wave:
    ld (Waves.gap), 64
    ld hl, parade
    ld (Waves.next), hl
    ld (Waves.height), 108
    ld a, (Game.mode)
    and a                       ; Mode.title
    ret z

    in a, (IO.rand8)
    mod a, 56
    add a, 64
    ld (Waves.height), a
    ld hl, Waves.count
    inc (hl)
    jr nz, @counted
    ld (hl), 128                ; the count never goes back to the easy waves
@counted
    ld b, (hl)
    ld a, (Game.speed)
    cp TOP_SPEED
    jr nc, @choose
    bit 0, b
    jr nz, @choose
    inc (Game.speed)
@choose
    ld hl, gift
    ld a, b
    and WAVES_TO_A_HEART - 1
    jr z, @chosen
    ld a, b                     ; the choice grows by one with each wave
    cp WAVE_COUNT
    jr c, @draw
    ld b, WAVE_COUNT
@draw
    in a, (IO.rand8)
    mod a, b
    add a, a
    ld hl, wave_list
    add hl, a
    ld de, (hl)
    ex de, hl
@chosen
    ld (Waves.next), hl
    ret
