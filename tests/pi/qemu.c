#include "tests/pi/qemu.h"

#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"

#define LOG "serial.log"

enum { WAIT_SECONDS = 60, GPIO_SET = 0x20001C, GPIO_CLEAR = 0x200028 };

void qemu_need(void)
{
#ifdef __SANITIZE_ADDRESS__
    test_skip("the sanitizers cannot see into QEMU");
#endif
    test_need_program("qemu-system-aarch64");
    test_need_program("mformat");
    if (!file_exists(PI_KERNEL)) {
        if (getenv("CI")) {
            fail_msg("%s is missing", PI_KERNEL);
        }
        test_skip("the Pi's kernel is not built: ./dev build all");
    }
}

const char *qemu_card_volume(const char *image)
{
    return test_format("%s@@1M", image);
}

void qemu_make_card(const char *image, unsigned mebibytes, const char *const *files)
{
    uint32_t start = 2048, blocks = (mebibytes - 1) * 2048;
    uint8_t table[512] = {[446 + 4] = 0x0C, [510] = 0x55, 0xAA};
    write_le32(table + 446 + 8, start);
    write_le32(table + 446 + 12, blocks);
    test_write(image, table, sizeof table);
    assert_int_equal(truncate(image, (off_t)mebibytes << 20), 0);
    const char *volume = qemu_card_volume(image);
    assert_succeeded(test_run(WORDS("mformat", "-i", volume, "-F", "-T", test_format("%u", blocks), "::")));
    for (; files && *files; files++) {
        assert_succeeded(test_run(WORDS("mcopy", "-i", volume, *files, "::")));
    }
}

const char *qemu_log(void)
{
    return test_read_text(LOG);
}

static void be_patient(double start, const char *awaited)
{
    if (clock_seconds() - start > WAIT_SECONDS) {
        fprintf(stderr, "%s\n", qemu_log());
        fail_msg("waited in vain for %s", awaited);
    }
    nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
}

static int connect_to(const char *path)
{
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "%s", path);
    int line = socket(AF_UNIX, SOCK_STREAM, 0);
    assert_true(line >= 0);
    setsockopt(line, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = WAIT_SECONDS},
               sizeof(struct timeval));
    for (double start = clock_seconds(); connect(line, (struct sockaddr *)&address, sizeof address) != 0;) {
        be_patient(start, path);
    }
    return line;
}

static const char *receive_line(int line)
{
    Buffer text = {0};
    for (uint8_t byte = 0; byte != '\n'; buffer_append_u8(&text, byte)) {
        if (read(line, &byte, 1) != 1) {
            fail_msg("QEMU does not answer, after:\n%s", qemu_log());
        }
    }
    return test_keep(text.data);
}

static void send_line(int line, const char *text)
{
    assert_int_equal(send(line, text, strlen(text), MSG_NOSIGNAL), strlen(text));
}

Qemu qemu_start(const char *card, const char *const *options)
{
    qemu_need();
    test_write_text(LOG, "");
    // clang-format off
    const char *words[64] = {
        "timeout", "-k", "1", "300", "qemu-system-aarch64", "-M", "raspi3ap", "-accel", "tcg", "-kernel", PI_KERNEL,
        "-display", "none", "-no-reboot", "-serial", ("file:" LOG), "-qmp", "unix:qmp.sock,server=on,wait=off",
        "-qtest", "unix:qtest.sock,server=on,wait=off", "-qtest-log", "none"};
    // clang-format on
    size_t count = 0;
    while (words[count]) {
        count++;
    }
    if (card) {
        words[count++] = "-drive";
        words[count++] = test_format("if=sd,format=raw,file=%s", card);
    }
    for (; options && *options; options++) {
        assert_true(count + 1 < COUNT_OF(words));
        words[count++] = *options;
    }
    Qemu qemu = {.process = test_start(words)};
    qemu.monitor = connect_to("qmp.sock");
    qemu.bus = connect_to("qtest.sock");
    qemu_command(&qemu, "qmp_capabilities", NULL);
    return qemu;
}

void qemu_stop(Qemu *qemu)
{
    kill(qemu->process, SIGTERM);
    test_finish(qemu->process);
    close(qemu->monitor);
    close(qemu->bus);
}

const char *qemu_await_log(Qemu *qemu, const char *text)
{
    for (double start = clock_seconds();; be_patient(start, text)) {
        const char *log = qemu_log(), *found = strstr(log + qemu->log_seen, text);
        if (found && strchr(found, '\n')) {
            qemu->log_seen = (size_t)(found - log) + strlen(text);
            return found;
        }
    }
}

const char *qemu_command(Qemu *qemu, const char *command, const char *arguments)
{
    send_line(qemu->monitor,
              test_format("{\"execute\":\"%s\",\"arguments\":%s}\n", command, arguments ? arguments : "{}"));
    for (;;) {
        const char *answer = receive_line(qemu->monitor);
        if (strstr(answer, "{\"error\"") == answer) {
            fail_msg("QEMU refuses %s: %s", command, answer);
        }
        if (strstr(answer, "{\"return\"") == answer) {
            return answer;
        }
    }
}

const uint16_t *qemu_screen(Qemu *qemu)
{
    static uint16_t pixels[QEMU_WIDTH * QEMU_HEIGHT];
    static const char header[] = "P6\n480 384\n255\n";
    qemu_command(qemu, "screendump", "{\"filename\":\"screen.ppm\"}");
    ZilchBytes file = test_read("screen.ppm");
    assert_int_equal(file.size, strlen(header) + 3 * COUNT_OF(pixels));
    const uint8_t *rgb = file.data + strlen(header);
    for (size_t i = 0; i < COUNT_OF(pixels); i++, rgb += 3) {
        pixels[i] = (uint16_t)(rgb[0] >> 3 << 11 | rgb[1] >> 2 << 5 | rgb[2] >> 3);
    }
    return pixels;
}

const uint16_t *qemu_picture(Qemu *qemu)
{
    static uint16_t picture[ZILCH_PICTURE_PITCH * ZILCH_SCREEN_HEIGHT];
    qemu_command(qemu, "stop", NULL);
    const uint16_t *screen = qemu_screen(qemu);
    qemu_command(qemu, "cont", NULL);
    for (int y = 0; y < ZILCH_SCREEN_HEIGHT; y++) {
        for (int x = 0; x < ZILCH_SCREEN_WIDTH; x++) {
            const uint16_t *dot = screen + 2 * y * QEMU_WIDTH + 2 * x;
            assert_true(dot[1] == (*dot & 0xE71C) && dot[QEMU_WIDTH] == (*dot & 0x9CF3) &&
                        dot[QEMU_WIDTH + 1] == (*dot & 0x8410));
            picture[y * ZILCH_PICTURE_PITCH + x] = (uint16_t)(*dot >> 6 << 5 | (*dot & 0x1F));
        }
    }
    return picture;
}

void qemu_await_pixel(Qemu *qemu, int x, int y, uint16_t colour)
{
    for (double start = clock_seconds();;) {
        int seen = qemu_picture(qemu)[y * ZILCH_PICTURE_PITCH + x];
        if (seen == colour) {
            return;
        }
        be_patient(start, test_format("the colour $%04X, and saw $%04X", colour, seen));
    }
}

uint32_t qemu_read(Qemu *qemu, uint32_t reg)
{
    send_line(qemu->bus, test_format("readl 0x%X\n", 0x3F000000 + reg));
    const char *answer = receive_line(qemu->bus);
    assert_contains(answer, "OK 0x");
    return (uint32_t)strtoul(answer + 3, NULL, 16);
}

void qemu_write(Qemu *qemu, uint32_t reg, uint32_t value)
{
    send_line(qemu->bus, test_format("writel 0x%X 0x%X\n", 0x3F000000 + reg, value));
    assert_contains(receive_line(qemu->bus), "OK");
}

void qemu_hold_gpio_pad(Qemu *qemu, uint8_t buttons)
{
    static const int pins[8] = {25, 24, 23, 4, 6, 26, 5, 22};  // from ZILCH_BUTTON_B up
    uint32_t levels[2] = {0};
    for (int i = 0; i < 8; i++) {
        levels[buttons >> i & 1] |= 1U << pins[i];
    }
    // The kernel must not see the pins half changed.
    qemu_command(qemu, "stop", NULL);
    qemu_write(qemu, GPIO_SET, levels[0]);
    qemu_write(qemu, GPIO_CLEAR, levels[1]);
    qemu_command(qemu, "cont", NULL);
}
