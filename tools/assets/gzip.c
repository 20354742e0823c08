#include "tools/assets/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

enum { GZIP_WINDOW_BITS = 16 + MAX_WBITS, STEP = 64 << 10 };

bool gzip_is_compressed(ZilchBytes file)
{
    return file.size >= 2 && file.data[0] == 0x1F && file.data[1] == 0x8B;
}

// Returns zlib's last status. It stops soon after passing `limit`.
static int inflate_members(ZilchBytes file, size_t limit, Buffer *inflated)
{
    z_stream stream = {.next_in = file.data, .avail_in = (uInt)file.size};
    int status = inflateInit2(&stream, GZIP_WINDOW_BITS);
    while (status == Z_OK && inflated->size <= limit) {
        stream.next_out = buffer_extend(inflated, STEP);
        stream.avail_out = STEP;
        status = inflate(&stream, Z_NO_FLUSH);
        buffer_truncate(inflated, inflated->size - stream.avail_out);
        if (status == Z_STREAM_END && gzip_is_compressed((ZilchBytes){stream.next_in, stream.avail_in})) {
            status = inflateReset(&stream);
        }
    }
    inflateEnd(&stream);
    return status;
}

bool gzip_inflate(Buffer *content, size_t limit, const char *path, Diagnostics *diag)
{
    if (!gzip_is_compressed(buffer_bytes(content))) {
        return true;
    }
    Buffer inflated = {0};
    int status = inflate_members(buffer_bytes(content), limit, &inflated);
    if (inflated.size > limit) {
        diag_error(diag, place_file(path), "this file inflates to more than the limit of %zu bytes", limit);
    } else if (status != Z_STREAM_END) {
        diag_error(diag, place_file(path), "this compressed file is %s",
                   status == Z_BUF_ERROR ? "cut short" : "damaged");
        diag_help(diag, "export or copy the file again");
    } else {
        buffer_free(content);
        *content = inflated;
        return true;
    }
    buffer_free(&inflated);
    return false;
}
