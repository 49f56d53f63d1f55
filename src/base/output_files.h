// Every file that a command writes goes through here, under one rule: never replace an input of the command,
// nor one that drawbench did not write. Its own files are known by a signature in their content, so they stay known
// when they are copied, committed or restored from a CI cache.
#pragma once

#include "base/files.h"

namespace drawbench {

bool isReplaceable(const Path& file);
// Throws an InputError if the rule protects what is there. Call it early, so that no work is done in vain.
void requireReplaceable(const Path& file);

// Keeps to the rule. The file then holds either all of `bytes` or what it held before.
void writeOutput(const Path& file, std::string_view bytes);

// Adds drawbench's signature to a PNG, as its "Software" text.
std::string signedPng(std::string png);

// A file that users go on to edit has this in its text, and sealed() puts the text's checksum in place of the zeros.
// After an edit the checksum no longer fits, and the file counts as the user's.
inline constexpr std::string_view kBlankSeal = "drawbench checksum 00000000";
std::string sealed(std::string text);

}  // namespace drawbench
