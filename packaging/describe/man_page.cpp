#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string_view>

#include "packaging/describe/describe.hpp"

namespace sandtable::packaging {
namespace {

// Left alone, roff turns hyphens and quotes into look-alikes that a shell does not take.
std::string roff(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (letter == '.' && (escaped.empty() || escaped.back() == '\n')) escaped += "\\&";
    if (letter == '\\') {
      escaped += "\\e";
    } else if (letter == '-') {
      escaped += "\\-";
    } else if (letter == '\'') {
      escaped += "\\(aq";
    } else {
      escaped += letter;
    }
  }
  return escaped;
}

std::string command_section(const cli::Command& command) {
  std::string section = fmt::format(".SS \"sandtable {} {}\"\n{}\n.PP\n{}\n", command.name, roff(command.operands),
                                    roff(command.summary), roff(command.about));
  for (const cli::Option& option : command.options) {
    section += fmt::format(".TP\n\\fB\\-\\-{}\\fR \\fI{}\\fR\n{}\n", roff(option.name),
                           roff(std::string(option.value.placeholder)), roff(option.help));
  }
  for (const cli::Example& example : command.examples) {
    section += fmt::format(".PP\n{}\n.RS 4\n.EX\n{}\n.EE\n.RE\n", roff(example.about), roff(example.command));
  }
  return section;
}

constexpr const char* page = R"(.\" -*- coding: utf-8 -*-
.TH SANDTABLE 1 "" "sandtable {version}" "User Commands"
.nh
.ad l
.SH NAME
sandtable \- Monte Carlo rules-balance simulator for tabletop wargames
.SH SYNOPSIS
\fBsandtable\fR \fICOMMAND\fR \fISCENARIO\fR [\fIOPTION\fR]...
.SH DESCRIPTION
Plays many games from rules written in JSON, and reports what happened, with 95% intervals.
One seed gives the same results on any number of threads.
.PP
\fISCENARIO\fR is a rule file, or the name of a shipped one: {scenarios}.
.PP
\fB\-\-with\fR takes an overlay file, or the name of a shipped variant: {variants}.
.SH COMMANDS
{commands}.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
.TP
.B SANDTABLE_SCENARIOS
The folder in which scenarios and variants are found by name, in place of the shipped one.
.SH EXIT STATUS
0 when done, 2 for bad input, 1 for any other failure, 130 if interrupted.
.SH SEE ALSO
The tutorial and the rule language, in \fIshare/doc/sandtable\fR where sandtable is installed.
)";

}  // namespace

std::string man_page(const std::vector<cli::Command>& commands, const Shipped& shipped) {
  std::string sections;
  for (const cli::Command& command : commands) sections += command_section(command);
  return fmt::format(page, fmt::arg("version", SANDTABLE_VERSION), fmt::arg("commands", sections),
                     fmt::arg("scenarios", fmt::join(shipped.scenarios, ", ")),
                     fmt::arg("variants", fmt::join(shipped.variants, ", ")));
}

}  // namespace sandtable::packaging
