// The text of --help, within 80 columns. The man page and the shell's completion are made from it.
#pragma once

#include <string>

#include "cli/command.hpp"

namespace sandtable::cli {

std::string general_help();
std::string command_help(const Command& command);

}  // namespace sandtable::cli
