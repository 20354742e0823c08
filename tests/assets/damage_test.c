// Every reader, given a sample that is cut short or has bytes changed, either reads it or says why not.
#include "tests/assets/helpers.h"
#include "tools/assets/image.h"
#include "tools/assets/recording.h"
#include "tools/assets/tile_map.h"

enum { ROUNDS = 300, HEADERS_SIZE = 256 };

typedef bool Reader(ZilchBytes file, Diagnostics *diag);

static bool read_picture(ZilchBytes file, Diagnostics *diag)
{
    Image image;
    bool ok = image_decode(&image, "file", file, 0, diag);
    image_free(&image);
    return ok;
}

static bool read_map(ZilchBytes file, Diagnostics *diag)
{
    TileMap map;
    Source source = source_from_bytes("file", file);
    bool ok = tile_map_parse(&map, &source, diag);
    tile_map_free(&map);
    return ok;
}

static bool read_sound(ZilchBytes file, Diagnostics *diag)
{
    Recording sound;
    bool ok = recording_decode(&sound, "file", file, diag);
    recording_free(&sound);
    return ok;
}

// The copy has exactly its size, so that the sanitizers see a read past its end.
static bool read_copy(Reader *reader, ZilchBytes file, unsigned changes, uint64_t *seed)
{
    uint8_t *copy = memcpy(memory_new(file.size, 1), file.data, file.size);
    for (; changes > 0; changes--) {
        uint32_t reach = changes % 2 && file.size > HEADERS_SIZE ? HEADERS_SIZE : (uint32_t)file.size;
        copy[random_below(seed, reach)] = (uint8_t)random_next(seed);
    }
    Diagnostics diag = {0};
    bool ok = reader((ZilchBytes){copy, file.size}, &diag);
    assert_int_equal(ok, diag.errors == 0);
    diag_free(&diag);
    free(copy);
    return ok;
}

static void damage(Reader *reader, const char *const *names)
{
    uint64_t seed = 1;
    for (; *names; names++) {
        ZilchBytes file = test_read(sample(*names));
        assert_true(read_copy(reader, file, 0, &seed));
        for (unsigned round = 0; round < ROUNDS; round++) {
            size_t size =
                round < ROUNDS / 2 ? round + 1 : 1 + random_below(&seed, (uint32_t)file.size * 9 / 10);
            assert_false(read_copy(reader, (ZilchBytes){file.data, size}, 0, &seed));
            read_copy(reader, file, 1 + round % 4, &seed);
        }
    }
}

TEST(pictures)
{
    damage(read_picture,
           WORDS("bmp-4bit.bmp", "bmp-rle4.bmp", "bmp-magick.bmp", "png-interlaced.png", "sheet.aseprite"));
}

TEST(maps)
{
    damage(read_map, WORDS("map.tmx", "map-zlib.tmx", "map.tmj", "map-zlib.tmj"));
}

TEST(sounds)
{
    damage(read_sound, WORDS("wav-junk-odd.wav", "wav-24bit.wav", "wav-float.wav"));
}
