// The WebAssembly module: a console, and the parts of players/common that the page shares with the desktop.
// machine.js is its other side. The audio thread runs a second instance, for the sound queue alone.
#include "core/bytes.h"
#include "players/common/button_latch.h"
#include "players/common/pacer.h"
#include "players/common/sound_queue.h"

#define EXPORT(type, name, parameters)                        \
    __attribute__((export_name(#name))) type name parameters; \
    type name parameters
#define IMPORT(name) __attribute__((import_module("host"), import_name(#name)))

// Copies a save to `content` and returns its size, or returns -1 if there is none.
IMPORT(load) int host_load(unsigned save, uint8_t *content);
IMPORT(save) bool host_save(unsigned save, const uint8_t *content, size_t size);

enum { WASM_PAGE_SIZE = 65536 };

static ZilchConsole *console;
static ButtonLatch latch;
static Pacer pacer;
static SoundQueue queue;

// Returns new memory, which is never given back, or NULL.
EXPORT(void *, allocate, (size_t size))
{
    size_t first_page = __builtin_wasm_memory_grow(0, (size + WASM_PAGE_SIZE - 1) / WASM_PAGE_SIZE);
    return first_page == SIZE_MAX ? NULL : (void *)(first_page * WASM_PAGE_SIZE);  // NOLINT(*-int-to-ptr)
}

// The processor has the rest of what the core needs, so a page carries no C library, nor its notices.
int memcmp(const void *left, const void *right, size_t size)  // NOLINT(*-parameter-name)
{
    const uint8_t *a = left, *b = right;
    for (; size >= 8 && read_le64(a) == read_le64(b); size -= 8) {
        a += 8, b += 8;
    }
    for (; size > 0; size--, a++, b++) {
        if (*a != *b) {
            return *a - *b;
        }
    }
    return 0;
}

// ---- The console

static bool load(void *context, unsigned number, ZilchBytes *content)
{
    (void)context;
    static uint8_t bytes[ZILCH_MAX_SAVE_SIZE];
    int size = host_load(number, bytes);
    *content = (ZilchBytes){bytes, size < 0 ? 0 : (size_t)size};
    return size >= 0;
}

static bool save(void *context, unsigned number, ZilchBytes content)
{
    (void)context;
    return host_save(number, content.data, content.size);
}

// Switches the console on, with a package that stays where it is. Returns NULL, or what is wrong.
EXPORT(const char *, power_on, (const uint8_t *file, size_t size))
{
    static void *memory;
    memory = memory ? memory : allocate(zilch_console_size());
    if (!file || !memory) {
        return "there is not enough memory";
    }
    ZilchPackage package;
    ZilchPackageStatus status = zilch_package_parse(&package, (ZilchBytes){file, size});
    if (status != ZILCH_PACKAGE_OK) {
        return zilch_package_status_text(status);
    }
    console = zilch_console_init(memory, &package, &(ZilchHost){.load = load, .save = save});
    return NULL;
}

EXPORT(const char *, path_name, (void))
{
    return zilch_path_name(zilch_console_path(console));
}

EXPORT(void, hold_buttons, (uint8_t held))
{
    button_latch_set(&latch, held);
}

// Returns the frame's samples.
EXPORT(const int16_t *, run_frame, (void))
{
    zilch_console_run_frame(console, button_latch_take(&latch));
    return zilch_console_samples(console);
}

// The last frame as a canvas takes it: bytes of red, green, blue and alpha, with no gap between rows.
EXPORT(const uint32_t *, picture, (void))
{
    static uint32_t pixels[ZILCH_SCREEN_HEIGHT][ZILCH_SCREEN_WIDTH];
    const uint16_t *row = zilch_console_picture(console);
    for (int y = 0; y < ZILCH_SCREEN_HEIGHT; y++, row += ZILCH_PICTURE_PITCH) {
        for (int x = 0; x < ZILCH_SCREEN_WIDTH; x++) {
            uint32_t colour = row[x];
            uint32_t channels = colour >> 10 | (colour & 0x3E0) << 3 | (colour & 0x1F) << 16;
            pixels[y][x] = 0xFF000000 | channels << 3 | (channels >> 2 & 0x070707);
        }
    }
    return pixels[0];
}

// ---- Pacing

// How many frames to run at this refresh of the display.
EXPORT(unsigned, frames_due, (double seconds))
{
    double due = pacer.due;
    PacerTurn turn = pacer_next_turn(&pacer, seconds);
    if (turn.wait > 0) {
        pacer.due = due;  // a page cannot wait, so the frame is left to a later refresh
        return 0;
    }
    return turn.frames;
}

// After a pause, whose time is not made up and whose taps the game does not see.
EXPORT(void, resume, (void))
{
    pacer = (Pacer){0};
    button_latch_settle(&latch);
}

// ---- Sound

EXPORT(void, push_sound, (const int16_t *samples))
{
    sound_queue_push(&queue, samples);
}

EXPORT(void, pull_sound, (int16_t * samples, size_t count))
{
    sound_queue_pull(&queue, samples, count);
}
