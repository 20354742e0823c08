// Finds, reads and writes the files that tests use.
#include <zlib.h>

#include "base/file.h"
#include "base/output.h"
#include "tests/support/test.h"

const char *test_format(const char *format, ...)
{
    Buffer text = {0};
    va_list values;
    va_start(values, format);
    buffer_vprintf(&text, format, values);
    va_end(values);
    return test_keep(text.data);
}

const char *test_source_path(const char *path)
{
    return test_format("%s/%s", TEST_SOURCE_DIR, path);
}

static void lack(const char *what)
{
    if (getenv("CI")) {
        fail_msg("%s is missing", what);
    }
    test_skip(test_format("%s is missing", what));
}

const char *test_shared_path(const char *path)
{
    const char *relative = test_format("../shared/%s", path), *full = test_source_path(relative);
    if (!file_exists(full)) {
        lack(relative);
    }
    return full;
}

void test_need_program(const char *name)
{
    if (test_run(WORDS("sh", "-c", "command -v \"$0\"", name)).status != 0) {
        lack(name);
    }
}

const char *test_outside_folder(const char *variable)
{
    const char *folder = getenv(variable);
    if (!folder || !*folder) {
        test_skip(test_format("%s does not name a folder of published files", variable));
    }
    return folder;
}

ZilchBytes test_read(const char *path)
{
    Buffer content = {0};
    Diagnostics diag = {0};
    if (!file_read(path, 1 << 30, &content, &diag)) {
        fail_msg("%s", buffer_text(&diag.text));
    }
    test_keep(content.data);
    return buffer_bytes(&content);
}

const char *test_read_text(const char *path)
{
    return (const char *)test_read(path).data;
}

void test_write(const char *path, const void *data, size_t size)
{
    assert_true(folder_make(test_keep(path_beside(path, "."))));
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_true(size == 0 || fwrite(data, 1, size, file) == size);
    assert_int_equal(fclose(file), 0);
}

void test_write_text(const char *path, const char *text)
{
    test_write(path, text, strlen(text));
}

uint32_t test_crc32(const void *data, size_t size)
{
    return (uint32_t)crc32_z(0, data, size);
}
