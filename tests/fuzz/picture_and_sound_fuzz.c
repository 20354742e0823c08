// BMP and WAV files, whose headers are checked here before SDL reads them.
// Seeds: tests/data/assets/bmp-*.bmp tests/data/assets/wav-*.wav
#include "tests/fuzz/fuzz.h"
#include "tools/assets/file_kind.h"
#include "tools/assets/image.h"
#include "tools/assets/recording.h"

void fuzz(ZilchBytes input, Diagnostics *diag)
{
    Image image;
    Recording sound;
    if (file_kind(input) == FILE_WAV) {
        if (fuzz_explained(recording_decode(&sound, "input.wav", input, diag), diag)) {
            recording_free(&sound);
        }
    } else if (fuzz_explained(image_decode(&image, "input.bmp", input, 0, diag), diag)) {
        image_free(&image);
    }
}
