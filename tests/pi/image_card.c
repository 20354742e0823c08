#include "tests/pi/image_card.h"

#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct Undo {
    uint32_t block;
    uint8_t bytes[CARD_BLOCK_SIZE];
} Undo;

static ImageCard card;

void image_peek(uint64_t place, void *bytes, size_t size)
{
    int file = open(IMAGE, O_RDONLY);
    assert_int_equal(pread(file, bytes, size, (off_t)place), size);
    close(file);
}

void image_poke(uint64_t place, const void *bytes, size_t size)
{
    int file = open(IMAGE, O_WRONLY);
    assert_int_equal(pwrite(file, bytes, size, (off_t)place), size);
    close(file);
}

static CardStatus open_card(void *context, uint32_t *blocks)
{
    (void)context;
    struct stat status;
    assert_int_equal(stat(IMAGE, &status), 0);
    *blocks = (uint32_t)(status.st_size / CARD_BLOCK_SIZE);
    return card.writes < card.power_lasts ? CARD_OK : CARD_ABSENT;
}

static CardStatus read_blocks(void *context, uint32_t first, uint32_t count, uint8_t *bytes)
{
    (void)context;
    if (card.meanwhile) {
        card.meanwhile();
    }
    if (card.writes >= card.power_lasts || (card.bad_block && card.bad_block - first < count)) {
        return CARD_READ_FAILED;
    }
    card.reads++;
    image_peek((uint64_t)first * CARD_BLOCK_SIZE, bytes, (size_t)count * CARD_BLOCK_SIZE);
    return CARD_OK;
}

static CardStatus write_block(void *context, uint32_t block, const uint8_t *bytes)
{
    (void)context;
    if (card.is_protected || card.writes >= card.power_lasts) {
        return card.is_protected ? CARD_PROTECTED : CARD_WRITE_FAILED;
    }
    Undo undo = {.block = block};
    image_peek((uint64_t)block * CARD_BLOCK_SIZE, undo.bytes, CARD_BLOCK_SIZE);
    buffer_append(&card.undo, &undo, sizeof undo);
    card.writes++;
    if (!card.is_forgetful) {
        image_poke((uint64_t)block * CARD_BLOCK_SIZE, bytes, CARD_BLOCK_SIZE);
    }
    return CARD_OK;
}

ImageCard *image_card(void)
{
    fat_unmount(&card.fat);
    card = (ImageCard){
        .fat.card = {NULL, open_card, read_blocks, write_block}, .power_lasts = UINT_MAX, .undo = card.undo};
    return &card;
}

ImageCard *image_card_mounted(void)
{
    assert_int_equal(fat_mount(&image_card()->fat, "game.pkg"), CARD_OK);
    return &card;
}

void image_card_keep(void)
{
    buffer_free(&card.undo);
}

void image_card_roll_back(void)
{
    for (size_t end = card.undo.size; end > 0; end -= sizeof(Undo)) {
        Undo undo;
        memcpy(&undo, card.undo.data + end - sizeof undo, sizeof undo);
        image_poke((uint64_t)undo.block * CARD_BLOCK_SIZE, undo.bytes, CARD_BLOCK_SIZE);
    }
    image_card_keep();
}

const char *image_shell(const char *commands)
{
    test_write_text(".mtoolsrc", "mtools_skip_check=1\ndrive a: file=\"" IMAGE "\"\n");
    Run run = test_run(WORDS("sh", "-ec", commands));
    assert_succeeded(run);
    return run.out;
}

void image_format(unsigned kibibytes, const char *options)
{
    if (!strstr(getenv("PATH"), ":/sbin")) {
        setenv("PATH", test_format("%s:/usr/sbin:/sbin", getenv("PATH")), 1);
    }
    test_need_program("mcopy");
    test_need_program("fsck.fat");
    image_card_keep();
    image_shell(test_format("rm -f " IMAGE "; mkfs.fat -C %s " IMAGE " %u", options, kibibytes));
}

ZilchBytes image_content(uint64_t seed, size_t size)
{
    uint8_t *bytes = test_keep(memory_new(size, 1));
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)random_next(&seed);
    }
    return (ZilchBytes){bytes, size};
}

void image_put(const char *name, ZilchBytes content)
{
    test_write("content", content.data, content.size);
    image_shell(test_format("mcopy -o content 'a:/%s'", name));
}

void image_set_entry(const FatLayout *layout, uint32_t cluster, uint32_t value)
{
    uint8_t entry[4];
    write_le32(entry, value);
    size_t size = layout->is_fat32 ? 4 : 2;
    for (uint64_t copy = 0; copy < layout->table_copies; copy++) {
        image_poke((layout->table_start + copy * layout->table_blocks) * CARD_BLOCK_SIZE + cluster * size,
                   entry, size);
    }
}

ZilchBytes image_get(const char *name)
{
    Run run = test_run(WORDS("mtype", "-i", IMAGE, test_format("::/%s", name)));
    if (run.status != 0) {
        assert_contains(run.err, "not found");
        return (ZilchBytes){0};
    }
    return (ZilchBytes){(const uint8_t *)run.out, run.out_size};
}

ZilchBytes image_read(Fat *fat, const char *name)
{
    FatFile file;
    CardStatus status = fat_find(fat, name, &file);
    if (status == CARD_NO_SUCH_FILE) {
        return (ZilchBytes){0};
    }
    assert_int_equal(status, CARD_OK);
    uint8_t *bytes = test_keep(memory_new(file.size, 1));
    assert_int_equal(fat_read(fat, &file, bytes, file.size), CARD_OK);
    return (ZilchBytes){bytes, file.size};
}

bool image_same(ZilchBytes a, ZilchBytes b)
{
    return a.data && b.data ? a.size == b.size && memcmp(a.data, b.data, a.size) == 0 : a.data == b.data;
}

bool image_is_clean(void)
{
    return test_run(WORDS("fsck.fat", "-n", IMAGE)).status == 0;
}
