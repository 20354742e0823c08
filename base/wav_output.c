#include "base/wav_output.h"

#include <errno.h>

#include "core/bytes.h"

enum { FORMAT_PCM = 1, CHANNELS = 1, SAMPLE_BYTES = 2, FORMAT_BYTES = 16, HEADER_BYTES_AFTER_SIZE = 36 };

void wav_write_header(Output *output, uint32_t samples)
{
    Buffer header = {0};
    buffer_printf(&header, "RIFF");
    buffer_append_le32(&header, HEADER_BYTES_AFTER_SIZE + samples * SAMPLE_BYTES);
    buffer_printf(&header, "WAVEfmt ");
    buffer_append_le32(&header, FORMAT_BYTES);
    buffer_append_le16(&header, FORMAT_PCM);
    buffer_append_le16(&header, CHANNELS);
    buffer_append_le32(&header, ZILCH_SAMPLE_RATE);
    buffer_append_le32(&header, ZILCH_SAMPLE_RATE * SAMPLE_BYTES);
    buffer_append_le16(&header, SAMPLE_BYTES);
    buffer_append_le16(&header, SAMPLE_BYTES * 8);
    buffer_printf(&header, "data");
    buffer_append_le32(&header, samples * SAMPLE_BYTES);
    output_write(output, header.data, header.size);
    buffer_free(&header);
}

void wav_write_samples(Output *output, const int16_t *samples, size_t count)
{
    while (count > 0) {
        uint8_t bytes[ZILCH_FRAME_SAMPLES * SAMPLE_BYTES];
        size_t step = count < ZILCH_FRAME_SAMPLES ? count : ZILCH_FRAME_SAMPLES;
        for (size_t i = 0; i < step; i++) {
            write_le16(bytes + i * SAMPLE_BYTES, (uint16_t)samples[i]);
        }
        output_write(output, bytes, step * SAMPLE_BYTES);
        samples += step;
        count -= step;
    }
}

void wav_rewrite_header(Output *output, uint32_t samples)
{
    if (!output->temporary || output->error) {
        return;
    }
    if (fseek(output->stream, 0, SEEK_SET) != 0) {
        output->error = errno;
    }
    wav_write_header(output, samples);
}
