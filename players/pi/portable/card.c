#include "players/pi/portable/card.h"

const char *card_status_text(CardStatus status)
{
    static const char *const texts[] = {
        [CARD_OK] = "The card is in order.",
        [CARD_ABSENT] = "There is no card, or it does not answer. Push it in, or try another.",
        [CARD_SWAPPED] = "This is not the card that the game came from. Put that one back.",
        [CARD_READ_FAILED] = "The card cannot be read. Push it in, or try another.",
        [CARD_WRITE_FAILED] = "The card does not keep what is written to it. Copy its files to a new one.",
        [CARD_PROTECTED] = "The card is write-protected. Copy its files to another.",
        [CARD_EXFAT] =
            "The card is formatted as exFAT. Format it as FAT32, which Raspberry Pi Imager's Erase "
            "does for any size, and copy the files again.",
        [CARD_NOT_FAT] =
            "The card has no FAT32 or FAT16 volume. Format it as FAT32, and copy the files again.",
        [CARD_DAMAGED] =
            "The card's file system is damaged. Repair it on a computer, with chkdsk, First Aid or "
            "fsck.",
        [CARD_FULL] = "The card is full. Delete something from it.",
        [CARD_ROOT_FULL] = "The card's top folder can hold no more files. Move some into a folder.",
        [CARD_NO_SUCH_FILE] = "It is not on the card. Copy it, under that name, to the card's top folder.",
        [CARD_FILE_IS_FOLDER] = "A folder on the card has that name. Rename it.",
        [CARD_FILE_IS_READ_ONLY] = "The file is marked read-only. Clear the mark on a computer.",
        [CARD_FILE_IS_UNSEEN] =
            "The earlier file did not load, so it is left as it is. Check the card on a computer.",
    };
    return texts[status];
}
