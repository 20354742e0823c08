// Reads a song's events, and mixes the channels over the waits between them.
#include "core/sound/vgs.h"

#include "core/bytes.h"
#include "core/sound/lanes.h"

enum {
    FRAME_TICKS = (ZILCH_FRAME_SAMPLES + 1) / 2,  // at most
    FADE_STEP_TICKS = 1024,
    MAX_LOOP_EVENTS = 1 << 18,  // a song with more after a jump, in one frame, is looping without a wait
    METER_FULL_GAIN = 160,
};

_Static_assert(FRAME_TICKS % LANES == 0, "a frame is whole vectors");

void vgs_open(Vgs *vgs, ZilchBytes file)
{
    *vgs = (Vgs){.events = {file.data + BGM_HEADER_SIZE, file.size - BGM_HEADER_SIZE}};
}

static bool run_channel_event(VgsChannel *channel, BgmEvent event, const uint8_t *operand)
{
    switch (event) {
    case BGM_ATTACK: channel->attack = read_le16(operand); return true;
    case BGM_RELEASE: channel->release = read_le16(operand); return true;
    case BGM_VOLUME: channel->volume = operand[0]; return true;
    case BGM_KEY_ON:
        channel->tone = operand[0];
        channel->key = operand[1];
        channel->active = channel->held = true;
        channel->age = channel->phase = 0;
        return true;
    case BGM_KEY_OFF:
        channel->held = false;
        channel->age = 0;
        return true;
    case BGM_SLIDE:
        channel->slide = read_le16(operand);
        channel->slide_count = 0;
        return true;
    default: return false;
    }
}

// Returns false at the song's end, which damage is too.
static bool run_event(Vgs *vgs, Tempo *tempo)
{
    if (vgs->position >= vgs->events.size) {
        return false;
    }
    const uint8_t *at = vgs->events.data + vgs->position, *operand = at + 1;
    BgmEvent event = (BgmEvent)(*at & 0xF0);
    unsigned channel = *at & 0x0F, size = 1 + bgm_operand_size(event);
    if (size > vgs->events.size - vgs->position) {
        return false;
    }
    vgs->position += size;
    switch (event) {
    case BGM_MASTER: vgs->master = operand[0]; return true;
    case BGM_MARK: return true;
    case BGM_JUMP:
        vgs->position = read_le32(operand);
        vgs->loops++;
        return true;
    case BGM_WAIT_8: vgs->wait = operand[0]; break;
    case BGM_WAIT_16: vgs->wait = read_le16(operand); break;
    case BGM_WAIT_32: vgs->wait = read_le32(operand); break;
    default: return channel < BGM_CHANNELS && run_channel_event(&vgs->channels[channel], event, operand);
    }
    bool waits = vgs->wait != 0;
    vgs->wait = tempo_stretch(tempo, vgs->wait);
    return waits;
}

// Mixes up to `ticks` of the present wait, and returns how many.
static uint32_t mix_wait(Vgs *vgs, VgsWaves *waves, int16_t *mix, uint32_t ticks)
{
    if (ticks > vgs->wait) {
        ticks = vgs->wait;
    }
    if (vgs->fade && vgs->fade_ticks + ticks > FADE_STEP_TICKS) {
        ticks = (uint32_t)(FADE_STEP_TICKS - vgs->fade_ticks);
    }
    for (VgsChannel *channel = vgs->channels; channel < vgs->channels + BGM_CHANNELS; channel++) {
        if (channel->active) {
            vgs_channel_mix(channel, waves, vgs->master, mix, ticks);
            if (vgs->fade) {  // after every channel, as in the original, so the first fades fastest
                samples_scale(mix, ticks, 100U - vgs->fade);
            }
        }
    }
    vgs->wait -= ticks;
    if (vgs->fade) {
        vgs->fade_ticks = (uint16_t)((vgs->fade_ticks + ticks) % FADE_STEP_TICKS);
        vgs->fade = (uint8_t)(vgs->fade + (vgs->fade_ticks == 0));
    }
    return ticks;
}

static bool mix_ticks(Vgs *vgs, VgsWaves *waves, Tempo *tempo, int16_t *mix, uint32_t ticks)
{
    for (uint32_t done = 0, events = 0, loops = vgs->loops; done < ticks;) {
        if (vgs->fade == 100) {
            return false;
        }
        if (vgs->wait) {
            done += mix_wait(vgs, waves, mix + done, ticks - done);
        } else if (!run_event(vgs, tempo) || (vgs->loops != loops && ++events > MAX_LOOP_EVENTS)) {
            return false;
        }
    }
    return true;
}

bool vgs_render(Vgs *vgs, VgsWaves *waves, Tempo *tempo, int16_t samples[ZILCH_FRAME_SAMPLES])
{
    int16_t mix[FRAME_TICKS + LANES] = {0};
    bool playing = mix_ticks(vgs, waves, tempo, mix, vgs->straddling ? FRAME_TICKS - 1 : FRAME_TICKS);

    int16_t *pairs = samples + vgs->straddling;
    size_t tick = 0;
    for (; tick < FRAME_TICKS - LANES; tick += LANES) {
        Lanes lanes = lanes_load(mix + tick);
        lanes_store(pairs + 2 * tick, __builtin_shufflevector(lanes, lanes, 0, 0, 1, 1, 2, 2, 3, 3));
        lanes_store(pairs + 2 * tick + LANES, __builtin_shufflevector(lanes, lanes, 4, 4, 5, 5, 6, 6, 7, 7));
    }
    for (; tick < FRAME_TICKS - 1; tick++) {
        pairs[2 * tick] = pairs[2 * tick + 1] = mix[tick];
    }
    if (vgs->straddling) {
        samples[0] = (int16_t)vgs->straddling_sample;
    } else {
        vgs->straddling_sample = samples[ZILCH_FRAME_SAMPLES - 1] = mix[FRAME_TICKS - 1];
    }
    vgs->straddling = !vgs->straddling;
    return playing;
}

void vgs_fade(Vgs *vgs)
{
    if (!vgs->fade) {
        vgs->fade = 1;
    }
}

size_t vgs_list_channels(const Vgs *vgs, ZilchMusicChannel *channels)
{
    static const char names[BGM_CHANNELS][4] = {"Ch0", "Ch1", "Ch2", "Ch3", "Ch4", "Ch5"};
    for (size_t i = 0; i < BGM_CHANNELS; i++) {
        const VgsChannel *channel = &vgs->channels[i];
        unsigned level = vgs_channel_envelope(channel) * channel->volume * vgs->master / METER_FULL_GAIN;
        channels[i] = (ZilchMusicChannel){names[i], level < ZILCH_MAX_VOLUME ? level : ZILCH_MAX_VOLUME};
    }
    return BGM_CHANNELS;
}

void vgs_walk_state(Vgs *vgs, StateWalk *walk)
{
    state_u32(walk, &vgs->position);
    state_u32(walk, &vgs->wait);
    state_u32(walk, &vgs->loops);
    state_u8(walk, &vgs->master);
    state_u8_below(walk, &vgs->fade, 101);
    state_u16_below(walk, &vgs->fade_ticks, FADE_STEP_TICKS);
    state_bool(walk, &vgs->straddling);
    state_i32_within(walk, &vgs->straddling_sample, INT16_MIN, INT16_MAX);
    for (size_t i = 0; i < BGM_CHANNELS; i++) {
        vgs_channel_walk_state(&vgs->channels[i], walk);
    }
}
