#include "players/pi/portable/card.h"

const char *card_status_text(CardStatus status)
{
    switch (status) {
    case CARD_OK: break;
    case CARD_ABSENT: return "There is no card, or it does not answer. Push it in, or try another.";
    case CARD_SWAPPED: return "This is not the card that the game came from. Put that one back.";
    case CARD_READ_FAILED: return "The card cannot be read. Push it in, or try another.";
    case CARD_WRITE_FAILED:
        return "The card does not keep what is written to it. Copy its files to a new one.";
    case CARD_PROTECTED: return "The card is write-protected. Copy its files to another.";
    case CARD_EXFAT:
        return "The card is formatted as exFAT. Format it as FAT32, which Raspberry Pi Imager's Erase does "
               "for any size, and copy the files again.";
    case CARD_NOT_FAT:
        return "The card has no FAT32 or FAT16 volume. Format it as FAT32, and copy the files again.";
    case CARD_DAMAGED:
        return "The card's file system is damaged. Repair it on a computer, with chkdsk, First Aid or fsck.";
    case CARD_FULL: return "The card is full. Delete something from it.";
    case CARD_ROOT_FULL: return "The card's top folder can hold no more files. Move some into a folder.";
    case CARD_NO_SUCH_FILE:
        return "It is not on the card. Copy it, under that name, to the card's top folder.";
    case CARD_FILE_IS_FOLDER: return "A folder on the card has that name. Rename it.";
    case CARD_FILE_IS_READ_ONLY: return "The file is marked read-only. Clear the mark on a computer.";
    case CARD_FILE_IS_UNSEEN:
        return "The earlier file did not load, so it is left as it is. Check the card on a computer.";
    }
    return "The card is in order.";
}
