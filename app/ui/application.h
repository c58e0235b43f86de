#pragma once

namespace pixkiln {

/// Runs the editor on the files that the arguments name, and returns the exit status once its window closes.
int runEditor(int argc, char **argv);

} // namespace pixkiln
