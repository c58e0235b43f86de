#pragma once

#include "ui/prompts/dialog.h"

namespace pixkiln {

class Profiler;
class Workspace;

/// Times the open edit, at full size, on every device, and offers to switch to the fastest. Closing it ends the race.
class RaceDialog : public Dialog
{
    Q_OBJECT

public:
    RaceDialog(Workspace *workspace, Profiler *profiler, QWidget *parent);
};

} // namespace pixkiln
