// Reads WAV files. SDL decodes the samples, but takes sizes on trust, so the chunks are found and checked
// here.
#include <SDL.h>
#include <inttypes.h>
#include <math.h>

#include "base/file.h"
#include "core/bytes.h"
#include "tools/assets/file_kind.h"
#include "tools/assets/recording.h"

enum { RIFF_HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8 };
enum { FORMAT_SIZE = 16, FORMAT_BITS_AT = 14, EXTENSIBLE_FORMAT_SIZE = 40, EXTENSIBLE_TAG_AT = 24 };

enum {
    TAG_PCM = 1,
    TAG_MS_ADPCM = 2,
    TAG_FLOAT = 3,
    TAG_A_LAW = 6,
    TAG_MU_LAW = 7,
    TAG_IMA_ADPCM = 0x11,
    TAG_EXTENSIBLE = 0xFFFE,
};

// What SoX claims, less a part of a frame, when it writes to a pipe. Most programs claim UINT32_MAX.
enum { SOX_UNKNOWN_SIZE = 0x7FFFF000, LARGEST_FRAME = 0x800 };

// A chunk that is missing has no `data`.
typedef struct Chunks {
    ZilchBytes format, fact, samples, long_sizes;
} Chunks;

typedef struct Format {
    uint16_t tag, channels, bits;
    uint32_t rate;
} Format;

static bool refuse(const char *path, const char *cause, Diagnostics *diag)
{
    diag_error(diag, place_file(path), "cannot read this WAV file: %s", cause);
    diag_help(diag, "export it again as 16-bit PCM at 44100 Hz");
    return false;
}

static bool chunk_fits(ZilchBytes file, size_t at)
{
    return at + CHUNK_HEADER_SIZE <= file.size &&
           read_le32(file.data + at + 4) <= file.size - at - CHUNK_HEADER_SIZE;
}

// The size of the samples that begin at `body`, allowing for writers that could not go back to fill it in.
static size_t samples_size(ZilchBytes file, size_t body, const Chunks *chunks)
{
    uint32_t size = read_le32(file.data + body - 4), riff_size = read_le32(file.data + 4);
    if (size == UINT32_MAX && chunks->long_sizes.size >= 16 && read_le32(chunks->long_sizes.data + 8) > 0) {
        return read_le32(chunks->long_sizes.data + 8);  // RF64 keeps it in another chunk
    }
    bool from_sox = size <= SOX_UNKNOWN_SIZE && size > SOX_UNKNOWN_SIZE - LARGEST_FRAME && riff_size > size;
    bool left_blank = size == 0 && riff_size <= body - CHUNK_HEADER_SIZE;
    return size == UINT32_MAX || from_sox || left_blank ? file.size - body : size;
}

// This and check_format return what is wrong, or NULL.
static const char *find_chunks(Chunks *chunks, ZilchBytes file)
{
    uint64_t riff_end = (uint64_t)read_le32(file.data + 4) + CHUNK_HEADER_SIZE;
    for (size_t at = RIFF_HEADER_SIZE; at + CHUNK_HEADER_SIZE <= file.size;) {
        if (at + CHUNK_HEADER_SIZE > riff_end && chunks->format.data && chunks->samples.data) {
            break;  // taggers put other things after the end
        }
        const uint8_t *name = file.data + at;
        at += CHUNK_HEADER_SIZE;
        bool is_samples = memcmp(name, "data", 4) == 0;
        ZilchBytes body = {file.data + at, is_samples ? samples_size(file, at, chunks) : read_le32(name + 4)};
        if (body.size > file.size - at) {
            return is_samples ? "it is cut short in its samples"
                              : "it is cut short: a chunk runs past its end";
        }
        if (is_samples && !chunks->samples.data) {
            chunks->samples = body;
        } else if (memcmp(name, "fmt ", 4) == 0) {
            chunks->format = body;
        } else if (memcmp(name, "fact", 4) == 0) {
            chunks->fact = body;
        } else if (memcmp(name, "ds64", 4) == 0) {
            chunks->long_sizes = body;
        }
        at += body.size;
        // A byte pads an odd size, though some writers forget it.
        bool unpadded = chunk_fits(file, at) && file.data[at] != 0 && !chunk_fits(file, at + 1);
        at += body.size % 2 && !unpadded;
    }
    if (chunks->format.size < FORMAT_SIZE) {
        return "it has no \"fmt \" chunk to say how its samples are stored";
    }
    return chunks->samples.data ? NULL : "it has no \"data\" chunk";
}

static Format read_format(ZilchBytes chunk)
{
    Format format = {
        .tag = read_le16(chunk.data),
        .channels = read_le16(chunk.data + 2),
        .rate = read_le32(chunk.data + 4),
        .bits = read_le16(chunk.data + FORMAT_BITS_AT),
    };
    if (format.tag == TAG_EXTENSIBLE && chunk.size >= EXTENSIBLE_FORMAT_SIZE) {
        format.tag = read_le16(chunk.data + EXTENSIBLE_TAG_AT);
    }
    if (format.tag == TAG_PCM) {
        format.bits = (uint16_t)((format.bits + 7) / 8 * 8);  // 12 or 20 bits fill the top of whole bytes
    }
    return format;
}

static bool is_adpcm(Format format)
{
    return format.tag == TAG_MS_ADPCM || format.tag == TAG_IMA_ADPCM;
}

static const char *check_format(Format format)
{
    if (format.tag != TAG_PCM && format.tag != TAG_FLOAT && format.tag != TAG_A_LAW &&
        format.tag != TAG_MU_LAW && !is_adpcm(format)) {
        return "its samples are compressed in a way other than ADPCM, A-law or mu-law";
    }
    if (format.channels == 0 || format.channels > UINT8_MAX || format.bits == 0) {
        return "its number of channels or of bits is absurd";
    }
    if (format.rate < RECORDING_MIN_RATE || format.rate > RECORDING_MAX_RATE) {
        return "its sample rate is outside the limits of 1000 and 384000 Hz";
    }
    return NULL;
}

static double read_float(const uint8_t *at, unsigned bits)
{
    if (bits == 32) {
        float value;
        memcpy(&value, &(uint32_t){read_le32(at)}, sizeof value);
        return value;
    }
    double value;
    memcpy(&value, &(uint64_t){read_le32(at) | (uint64_t)read_le32(at + 4) << 32}, sizeof value);
    return value;
}

static double read_sample(const uint8_t *at, unsigned bits, bool is_float)
{
    if (is_float) {
        // Floats may go over full scale, but not so far as to upset the sums that follow.
        double value = read_float(at, bits);
        return isnan(value) ? 0 : fmax(INT16_MIN, fmin(INT16_MAX, value));
    }
    switch (bits) {
    case 8: return (*at - 0x80) / 0x1p7;
    case 16: return (int16_t)read_le16(at) / 0x1p15;
    default: return (int32_t)read_le32(at) / 0x1p31;
    }
}

static void mix_channels(Recording *sound, ZilchBytes samples, unsigned channels, unsigned bits,
                         bool is_float)
{
    sound->count = samples.size / (channels * bits / 8);
    sound->samples = memory_new(sound->count, sizeof(double));
    const uint8_t *at = samples.data;
    for (size_t i = 0; i < sound->count; i++) {
        for (unsigned channel = 0; channel < channels; channel++, at += bits / 8) {
            sound->samples[i] += read_sample(at, bits, is_float);
        }
        sound->samples[i] /= channels;
    }
}

static void append_chunk(Buffer *file, const char *name, ZilchBytes body)
{
    buffer_append(file, name, 4);
    buffer_append_le32(file, (uint32_t)body.size);
    buffer_append(file, body.data, body.size);
    buffer_fill(file, 0, body.size % 2);
}

// Gives SDL a tidy file of the two chunks that matter.
static bool decode_with_sdl(Recording *sound, const Chunks *chunks, Format format)
{
    Buffer file = {0};
    append_chunk(&file, "RIFF", (ZilchBytes){(const uint8_t *)"WAVE", 4});
    append_chunk(&file, "fmt ", chunks->format);
    write_le16(file.data + RIFF_HEADER_SIZE + CHUNK_HEADER_SIZE + FORMAT_BITS_AT, format.bits);
    append_chunk(&file, "data", chunks->samples);
    write_le32(file.data + 4, (uint32_t)file.size - CHUNK_HEADER_SIZE);

    SDL_AudioSpec spec;
    uint8_t *samples;
    uint32_t size;
    bool ok = SDL_LoadWAV_RW(SDL_RWFromConstMem(file.data, (int)file.size), SDL_TRUE, &spec, &samples, &size);
    buffer_free(&file);
    if (ok) {
        mix_channels(sound, (ZilchBytes){samples, size}, spec.channels, SDL_AUDIO_BITSIZE(spec.format),
                     SDL_AUDIO_ISFLOAT(spec.format));
        SDL_FreeWAV(samples);
    }
    return ok;
}

bool recording_decode(Recording *sound, const char *path, ZilchBytes file, Diagnostics *diag)
{
    *sound = (Recording){0};
    if (file_kind(file) != FILE_WAV) {
        file_kind_refuse(path, file, "a WAV file", diag);
        diag_help(diag, "export the sound as WAV");
        return false;
    }
    Chunks chunks = {0};
    const char *fault = find_chunks(&chunks, file);
    if (fault) {
        return refuse(path, fault, diag);
    }
    Format format = read_format(chunks.format);
    fault = check_format(format);
    if (fault) {
        return refuse(path, fault, diag);
    }
    uint64_t count = (uint64_t)chunks.samples.size * 8 / format.bits / format.channels,
             seconds = count / format.rate;
    if (seconds >= RECORDING_MAX_SECONDS) {
        diag_error(diag, place_file(path), "the sound is too long: it lasts %" PRIu64 " seconds", seconds);
        diag_help(diag, "a whole package has room for 190 seconds; shorten it");
        return false;
    }
    if (count > RECORDING_MAX_SAMPLES) {
        diag_error(diag, place_file(path), "the sound has %" PRIu64 " samples, and the limit is %d", count,
                   RECORDING_MAX_SAMPLES);
        diag_help(diag, "export it at 44100 Hz, which is what the console plays");
        return false;
    }
    sound->rate = format.rate;
    if (format.tag == TAG_FLOAT && format.bits == 64) {
        mix_channels(sound, chunks.samples, format.channels, format.bits, true);  // SDL lacks this one
    } else if (!decode_with_sdl(sound, &chunks, format)) {
        return refuse(path, SDL_GetError(), diag);
    }
    // ADPCM comes in whole blocks, and the "fact" chunk tells how much of them is sound.
    if (is_adpcm(format) && chunks.fact.size >= 4 && read_le32(chunks.fact.data) > 0) {
        sound->count = SDL_min(sound->count, read_le32(chunks.fact.data));
    }
    return true;
}

bool recording_read(Recording *sound, const char *path, Diagnostics *diag)
{
    Buffer file = {0};
    bool ok = file_read(path, RECORDING_MAX_FILE_SIZE, &file, diag) &&
              recording_decode(sound, path, buffer_bytes(&file), diag);
    buffer_free(&file);
    return ok;
}

void recording_free(Recording *sound)
{
    free(sound->samples);
    *sound = (Recording){0};
}
