// Zilch's core: the VGS-Zero console as a pure machine. docs/hardware.md describes the hardware.
//
// A package, saved data and buttons go in; pixels, samples and save requests come out. The core uses no heap,
// file, clock, thread or mutable global, so any number of consoles can run side by side.
#ifndef ZILCH_H
#define ZILCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    ZILCH_SCREEN_WIDTH = 240,
    ZILCH_SCREEN_HEIGHT = 192,
    ZILCH_PICTURE_PITCH = 256,  // pixels from the start of one row to the start of the next
    ZILCH_FRAME_RATE = 60,
    ZILCH_SAMPLE_RATE = 44100,
    ZILCH_FRAME_SAMPLES = ZILCH_SAMPLE_RATE / ZILCH_FRAME_RATE,
    ZILCH_BANK_SIZE = 8192,
    ZILCH_MAX_BANKS = 256,
    ZILCH_MAX_PACKAGE_SIZE = 16 << 20,
    ZILCH_MAX_VOLUME = 100,
    ZILCH_LOG_PORT = 0,  // by custom, games send text here and end each message with a 0
};

// The pad as a set of bits, 1 for a button that is down.
enum {
    ZILCH_BUTTON_B = 0x01,
    ZILCH_BUTTON_A = 0x02,
    ZILCH_BUTTON_SELECT = 0x04,
    ZILCH_BUTTON_START = 0x08,
    ZILCH_BUTTON_RIGHT = 0x10,
    ZILCH_BUTTON_LEFT = 0x20,
    ZILCH_BUTTON_DOWN = 0x40,
    ZILCH_BUTTON_UP = 0x80,
    // A frame with all of these down resets the console, and leaves the picture as it was.
    ZILCH_RESET_BUTTONS = ZILCH_BUTTON_START | ZILCH_BUTTON_SELECT | ZILCH_BUTTON_A | ZILCH_BUTTON_B,
};

// Bytes that the caller owns.
typedef struct ZilchBytes {
    const uint8_t *data;
    size_t size;
} ZilchBytes;

// ---- Packages

#define ZILCH_PACKAGE_SIGNATURE "VGS0PKG"  // with its closing zero, the first 8 bytes of a package

// The three parts of a game.pkg. They point into the file's bytes, which must outlive the console.
typedef struct ZilchPackage {
    ZilchBytes rom;      // game.rom
    ZilchBytes music;    // bgm.dat, or empty
    ZilchBytes effects;  // se.dat, or empty
} ZilchPackage;

typedef enum ZilchPackageStatus {
    ZILCH_PACKAGE_OK,
    ZILCH_PACKAGE_FOREIGN,
    ZILCH_PACKAGE_OVERSIZED,
    ZILCH_PACKAGE_TRUNCATED_ROM,
    ZILCH_PACKAGE_TRUNCATED_MUSIC,
    ZILCH_PACKAGE_TRUNCATED_EFFECTS,
    ZILCH_PACKAGE_ROM_TOO_SMALL,
    ZILCH_PACKAGE_ROM_TOO_BIG,
} ZilchPackageStatus;

// Checks a package's bytes and finds its parts.
ZilchPackageStatus zilch_package_parse(ZilchPackage *package, ZilchBytes file);

// What a status means, as a phrase for a person.
const char *zilch_package_status_text(ZilchPackageStatus status);

// ---- The host

// A game's saves are numbered: 0 to 255 are saveNNN.dat, one for each extra RAM bank, and the last is
// save.dat.
enum { ZILCH_SAVE_MAIN = 256, ZILCH_SAVE_COUNT = 257, ZILCH_MAX_SAVE_SIZE = 16384 };

// What the console asks of the program around it, always from within zilch_console_run_frame.
// None may call the console back. Any may be NULL: a port then reads $FF, and a load or a save fails.
typedef struct ZilchHost {
    void *context;
    // IN and OUT on ports $00 to $7F.
    uint8_t (*read_port)(void *context, uint8_t port);
    void (*write_port)(void *context, uint8_t port, uint8_t value);
    // Points `content` at a save's bytes, which the console copies before it calls the host again.
    // Returns false if there is no such save.
    bool (*load)(void *context, unsigned save, ZilchBytes *content);
    // Replaces a save. Returns false if it could not be kept.
    bool (*save)(void *context, unsigned save, ZilchBytes content);
} ZilchHost;

// ---- The console

typedef struct ZilchConsole ZilchConsole;

// The bytes of memory that a console needs, at any alignment.
size_t zilch_console_size(void);

// Makes a console, just reset, in `memory`, which must not move afterwards. `host` may be NULL.
// A console needs no clean-up: free the memory when done with it.
ZilchConsole *zilch_console_init(void *memory, const ZilchPackage *package, const ZilchHost *host);

// Runs for a sixtieth of a second with the given ZILCH_BUTTON_ bits down.
void zilch_console_run_frame(ZilchConsole *console, uint8_t buttons);

// The last frame's pixels, 0RRRRRGGGGGBBBBB, in rows ZILCH_PICTURE_PITCH apart.
const uint16_t *zilch_console_picture(const ZilchConsole *console);

// The last frame's ZILCH_FRAME_SAMPLES mono samples.
const int16_t *zilch_console_samples(const ZilchConsole *console);

// The listener's volumes, 0 to ZILCH_MAX_VOLUME. They start at the maximum, and games cannot see them.
void zilch_console_set_volumes(ZilchConsole *console, unsigned music, unsigned effects);

// Gives the console another host, and returns the one that it had.
ZilchHost zilch_console_swap_host(ZilchConsole *console, ZilchHost host);

// The ways in which a console can do its work. All give the same results.
typedef enum ZilchPath {
    ZILCH_PATH_PLAIN,  // an instruction and a pixel at a time, as the manual says it: the proof of the rest
    ZILCH_PATH_PORTABLE,  // every shortcut, and no vector instructions
    ZILCH_PATH_SSSE3,
    ZILCH_PATH_AVX2,
    ZILCH_PATH_NEON,
    ZILCH_PATH_WASM,        // WebAssembly SIMD
    ZILCH_PATH_TRANSLATED,  // the best of those, with the ROM translated: see below
    ZILCH_PATH_COUNT,
} ZilchPath;

// A console starts on the fastest path that its processor has. Returns false for a path that it lacks.
bool zilch_console_set_path(ZilchConsole *console, ZilchPath path);
ZilchPath zilch_console_path(const ZilchConsole *console);
const char *zilch_path_name(ZilchPath path);

// Lends the console memory into which it translates the game's ROM for this processor, and moves it to
// ZILCH_PATH_TRANSLATED. The console writes at `writable` and runs the same bytes at `executable`; the two
// may be one. Returns false, and takes nothing, on any processor but x86-64.
enum { ZILCH_CODE_MEMORY_SIZE = 8 << 20 };  // ample; from 256 KiB will do
bool zilch_console_lend_code_memory(ZilchConsole *console, void *writable, const void *executable,
                                    size_t size);

// ---- States

// A state is all that a console holds between two frames, as bytes that are the same on every host and every
// path, and that every later Zilch reads. docs/states.md has the format.
#define ZILCH_STATE_SIGNATURE "ZILCHST"  // with its closing zero, the first 8 bytes of a state

typedef enum ZilchStateStatus {
    ZILCH_STATE_OK,
    ZILCH_STATE_FOREIGN,
    ZILCH_STATE_TRUNCATED,
    ZILCH_STATE_DAMAGED,
    ZILCH_STATE_TOO_NEW,
    ZILCH_STATE_OTHER_GAME,
} ZilchStateStatus;

// Constant for a loaded game: a little over 2 MiB, most of it zeros as a rule.
size_t zilch_console_state_size(ZilchConsole *console);

void zilch_console_write_state(ZilchConsole *console, uint8_t *state);

// Checks the whole state first, so one that is refused changes nothing. Bytes after its end are ignored.
ZilchStateStatus zilch_console_read_state(ZilchConsole *console, ZilchBytes state);

// What a status means, as a phrase for a person.
const char *zilch_state_status_text(ZilchStateStatus status);

// The same state in parts, for a program that follows a console from frame to frame and wants only what has
// changed. Parts 0 to 255 are the banks of extra RAM. They have no header, version or checksum: they are for
// the console that wrote them, and not for files.
enum { ZILCH_PART_PICTURE = 256, ZILCH_PART_REST, ZILCH_PART_COUNT };

size_t zilch_console_part_size(ZilchConsole *console, unsigned part);
void zilch_console_write_part(ZilchConsole *console, unsigned part, uint8_t *bytes);

// Returns false, and changes nothing, if the console could not be in that state.
bool zilch_console_read_part(ZilchConsole *console, unsigned part, const uint8_t *bytes);

// If two calls give the same number, that bank of extra RAM has not changed between them.
uint32_t zilch_console_bank_stamp(ZilchConsole *console, uint8_t bank);

#ifdef __cplusplus
}
#endif

#endif
