// Writes the console's sound as a WAV file: 44,100 Hz, mono, 16 bits.
#ifndef ZILCH_BASE_WAV_OUTPUT_H
#define ZILCH_BASE_WAV_OUTPUT_H

#include "base/output.h"

// A WAV file's sizes have 32 bits, which hold 13.5 hours.
#define WAV_MAX_SAMPLES UINT32_C(2147483629)

// Writes the header of a file of `samples` samples.
void wav_write_header(Output *output, uint32_t samples);
void wav_write_samples(Output *output, const int16_t *samples, size_t count);

// Corrects the header of a file that turned out another length. A pipe keeps the one that it got.
void wav_rewrite_header(Output *output, uint32_t samples);

#endif
