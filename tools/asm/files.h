// Finds and reads the files that a program names. Each is read once, however its path is spelt.
#ifndef ZILCH_ASM_FILES_H
#define ZILCH_ASM_FILES_H

#include "tools/asm/assembly.h"

// These report why they return NULL. A token `path` is the string of a directive.
File *asm_open_main(Assembly *a, const char *path);
File *asm_open_include(Assembly *a, const Token *path);
const Span *asm_open_binary(Assembly *a, const Token *path);

// Makes a file of text that is none of the program's sources.
File *asm_file_of_text(Assembly *a, const char *title, Span text);

#endif
