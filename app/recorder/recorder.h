#pragma once

#include "recorder/inputrecorder.h"

namespace pixkiln::testkit {

/// A finished recording, for writeTest().
struct Recording {
    TestFiles files;
    QList<Line> lines;
};

/// Starts the editor on a driver's throwaway state, and records what the user does in it as a test.
///
/// It checks each edit before its picture is left, each export, and at the end the edit, the picture and the photos.
class Recorder : public QObject
{
public:
    struct Options {
        QString source; ///< The test's file, such as "gui-test/tst_job.cpp".
        QStringList files;
        QStringList pluginFolders;
    };

    /// `app` must not have been started. `dialogs` asks the user for files and names. Both must outlive the recorder.
    static Result<std::unique_ptr<Recorder>> start(Driver &app, Prompts &dialogs, const Options &options);
    /// Also ends the editor.
    ~Recorder() override;

    /// Adds the last checks, and stops recording.
    Recording finish();

private:
    Recorder(Driver &app, Prompts &dialogs, TestFiles files);

    bool eventFilter(QObject *watched, QEvent *event) override;
    void watchEditor();
    void checkAll(bool evenIfUnchanged);
    void checkEdit();
    void checkPhotos();
    void checkExport(const ExportSummary &summary);

    Driver::Private &m_driver;
    TestFiles m_files;
    Script m_script;
    PromptRecorder m_prompts;
    std::optional<InputRecorder> m_input;

    /// The open picture's edit, which is gone from the document by the time that another picture is announced.
    struct Edit {
        QJsonObject recipe;
        QStringList stepNames;
        bool hasProblem = false;
        bool needsCheck = false;
    };
    Edit m_edit;
    bool m_isNewPicture = false;
    int m_checks = 0;
    QHash<QString, QJsonObject> m_checkedAnnotations;
};

} // namespace pixkiln::testkit
