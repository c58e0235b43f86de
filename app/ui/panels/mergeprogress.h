#pragma once

class QWidget;

namespace pixkiln {

class PhotoMerger;

/// For the status bar: the progress of a merge, and a button that cancels it. It is hidden while none runs.
QWidget *mergeProgress(PhotoMerger *merger);

} // namespace pixkiln
