#pragma once

#include "editor/document/stepedits.h"
#include "editor/workspace.h"
#include "support/support.h"

#include <QSignalSpy>
#include <QTemporaryDir>
#include <QTest>

namespace pixkiln::test {

inline QImage flatPicture(QRgb color)
{
    QImage picture(48, 32, QImage::Format_RGB32);
    picture.fill(color);
    return picture;
}

inline QStringList filtersOf(const Recipe &recipe)
{
    QStringList ids;
    for (const Step &step : recipe.steps)
        ids.append(step.filter);
    return ids;
}

/// Gives each test a Workspace in a home of its own, with three photos.
class WorkspaceRig : public QObject
{
protected:
    void enterNewHome()
    {
        m_workspace.reset();
        m_home = std::make_unique<QTemporaryDir>();
        qputenv("XDG_DATA_HOME", m_home->filePath("data").toLocal8Bit());
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, m_home->filePath("config"));
        QVERIFY(QDir().mkpath(m_home->filePath("photos")));
        for (const int number : {1, 2, 3})
            QVERIFY(flatPicture(qRgb(number * 10, 100, 200)).save(photo(number)));
        restart();
    }
    QString photo(int number) const { return m_home->filePath(QStringLiteral("photos/%1.png").arg(number)); }
    Document &document() { return *m_workspace->document(); }
    QStringList filters() { return filtersOf(document().recipe()); }
    void add(const QString &filter) { document().addSteps({{.filter = filter}}, "Add"); }
    QStringList savedFilters(const QString &path)
    {
        return filtersOf(m_workspace->edits()->load(path).get().value_or(Recipe{.steps = {{"unreadable"}}}));
    }
    bool settle()
    {
        return QTest::qWaitFor([this] { return !m_workspace->isOpening() && !m_workspace->isSaving(); }, patienceMs);
    }
    bool open(const QString &path)
    {
        m_workspace->open({path});
        return settle() && m_workspace->path() == path;
    }
    void restart()
    {
        m_workspace.reset();
        m_messages.clear();
        m_workspace = std::make_unique<Workspace>();
        connect(m_workspace.get(), &Workspace::message, this,
                [this](const Message &message) { m_messages.insert(message.topic, message); });
    }
    /// `meanwhile` is called once the export has started.
    ExportSummary runExport(const QStringList &paths, const QList<BatchOutput> &outputs,
                            const std::function<void()> &meanwhile = {})
    {
        QSignalSpy finished(m_workspace->exporter(), &Exporter::finished);
        m_workspace->exportPictures(paths, outputs, {.format = FileFormat::Png});
        if (meanwhile)
            meanwhile();
        return finished.wait(patienceMs) ? finished.first().first().value<ExportSummary>() : ExportSummary();
    }

    std::unique_ptr<QTemporaryDir> m_home;
    std::unique_ptr<Workspace> m_workspace;
    QHash<QString, Message> m_messages;
};

} // namespace pixkiln::test
