#pragma once

namespace pixkiln {

namespace cli {

struct Command;
/// The root of the command table.
Command program();

} // namespace cli

/// Whether the program's arguments ask for a subcommand, help or the version, rather than for the editor.
bool wantsCommandLine(int argc, char **argv);

/// Runs that request without a display, and returns the exit status.
int runCommandLine(int argc, char **argv);

} // namespace pixkiln
