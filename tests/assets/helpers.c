#include "tests/assets/helpers.h"

#define ZLIB_CONST
#include <zlib.h>

const char *sample(const char *name)
{
    return test_source_path(test_format("tests/data/assets/%s", name));
}

ZilchBytes kept(Buffer buffer)
{
    test_keep(buffer.data);
    return buffer_bytes(&buffer);
}

ZilchBytes deflated(ZilchBytes bytes, bool as_gzip)
{
    z_stream stream = {.next_in = bytes.data, .avail_in = (uInt)bytes.size};
    deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + (as_gzip ? 16 : 0), 8, Z_DEFAULT_STRATEGY);
    stream.avail_out = (uInt)deflateBound(&stream, bytes.size);
    uint8_t *packed = stream.next_out = test_keep(memory_new(stream.avail_out, 1));
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return (ZilchBytes){packed, stream.total_out};
}

const char *saved(const char *path, ZilchBytes content)
{
    test_write(path, content.data, content.size);
    return path;
}

void check_bytes(ZilchBytes actual, ZilchBytes expected, const char *file, int line)
{
    _assert_int_equal(actual.size, expected.size, file, line);
    _assert_memory_equal(actual.data, expected.data, expected.size, file, line);
}

void check_message(Run run, const char *part, const char *file, int line)
{
    test_assert_run(run, NULL, file, line);
    if (part) {
        test_assert_contains(run.err, part, file, line);
    } else {
        _assert_string_equal(run.err, "", file, line);
    }
}
