// A shipped game: the desktop player without the developer's tools, playing the game that `zilch bundle` has
// put inside it. docs/shipping.md is its manual.
#include <SDL.h>
#include <getopt.h>
#include <stdio.h>

#include "base/cargo.h"
#include "base/file.h"
#include "base/user_folder.h"
#include "players/desktop/desktop.h"
#include "players/shipped/system.h"

static const char usage[] = "Options:\n"
                            "  -f, --full-screen  start in full screen\n"
                            "  -g None            draw the window with no GPU\n"
                            "  --settings FILE    use these keys, pads and volumes in place of your own\n"
                            "  --save-dir DIR     keep the game's saves in this folder\n"
                            "  --notices          print the licences of the software in this program\n"
                            "\n"
                            "To check that the program works:\n"
                            "  --frames N         stop after N frames, at 60 to the second\n"
                            "  --headless         no window, sound or saves; needs --frames\n"
                            "  --screenshot PNG   write the last frame\n"
                            "  --frame-log FILE   write each frame's checksum; - is standard output\n";

enum { SETTINGS = 256, SAVE_DIR, NOTICES, FRAMES, HEADLESS, SCREENSHOT, FRAME_LOG };

static const struct option option_names[] = {
    {"help", no_argument, NULL, 'h'},
    {"full-screen", no_argument, NULL, 'f'},
    {"settings", required_argument, NULL, SETTINGS},
    {"save-dir", required_argument, NULL, SAVE_DIR},
    {"notices", no_argument, NULL, NOTICES},
    {"frames", required_argument, NULL, FRAMES},
    {"headless", no_argument, NULL, HEADLESS},
    {"screenshot", required_argument, NULL, SCREENSHOT},
    {"frame-log", required_argument, NULL, FRAME_LOG},
    {0},
};

typedef struct Request {
    SessionOptions session;
    DesktopOptions desktop;
    bool help, notices, headless;
} Request;

// Launchers add words of their own, so one that is unknown gets getopt's warning and the game still starts.
static bool read_options(Request *request, int count, char **words, Diagnostics *diag)
{
    uint64_t frames = 0;
    for (int option; (option = getopt_long(count, words, "hfg:", option_names, NULL)) != -1;) {
        switch (option) {
        case 'h': request->help = true; break;
        case 'f': request->desktop.full_screen = true; break;
        case 'g':
            request->desktop.graphics = span_is(span_of(optarg), "None") ? GRAPHICS_NONE : GRAPHICS_AUTOMATIC;
            break;
        case SETTINGS: request->desktop.settings = optarg; break;
        case SAVE_DIR: request->session.save_folder = optarg; break;
        case NOTICES: request->notices = true; break;
        case HEADLESS: request->headless = true; break;
        case SCREENSHOT: request->session.screenshot = optarg; break;
        case FRAME_LOG: request->session.frame_log = optarg; break;
        case FRAMES:
            if (!span_to_number(span_of(optarg), 10, UINT32_MAX, &frames) || frames == 0) {
                return diag_error(diag, NOWHERE, "--frames takes a whole number from 1, not \"%s\"", optarg);
            }
            break;
        default: break;
        }
    }
    request->session.frames = (uint32_t)frames;
    return frames || !request->headless || diag_error(diag, NOWHERE, "--headless needs --frames N");
}

static bool check_output(const char *path, const Request *request, Diagnostics *diag)
{
    const char *settings = request->desktop.settings;
    bool is_input =
        path && (file_is_same(path, system_program()) || (settings && file_is_same(path, settings)));
    return !is_input ||
           diag_error(diag, place_file(path), "this output would overwrite the game or its settings");
}

static bool run_session(const Request *request, Diagnostics *diag)
{
    bool is_safe = check_output(request->session.screenshot, request, diag) &&
                   check_output(request->session.frame_log, request, diag);
    Session *session = is_safe ? session_open(&request->session, diag) : NULL;
    if (!session) {
        return false;
    }
    while (request->headless && !session_is_over(session)) {
        session_run_frame(session, 0);
    }
    bool played = request->headless || desktop_play(session, &request->desktop, diag);
    return session_close(session, played) && played;
}

static bool play(Request request, const Cargo *cargo, Diagnostics *diag)
{
    char *folder = string_format("games/%s", cargo->id), *file = string_format("%s/settings.json", folder);
    char *saves = user_data_path(folder), *settings = user_config_path(file);
    SessionOptions *session = &request.session;
    session->game = cargo->title;
    session->package = cargo->package;
    if (!session->save_folder && !request.headless) {
        session->save_folder = saves;
    }
    session->saves = session->save_folder ? SAVES_IN_FOLDER : SAVES_IN_MEMORY;
    request.desktop.shipped = cargo;
    request.desktop.settings = request.desktop.settings ? request.desktop.settings : settings;

    bool played = false;
    if (session->save_folder || request.headless) {
        played = run_session(&request, diag);
    } else {
        diag_error(diag, NOWHERE, "this user has no home folder in which to keep the game's saves");
        diag_help(diag, "name a folder for them with --save-dir DIR");
    }
    free(folder);
    free(file);
    free(saves);
    free(settings);
    return played;
}

static bool obey(const Request *request, const Cargo *cargo, Diagnostics *diag)
{
    if (request->help) {
        printf("%s\n\n%s", cargo->title, usage);
    } else if (request->notices) {
        fputs(cargo->notices, stdout);
    } else {
        return play(*request, cargo, diag);
    }
    return true;
}

// ---- Messages. Few players have a terminal, so the error that ends a game is also shown in a box.

static Buffer last_error;

static void print_message(const char *message)
{
    fputs(message, stderr);
    if (strstr(message, "error: ")) {
        buffer_truncate(&last_error, 0);
        buffer_printf(&last_error, "%s", message);
    }
}

int main(int argc, char **argv)
{
    system_start(argc, argv);
    Diagnostics diag = {.deliver = print_message};
    Request request = {0};
    Buffer bytes = {0};
    Cargo cargo = {0};
    bool understood = read_options(&request, argc, argv, &diag);
    bool ok = understood && system_read_cargo(&bytes, &diag);
    if (ok && !cargo_parse(&cargo, buffer_bytes(&bytes))) {
        ok = diag_error(&diag, NOWHERE,
                        "the game inside this program is missing or damaged: install it again");
    }
    ok = ok && obey(&request, &cargo, &diag);
    if (!ok && understood && !request.session.frames) {
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, cargo.title ? cargo.title : "Zilch",
                                 buffer_text(&last_error), NULL);
    }
    buffer_free(&last_error);
    buffer_free(&bytes);
    diag_free(&diag);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
