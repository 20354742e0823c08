// Runs the tools on files that editors saved, against the results in tests/data/assets/expected.tsv.
#include <math.h>

#include "tests/assets/helpers.h"

enum { CASES = 54, FIRST_SAMPLE_AT = 16 };

// Returns the output that the case is about.
static ZilchBytes convert(const char *tool, const char *input)
{
    if (strcmp(tool, "bmp2chr+bin") == 0 || strcmp(tool, "bmp2chr+c") == 0) {
        const char *palette = strcmp(tool, "bmp2chr+c") == 0 ? "palette.h" : "palette.bin";
        assert_succeeded(ZILCH("bmp2chr", input, "out", palette));
        return test_read(palette);
    }
    assert_succeeded(strncmp(tool, "make", 4) == 0 ? ZILCH(tool, "out", input) : ZILCH(tool, input, "out"));
    return test_read("out");
}

static double number_after(const char *text, const char *key)
{
    assert_contains(text, key);
    return strtod(strstr(text, key) + strlen(key), NULL);
}

// Measures the middle half of an se.dat's only effect.
static bool is_tone(ZilchBytes dat, const char *expected)
{
    size_t count = (dat.size - FIRST_SAMPLE_AT) / 2, first_rise = 0, last_rise = 0, rises = 0;
    int peak = 0, previous = 0;
    for (size_t i = count / 4; i < count * 3 / 4; i++) {
        int sample = (int16_t)read_le16(dat.data + FIRST_SAMPLE_AT + i * 2);
        peak = abs(sample) > peak ? abs(sample) : peak;
        if (previous < 0 && sample >= 0) {
            first_rise = rises++ ? first_rise : i;
            last_rise = i;
        }
        previous = sample;
    }
    double hertz = (double)(rises - 1) * ZILCH_SAMPLE_RATE / (double)(last_rise - first_rise);
    return fabs((double)count - number_after(expected, "samples=")) <= 4 &&
           fabs(hertz / number_after(expected, "hz=") - 1) <= 0.01 &&
           fabs(peak / number_after(expected, "peak=") - 1) <= 0.1;
}

static const char *take_field(Span *line)
{
    Span field;
    assert_true(span_take_word(line, "\t", &field));
    return test_format("%.*s", SPAN_ARGS(field));
}

TEST(every_listed_file_gives_its_result)
{
    int cases = 0;
    Span rest = span_of(test_read_text(sample("expected.tsv")));
    for (Span line; span_take_line(&rest, &line);) {
        if (line.length == 0 || *line.start == '#') {
            continue;
        }
        const char *file = take_field(&line);
        const char *tool = take_field(&line);
        const char *expected = take_field(&line);
        ZilchBytes output = convert(tool, sample(file));
        bool right = strchr(expected, '=')
                         ? is_tone(output, expected)
                         : test_crc32(output.data, output.size) == strtoul(expected, NULL, 16);
        if (!right) {
            fail_msg("%s %s does not give %s", tool, file, expected);
        }
        cases++;
    }
    assert_int_equal(cases, CASES);
}
