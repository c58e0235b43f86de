#pragma once

#include "recorder/recorder.h"

namespace pixkiln::testkit {

/// Tries a recording in a new editor, and writes it as a Qt Test, with the edits and pictures that it expects. It needs
/// a QApplication, and disables any earlier Driver.
///
/// Returns a sentence for each thing that was not recorded, and one if the trial run failed or ended with another
/// edit than the user's. The same sentences are at the top of the file.
Result<QStringList> writeTest(Recording recording);

} // namespace pixkiln::testkit
