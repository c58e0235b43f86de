#pragma once

namespace pixkiln {

/// Whether the program's arguments ask for a subcommand, help or the version, rather than for the editor.
bool wantsCommandLine(int argc, char **argv);

/// Runs that request without a display, and returns the exit status.
int runCommandLine(int argc, char **argv);

} // namespace pixkiln
