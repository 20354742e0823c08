#include "tools/mml/score.h"

#include "core/bytes.h"
#include "zilch_music.h"

static void add_entry(ScoreTrack *track, unsigned event, uint16_t operand)
{
    track->entries = memory_grow(track->entries, &track->capacity, track->count + 1, sizeof(ScoreEntry));
    track->entries[track->count++] = (ScoreEntry){track->clock, operand, (uint8_t)event};
}

void score_init(Score *score)
{
    *score = (Score){0};
    add_entry(&score->tracks[0], BGM_MASTER, 10);
    // The original gives every channel's defaults to channel 0, and songs are balanced around the result.
    for (ScoreTrack *track = score->tracks; track < score->tracks + BGM_CHANNELS; track++) {
        add_entry(track, BGM_ATTACK, 1000);
        add_entry(track, BGM_RELEASE, 10000);
        add_entry(track, BGM_VOLUME, 10);
    }
}

void score_add(Score *score, unsigned channel, BgmEvent event, uint64_t operand)
{
    bool for_all = event == BGM_MASTER || event == BGM_MARK;
    add_entry(&score->tracks[channel], for_all ? event : event | channel, (uint16_t)operand);
}

bool score_wait(Score *score, unsigned channel, uint64_t ticks)
{
    ScoreTrack *track = &score->tracks[channel];
    if (ticks > UINT32_MAX - track->clock) {
        return false;
    }
    track->clock += (uint32_t)ticks;
    add_entry(track, 0, 0);
    return true;
}

uint32_t score_length(const Score *score)
{
    uint32_t length = 0;
    for (size_t i = 0; i < BGM_CHANNELS; i++) {
        length = score->tracks[i].clock > length ? score->tracks[i].clock : length;
    }
    return length;
}

static void write_event(Buffer *bgm, uint8_t event, uint32_t operand)
{
    uint8_t bytes[5] = {event};
    write_le32(bytes + 1, operand);
    buffer_append(bgm, bytes, 1 + bgm_operand_size((BgmEvent)(event & 0xF0)));
}

void score_write(const Score *score, Buffer *bgm)
{
    uint32_t length = score_length(score);
    buffer_append(bgm, ZILCH_BGM_SIGNATURE, BGM_LENGTH_AT);
    buffer_append_le32(bgm, length);
    buffer_append_le32(bgm, 0);

    size_t written[BGM_CHANNELS] = {0}, mark_at = 0;
    for (uint32_t now = 0, next;; now = next) {
        next = length;
        for (size_t i = 0; i < BGM_CHANNELS; i++) {
            const ScoreTrack *track = &score->tracks[i];
            for (; written[i] < track->count && track->entries[written[i]].time == now; written[i]++) {
                ScoreEntry entry = track->entries[written[i]];
                if (entry.event == BGM_MARK && !mark_at) {
                    mark_at = bgm->size;
                    write_le32(bgm->data + BGM_LOOP_TIME_AT, now);
                }
                if (entry.event) {
                    write_event(bgm, entry.event, entry.operand);
                }
            }
            if (written[i] < track->count && track->entries[written[i]].time < next) {
                next = track->entries[written[i]].time;
            }
        }
        if (now == length) {
            break;
        }
        uint32_t wait = next - now;
        write_event(bgm,
                    wait <= UINT8_MAX    ? BGM_WAIT_8
                    : wait <= UINT16_MAX ? BGM_WAIT_16
                                         : BGM_WAIT_32,
                    wait);
    }
    if (mark_at) {
        write_event(bgm, BGM_JUMP, (uint32_t)(mark_at - BGM_HEADER_SIZE));
    }
}

void score_free(Score *score)
{
    for (size_t i = 0; i < BGM_CHANNELS; i++) {
        free(score->tracks[i].entries);
    }
}
