#pragma once

#include "ui/commands/windowcommands.h"

#include <QObject>

class QAction;
class QMainWindow;

namespace pixkiln {

class Dock;
class FilterLibrary;
class StepModel;
class StepsPanel;

/// The docks around the picture and the status bar below it: what is in them, and how they are arranged.
class Panels : public QObject
{
    Q_OBJECT

public:
    Panels(QMainWindow *window, const WindowCommands &commands);

    FilterLibrary *library() const { return m_library; }
    /// The actions that show and hide the panels.
    QList<QAction *> toggles() const;
    void focusSearch();
    void focusControls();

    /// Puts the panels where they were in the last run, or else where reset() puts them.
    void restore();
    void save() const;
    void reset();
    /// To be called once the window has its final size.
    void settle();
    /// The filmstrip shows while a picture of several is being edited, unless the user has closed it.
    void followFilmstrip();
    /// Returns false if the user wants to go on working there.
    bool closeWorkshop();

private:
    void createFilters();
    void createSteps();
    void createFilmstrip();
    void createWorkshop();
    void createProfile();
    void arrange();
    void resizeSideDocks();

    QMainWindow *m_window;
    const WindowCommands m_commands;
    FilterLibrary *m_library;
    StepModel *m_stepModel;
    StepsPanel *m_steps = nullptr;
    Dock *m_filterDock = nullptr;
    Dock *m_historyDock = nullptr;
    Dock *m_histogramDock = nullptr;
    Dock *m_stepsDock = nullptr;
    Dock *m_filmstripDock = nullptr;
    Dock *m_deviceDock = nullptr;
    Dock *m_workshopDock = nullptr;
    bool m_hasSizes = false;
};

} // namespace pixkiln
